-- Writes a run as a live view gets it, a few steps at a time, one piece of JSON on each line; then all at
-- once.
local replay = require "carom.replay"

local world = require("carom").world { gravity = { 0, -600 } }
replay.record(world)
world:body { name = "floor", type = "static", position = { 0, -5 }, box = { 400, 10 } }
world:body { name = "mist", type = "static", position = { 0, 40 }, box = { 400, 30 }, filter = { mask = 0 } }
world:watch("count", function()
  return #world:bodies()
end)
local text, cursor
for piece = 0, 30 do
  if piece % 10 == 2 then
    world:body { name = "ball", position = { piece * 5, 80 }, circle = 5, elasticity = 0.5 }
  end
  world:step(piece > 0 and 3 or 0)
  text, cursor = replay.encode(world, cursor)
  print(text)
end
print((replay.encode(world)))
