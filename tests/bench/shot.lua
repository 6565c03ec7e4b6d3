-- The source of a small scenario: ground, three boxes and a ball, for two seconds.
return [[
local carom = require "carom"
local function scenario(n)
  local world = carom.world { gravity = { 0, -900 } }
  world:body { name = "ground", type = "static", position = { 0, -10 }, box = { 2000, 20 }, friction = 0.7 }
  for i = 1, 3 do
    world:body { name = "crate", position = { 200, 20 * i - 10 }, box = { 20, 20 } }
  end
  world:body { name = "ball", position = { 0, 40 }, velocity = { 600 + n, 50 }, circle = 8 }
  world:run(2)
  carom.expect(world):contact("ball", "crate")
end
]]
