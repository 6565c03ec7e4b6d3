-- The script that the API fuzzer plays back.
local carom = require "carom"

local world = carom.world { filters = { rules = "chipmunk" } }
local ball = world:body { circle = 1 }
world:on("step", function()
  if world:key "left" then ball:set_velocity(-carom.param("speed", 10), 0) end
end)
world:run(2)
