-- The script that the API fuzzer plays back.
local carom = require "carom"

local world = carom.world { filters = { layers = { "red" }, collide = { red = { "red" } } } }
local ball = world:body { circle = 1, layer = "red" }
world:on("step", function()
  if world:key "left" then ball:set_velocity(-carom.param("speed", 10), 0) end
end)
world:run(2)
