local carom = require "carom"

local function range()
  local world = carom.world { filters = { layers = { "shot", "enemy" } } }
  world:body { name = "shot", layer = "shot", velocity = { 60, 0 }, circle = 5, elasticity = 1 }
  world:body { name = "enemy", layer = "enemy", position = { 45.5, 0 }, box = { 20, 20 }, mass = 9 }
  world:run(2)
  return world
end

it("hits the enemy", function()
  carom.expect(range()):contact("shot", "enemy")
end)
