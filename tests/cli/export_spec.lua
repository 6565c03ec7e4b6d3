local cli = require "support.cli"
local dkjson = require "dkjson"
local filters = require "support.filters"
local projects = require "support.projects"

local GAME = {
  ["f.lua"] = [[return {
    layers = { "hero", "foe shot", "end", "敌人 */", wall = { type = "static" }, coin = {} },
    collide = { hero = { "wall", "敌人 */" }, ["foe shot"] = { "wall", "end" }, ["end"] = "end" },
    sense = { coin = { "hero", "end" } },
  }]],
  ["m.lua"] = 'return { collide = { hero = "foe shot" } }',
}

local function export(folder, form, path)
  local result = folder:run { "export", path or "f.lua", "--as", form, "--mod", "m.lua" }
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

local function cells(folder, path)
  local result = folder:run { "matrix", path or "f.lua", "--mod", "m.lua", "--format", "json" }
  return dkjson.decode(result.stdout).pairs
end

-- Writes each part of an export to the file that its heading names.
local function unpack_into(folder, text)
  local name, lines = nil, {}
  for line in (text .. "# ==> end <==\n"):gmatch "([^\n]*)\n" do
    local heading = line:match "^[;#] ==> (.*) <==$"
    if heading and name then folder:write("game/" .. name, table.concat(lines, "\n")) end
    name, lines = heading or name, heading and {} or lines
    lines[#lines + 1] = not heading and line or nil
  end
end

-- Puts two overlapping circles of each two layers in a world, and prints what happens to them.
local LOVE_GAME = [[
local layers = love.filesystem.load("filters.lua")().layers
local function add(world, layer, x)
  local body = love.physics.newBody(world, x, 0, layer.type or "dynamic")
  local fixture = love.physics.newFixture(body, love.physics.newCircleShape(10))
  fixture:setFilterData(layer.category, layer.mask, layer.group)
  fixture:setSensor(layer.sensor)
  return body
end
for a_name, a_layer in pairs(layers) do
  for b_name, b_layer in pairs(layers) do
    local world, told = love.physics.newWorld(), false
    local a, b = add(world, a_layer, 0), add(world, b_layer, 15)
    world:setCallbacks(function() told = true end)
    for _ = 1, 3 do world:update(1 / 60) end
    local moved_a, moved_b = math.abs(a:getX()) > 0.01, math.abs(b:getX() - 15) > 0.01
    local pushes = moved_a and moved_b and "both" or moved_a and "a" or moved_b and "b" or "none"
    print(("%s|%s|%s|%s"):format(a_name, b_name, tostring(told), pushes))
  end
end
function love.run() return function() return 0 end end
]]
local LOVE_CONF = [[function love.conf(t)
  for name in pairs(t.modules) do t.modules[name] = name == "physics" end
end]]

describe("carom export", function()
  it("gives LÖVE a table with which it collides as the matrix says", function()
    local folder <close> = cli.folder(GAME)
    folder:write(
      "groups.lua",
      [[return { rules = "box2d", layers = { hero = { category = 0x8000, group = -2 },
      ["foe shot"] = { category = 2, mask = 0, group = 1 }, zone = { mask = 0x8000, sensor = true } } }]]
    )
    folder:write("love/conf.lua", LOVE_CONF)
    folder:write("love/main.lua", LOVE_GAME)
    for _, path in ipairs { "f.lua", "groups.lua" } do
      if path == "groups.lua" then
        folder:write("m.lua", "return { layers = { zone = { mask = { add = 1 } } } }")
      end
      folder:write("love/filters.lua", export(folder, "lua", path))
      local result = folder:shell 'HOME="$PWD" XDG_DATA_HOME="$PWD" love love'
      assert.equal(0, result.status, result.stdout .. result.stderr)
      for _, cell in ipairs(cells(folder, path)) do
        filters.holds(
          "\n" .. result.stdout,
          ("\n%s|%s|%s|%s\n"):format(cell.a, cell.b, cell.notify, cell.pushes)
        )
      end
    end
  end)

  it("writes a C header that compiles, with the numbers of the JSON", function()
    local folder <close> = cli.folder(GAME)
    folder:write("filters.h", export(folder, "c"))
    folder:write(
      "main.c",
      [[#include "filters.h"
      #include "filters.h"
      #include <stdio.h>
      int main(void) {
        printf("%u %u ", FILTER_FOE_SHOT_CATEGORY, FILTER_FOE_SHOT_MASK);
        printf("%d %d", FILTER_END_GROUP, FILTER_COIN_SENSOR);
      }
]]
    )
    local result = folder:shell "cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o main && ./main"
    assert.same({ status = 0, stdout = "2 21 0 1", stderr = "" }, result)
    local numbers = dkjson.decode(export(folder, "json"))
    assert.equal("box2d", numbers.rules)
    assert.same({ category = 2, mask = 21, group = 0, sensor = false }, numbers.layers["foe shot"])
  end)

  it("keeps an engine's own fields in JSON and C, at their full width", function()
    local folder <close> = cli.folder {
      ["m.lua"] = "return {}",
      ["f.lua"] = 'return { rules = "box2d3", layers = { a = { group = -3 } } }',
    }
    assert.same(
      { category = 1, mask = "0xffffffffffffffff", group = -3, sensor = false },
      dkjson.decode(export(folder, "json")).layers.a
    )
    filters.holds(
      export(folder, "c"),
      "#define FILTER_A_MASK 0xffffffffffffffffull\n",
      "#define FILTER_A_GROUP (-3)\n"
    )
  end)

  for form, label in pairs {
    godot = "collision_layers.tscn:%s",
    unity = "Assets/CollisionLayers.prefab:CollisionLayers/%s",
  } do
    it("writes files for " .. form .. " that import back to the same verdicts", function()
      local folder <close> = cli.folder(GAME)
      unpack_into(folder, export(folder, form))
      local function node(name)
        return label:format(form == "godot" and name:gsub("/", "_") or name)
      end
      for _, cell in ipairs(cells(folder)) do
        assert.same(
          filters.outcome(cell),
          filters.outcome(projects.why(folder, node(cell.a), node(cell.b))),
          cell.a .. " " .. cell.b
        )
      end
      filters.holds(folder:run({ "import", "game" }).stdout, '["foe shot"] = 0x')
    end)
  end

  it("names the pairs that the game's engine cannot express", function()
    local folder <close> = cli.folder { ["f.lua"] = 'return { rules = "cocos", layers = { quiet = {} } }' }
    local result = folder:run { "export", "f.lua", "--as", "lua" }
    assert.same({ 1, "" }, { result.status, result.stdout })
    filters.holds(result.stderr, "box2d cannot express", "quiet and quiet: push, silent")
  end)
end)
