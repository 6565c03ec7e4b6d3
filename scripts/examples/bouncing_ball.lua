-- A ball, in metres, that keeps 80% of its speed at each bounce.
local carom = require "carom"

local world = carom.world { gravity = { 0, -9.8 } }
world:body { name = "floor", type = "static", position = { 0, -0.5 }, box = { 10, 1 } }
local ball = world:body { name = "ball", position = { 0, 2 }, circle = 0.1, mass = 0.6, elasticity = 0.8 }

-- `begin` runs after the step, so the ball has already bounced.
world:on("begin", "ball", "floor", function(_, _, contact)
  local _, rebound = ball:velocity()
  print(("lands at %.2f m/s, leaves at %.2f m/s"):format(contact.speed, rebound))
end)
world:run(3)

local expect = carom.expect(world)
expect:contact("ball", "floor", { count = 3 })
expect:contact("ball", "floor", { min_impulse = 6, count = 1 })
