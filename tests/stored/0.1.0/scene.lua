local carom = require "carom"

local scene = {}

-- Solid and sensed contacts, ended for each of the three reasons.
function scene.arena()
  local world = carom.world { name = "arena", filters = "pairs.lua", gravity = { 0, -100 }, hz = 50 }
  world:body { name = "floor", type = "static", box = { 200, 10 }, position = { 0, -5 }, layer = "world" }
  local coin = world:body { type = "static", position = { 0, 100 } }
  coin:shape { name = "gold", circle = 4, layer = "coin" }
  local hero = world:body { name = 'héro "one"', box = { 10, 10 }, position = { 0, 4.99 }, layer = "player" }
  local imp = world:body { name = "imp", box = { 10, 10 }, position = { 50, 4.99 }, layer = "enemy" }
  world:run(0.1)
  hero:set_position(0, 101)
  world:run(0.1)
  world:apply_mod "pairs_mod.lua"
  world:run(0.1)
  imp:destroy()
  world:run(0.1)
  return world
end

-- A push that the game is not told of.
function scene.silent()
  local world = carom.world { rules = "cocos", gravity = { 0, -100 } }
  world:body { name = "floor", type = "static", box = { 200, 10 }, position = { 0, -5 } }
  world:body { name = "ball", circle = 5, position = { 0, 4.99 } }
  world:run(0.1)
  return world
end

return scene
