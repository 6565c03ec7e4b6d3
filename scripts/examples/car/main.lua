-- Watch the bot drive:             carom run scripts/examples/car/main.lua --replay car.html
-- Take over with an arrow key:     carom play scripts/examples/car/main.lua
local game = require "car"()
local world = game.world

local bot = game:start_bot()
world:on("step", function()
  if bot:done() or not world:key("left", "right") then return end
  bot:remove()
  world:release "d"
end)
world:run(600, function()
  return game.finished or game.crashed
end)
print(game.finished and ("finished in %.1f s"):format(game.finished) or "did not finish")
world:run(2)
