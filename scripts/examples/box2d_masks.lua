-- Box2D's masks: two shapes collide only if each one's mask holds the other's category.
local carom = require "carom"

local FILTERS = "../filters/box2d_masks.lua"

-- Two players and two monsters overlap. Only a player and a monster collide.
local world = carom.world { filters = FILTERS }
for i, layer in ipairs { "player", "player", "monster", "monster" } do
  world:body { name = layer, layer = layer, position = { i, i % 2 }, circle = 10 }
end
world:step()
local expect = carom.expect(world)
expect:contact("player", "monster", { count = 4 })
expect:only { { "player", "monster" } }

--- Drops a player and a monster on the ground.
---@param mod? string
---@return carom.Expect
local function drop(mod)
  local level = carom.world { gravity = { 0, -900 }, filters = FILTERS }
  if mod then level:apply_mod(mod) end
  level:body { name = "ground", layer = "ground", type = "static", position = { 0, -10 }, box = { 400, 20 } }
  level:body { name = "player", layer = "player", position = { -50, 30 }, circle = 10 }
  level:body { name = "monster", layer = "monster", position = { 50, 30 }, circle = 10 }
  level:run(1)
  return carom.expect(level)
end

-- The trap: default ground has the players' own category, so they fall through it.
expect = drop()
expect:touching("monster", "ground")
expect:no_contact("player", "ground")

expect = drop "../mods/box2d_solid_ground.lua"
expect:touching("monster", "ground")
expect:touching("player", "ground")
