-- A character stands on a slope of 60 degrees, and another slides down one of 30 that is too steep for it.
local world = require("carom").world { gravity = { 0, -600 } }
for i, case in ipairs { { slope = 60, max_slope = 65 }, { slope = 30, max_slope = 20 } } do
  local x, slope = 500 * i, math.rad(case.slope)
  world:body {
    name = "hill",
    type = "static",
    position = { x, 0 },
    angle = slope,
    segment = { { -200, 0 }, { 200, 0 } },
  }
  world:body {
    position = { x, 5 / math.cos(slope) },
    circle = 5,
    character = { max_slope = math.rad(case.max_slope) },
  }
end
world:step(20)
