--- A map's tilesets, and the tile that a global number stands for.

local document = require "carom.import.tiled.document"
local files = require "carom.util.files"
local input = require "carom.import.input"

local FLIP_X, FLIP_Y, FLIP_DIAGONAL, NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1

--- Where a tile object's position lies on it, in parts of its size from the top left.
local ANCHORS = {
  unspecified = { 0, 1 },
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---@class carom.import.Tileset
---@field name string
---@field width number
---@field height number
---@field count integer
---@field tiles table<integer, table> By id, those that the file says more of.
---@field properties table<string, any>
---@field offset number[]
---@field anchor number[]
---@field fits_grid boolean Whether tile layers draw its tiles at the size of a cell.
---@field keeps_aspect boolean

---@class carom.import.Tile
---@field label string
---@field set carom.import.Tileset
---@field width number
---@field height number
---@field class? string
---@field properties table<string, any>
---@field objects table[] Its collision shapes.
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean

---@alias carom.import.Tilesets { first: integer, set: carom.import.Tileset }[]

---@param data table
---@return carom.import.Tileset
local function read_set(data)
  if data.tileproperties then input.refuse "it is in the JSON format of Tiled 1.1 or older; save it again" end
  local offset, alignment =
    input.table(data, "tileoffset", {}), input.text(data, "objectalignment", "unspecified")
  local set = {
    name = input.text(data, "name", ""),
    width = input.number(data, "tilewidth"),
    height = input.number(data, "tileheight"),
    count = input.count(data, "tilecount", NUMBER),
    tiles = {},
    properties = document.properties(data),
    offset = { input.number(offset, "x", 0), input.number(offset, "y", 0) },
    anchor = ANCHORS[alignment] or input.refuse_unknown("objectalignment", alignment, input.keys(ANCHORS)),
    fits_grid = data.tilerendersize == "grid",
    keeps_aspect = data.fillmode == "preserve-aspect-fit",
  }
  for _, tile in ipairs(input.records(data, "tiles", {})) do
    set.tiles[input.id(tile, "id")] = tile
  end
  return set
end

--- A Lua map names its tileset's source and, where there is one, its export. A game may ship either.
---@param entry table
---@param folder string
---@return string?
local function path_of(entry, folder)
  if entry.tilewidth then return nil end
  local path = files.join(folder, input.text(entry, entry.filename and "filename" or "source"))
  local export = document.word(entry, "exportfilename")
  return export and not files.kind(path) and files.join(folder, export) or path
end

local tilesets = {}

---@param entries table[] As a map or a template lists them.
---@param folder string
---@param loaded table<string, carom.import.Tileset> By path.
---@return carom.import.Tilesets
function tilesets.read(entries, folder, loaded)
  local list = {}
  for i, entry in ipairs(entries) do
    input.within("tileset " .. i, function()
      local path, first = path_of(entry, folder), input.id(entry, "firstgid")
      if i > 1 and first < list[i - 1].first then input.refuse "its firstgid is below the one before" end
      if path then loaded[path] = loaded[path] or document.read(path, "tileset", read_set) end
      list[i] = { first = first, set = loaded[path] or read_set(entry) }
    end)
  end
  return list
end

---@param set carom.import.Tileset
---@param data table
---@param gid integer
---@return carom.import.Tile
local function read_tile(set, data, gid)
  return {
    set = set,
    width = input.size(data, data.width and "width" or "imagewidth", set.width),
    height = input.size(data, data.height and "height" or "imageheight", set.height),
    class = document.class(data),
    properties = input.merged(set.properties, document.properties(data)),
    objects = input.records(
      input.table(data, data.objectGroup and "objectGroup" or "objectgroup", {}),
      "objects",
      {}
    ),
    flip_x = gid & FLIP_X ~= 0,
    flip_y = gid & FLIP_Y ~= 0,
    flip_diagonal = gid & FLIP_DIAGONAL ~= 0,
    label = "",
  }
end

--- Nil for an empty cell.
---@param list carom.import.Tilesets
---@param gid integer
---@return carom.import.Tile?
function tilesets.tile(list, gid)
  local number, low, high = gid & NUMBER, 0, #list
  if number == 0 then return nil end
  while low < high do
    local middle = (low + high + 1) // 2
    if list[middle].first <= number then
      low = middle
    else
      high = middle - 1
    end
  end
  local set, id = low > 0 and list[low].set, low > 0 and number - list[low].first
  if not set or id >= set.count and not set.tiles[id] then
    return input.refuse("tile number %d is in none of the tilesets", number)
  end
  local label = ("tile %d of tileset %s"):format(id, input.show(set.name))
  local tile = input.within(label, read_tile, set, set.tiles[id] or {}, gid)
  if tile.width <= 0 or tile.height <= 0 then input.refuse("%s has no size", label) end
  tile.label = label
  return tile
end

return tilesets
