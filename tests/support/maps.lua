-- Small Tiled maps for the specs of the importers, and a short account of what they load as.
local carom = require "carom"
local cli = require "support.cli"

local maps = {}

maps.folder = cli.root .. "/tests/spec/import/maps/"

--- One line for each shape: "name left bottom right top".
function maps.shapes(world)
  local lines = {}
  for _, body in ipairs(world:bodies()) do
    for _, shape in ipairs(body:shapes()) do
      local words = { body:name() or "?", shape:bounds() }
      for i = 2, 5 do
        words[i] = ("%g"):format(math.floor(words[i] * 1000 + 0.5) / 1000)
      end
      lines[#lines + 1] = table.concat(words, " ")
    end
  end
  return lines
end

--- A map of 4 by 4 cells of 16 px with this XML in it, on the tileset "cave.tsx" unless it has its own.
function maps.tmx(inner, attributes)
  local tileset = inner:find "<tileset" and ""
    or ('<tileset firstgid="1" source="%scave.tsx"/>'):format(maps.folder)
  local head =
    '<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16" %s>%s%s</map>'
  return head:format(attributes or "", tileset, inner)
end

--- A tile layer of that map. `cells` gives tile numbers by position, from 1 at the top left.
function maps.layer(name, cells, inner)
  local gids = {}
  for i = 1, 16 do
    gids[i] = cells[i] or 0
  end
  local layer = '<layer name="%s" width="4" height="4">%s<data encoding="csv">%s</data></layer>'
  return layer:format(name, inner or "", table.concat(gids, ","))
end

function maps.properties(values)
  local lines = {}
  for name, value in pairs(values) do
    lines[#lines + 1] = ('<property name="%s" value="%s"/>'):format(name, value)
  end
  return "<properties>" .. table.concat(lines) .. "</properties>"
end

function maps.base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (
    bytes:gsub("..?.?", function(group)
      local bits, text = string.unpack(">I3", group .. "\0\0"), ""
      for i = 0, #group do
        local at = (bits >> 18 - 6 * i & 63) + 1
        text = text .. digits:sub(at, at)
      end
      return text .. ("="):rep(3 - #group)
    end)
  )
end

--- Tile numbers as base64, compressed with "zlib", "gzip" or "".
function maps.packed(gids, compression)
  local bytes = string.pack("<" .. ("I4"):rep(#gids), table.unpack(gids))
  if compression == "" then return maps.base64(bytes) end
  return maps.base64((require("zlib").deflate(6, compression == "gzip" and 31 or 15)(bytes, "finish")))
end

--- Loads a map's text. `setting` may hold `name`, `world`, and other `files`. Returns the world first.
function maps.load(text, options, setting)
  setting = setting or {}
  local folder <close>, name = cli.folder(setting.files), setting.name or "map.tmx"
  folder:write(name, text)
  local world = setting.world or carom.world {}
  return world, world:tiled(folder.path .. "/" .. name, options)
end

return maps
