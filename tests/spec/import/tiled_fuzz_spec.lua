-- Damages good maps at random. CAROM_MAP_ROUNDS asks for a longer run.
local carom = require "carom"
local cli = require "support.cli"
local maps = require "support.maps"

local ROUNDS = tonumber(os.getenv "CAROM_MAP_ROUNDS") or 120
local VALUES = {
  "0",
  "-1",
  "0.5",
  "1e9",
  "1e-300",
  "1e999",
  "4294967295",
  "99999999",
  "true",
  "{}",
  "[]",
  '""',
  '"x"',
  "null",
}

local function pick(list)
  return list[math.random(#list)]
end

-- Most changes keep the syntax whole, so that they reach the code behind the parser.
local function damage(text)
  local pattern =
    pick { "%d[%d.]*", "%d[%d.]*", "%f[%a]%a+", "%f[%a]%a+", '"[%w.]*"', "%b{}", "%b[]", "\n[^\n]*", "." }
  local from, to = text:find(pattern, math.random(#text))
  if not from then return text end
  local replacement = math.random(2) == 1 and text:match(pattern, math.random(#text)) or pick(VALUES)
  return text:sub(1, from - 1) .. replacement .. text:sub(to + 1)
end

describe("a damaged map", function()
  local originals = {}
  for _, name in ipairs { "cave.tmx", "cave.tsx", "crate.tx", "cave.tmj", "cave.lua" } do
    originals[name] = cli.read(maps.folder .. name)
  end
  local chunk = ('<chunk x="-2" y="2" width="2" height="2">%s</chunk>'):format(
    maps.packed({ 1, 2, 3, 4 }, "zlib")
  )
  originals["packed.tmx"] = maps.tmx(
    ('<layer><data encoding="base64" compression="zlib">%s</data></layer>'):format(chunk),
    'infinite="1"'
  )

  originals["cave.tiled-project"] = [[{"objectTypesFile":"","propertyTypes":[
    {"type":"class","name":"spawn","useAs":["object"],"members":[{"name":"mass","type":"float","value":2},
      {"name":"way","type":"list","value":[{"type":"class","propertytype":"point","value":{"x":1} }] }] },
    {"type":"class","name":"point","members":[{"name":"y","type":"int","value":3}] }] }]]

  local names =
    { "cave.tmx", "cave.tsx", "crate.tx", "cave.tmj", "cave.lua", "packed.tmx", "cave.tiled-project" }
  for seed, name in ipairs(names) do
    it("loads and runs, or is refused cleanly, with damage in " .. name, function()
      math.randomseed(seed)
      local folder <close> = cli.folder(originals)
      local path, refused =
        folder.path .. "/" .. ((name:find "%.ts?x$" or name:find "project$") and "cave.tmx" or name), 0
      for round = 1, ROUNDS do
        local text = damage(originals[name])
        folder:write(name, round % 2 == 0 and damage(text) or text)
        local world <close> = carom.world { gravity = { 0, -900 } }
        local ok, problem = pcall(world.tiled, world, path)
        if ok then
          world:step(2)
        else
          refused = refused + 1
          assert.matches("tiled: " .. path, problem, 1, true)
          assert.not_matches("[carom]", problem, 1, true)
          assert.same({}, world:bodies())
        end
      end
      assert.is_true(refused > 0 and refused < ROUNDS)
    end)
  end
end)
