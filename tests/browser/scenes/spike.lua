-- A long series that is 1 in every step but one.
local world = require("carom").world()
world:watch("load", function()
  return world:steps() == 123457 and 9 or 1
end)
world:step(300000)
