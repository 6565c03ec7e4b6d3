-- As live.lua, for a scene that keeps changing: shots that ignore their gun, are refused by a gate, are
-- tied to the gun for a while, change their layer and go; and a mod halfway.
local replay = require "carom.replay"

local filters = { layers = { "gun", "shot", "spent", "gate" }, collide = { shot = { "gun", "gate" } } }
local world = require("carom").world { filters = filters }
replay.record(world)
local gun = world:body { name = "gun", layer = "gun", type = "kinematic", circle = 4 }
for x = 20, 200, 20 do
  world:body { name = "gate", layer = "gate", type = "static", position = { x, 0 }, box = { 2, x } }
end
world:on("accept", "shot", "gate", function()
  return false
end)
world:every(0.1, function()
  local shot = world:body { name = "shot", layer = "shot", velocity = { 200, 0 }, circle = 2, ignore = gun }
  world:task(function()
    local joint = world:joint { type = "slide", a = gun, b = shot, max = 500 }
    world:wait(0.05)
    joint:destroy()
    shot:set_ignore {}
    world:wait(0.1)
    shot:set_layer "spent"
    world:wait(0.1)
    shot:destroy()
  end)
end)
world:after(1, function()
  world:apply_mod { sense = { spent = { "gun" } } }
end)
world:after(1.52, function()
  gun:set_layer "spent"
end)
local text, cursor
for piece = 0, 60 do
  world:step(piece > 0 and piece % 3 + 1 or 0)
  text, cursor = replay.encode(world, cursor)
  print(text)
end
print((replay.encode(world)))
