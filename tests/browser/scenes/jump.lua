-- A player of mass 2 stands on the floor, jumps in step 11 and lands again. Its shape lies far from its
-- origin.
-- Its argument names an expectation that is to fail.
local carom = require "carom"

local world = carom.world { gravity = { 0, -600 } }
world:body { name = "floor", type = "static", position = { 100, -10 }, box = { 400, 20 } }
local player = world:body {
  name = "player",
  position = { -500, 10 },
  offset = { 500, 0 },
  box = { 20, 20 },
  mass = 2,
  fixed_rotation = true,
}
world:body {
  name = "windmill",
  type = "kinematic",
  position = { 200, 90 },
  box = { 30, 6 },
  angular_velocity = 1.5,
}
world:body { name = "coin", type = "static", position = { 270, 20 }, circle = 5, sensor = true }
world:body {
  name = "drone",
  type = "dynamic",
  position = { 270, 100 },
  circle = 4,
  gravity_scale = 0,
  velocity = { 0, -70 },
}
world:watch("fuel", function()
  return 1000 - 2 * world:steps()
end)
if arg[1] == "watched" then world:watch(player) end

world:step(10)
player:set_velocity(60, 300)
world:step(10)
print(table.concat({ player:velocity() }, " "))
player:set_mass(5)
world:step(80)

if arg[1] == "watched" then carom.expect(world):always("player.y", { max = 60 }) end
if arg[1] == "fuel" then carom.expect(world):always("fuel", { min = 900, max = 2000 }) end
if arg[1] == "inside" then carom.expect(world):inside("player", { top = 60 }) end
