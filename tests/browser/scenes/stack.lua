-- Three sensors, one inside another.
local world = require("carom").world()
for i, name in ipairs { "small", "medium", "large" } do
  world:body { name = name, circle = 10 * i, sensor = true }
end
world:step()
