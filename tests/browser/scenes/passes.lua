-- A ball that pre_solve lets through a curtain, and a second world, without a log, where a ball rests.
local carom = require "carom"

local world = carom.world()
world:body { name = "ball", velocity = { 60, 0 }, circle = 5 }
world:body { name = "curtain", type = "static", position = { 20.5, 0 }, box = { 10, 40 } }
world:on("pre_solve", "ball", "curtain", function()
  return false
end)
world:step(60)

local unlogged = carom.world { gravity = { 0, -600 }, keep_log = false }
unlogged:body { name = "floor", type = "static", position = { 0, -5 }, box = { 100, 10 } }
unlogged:body { name = "ball", position = { 0, 5 }, circle = 5 }
unlogged:step(20)
