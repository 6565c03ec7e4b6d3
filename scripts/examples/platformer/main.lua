-- carom play scripts/examples/platformer/main.lua --set bot=false
-- carom run scripts/examples/platformer/main.lua --replay platformer.html
local carom = require "carom"
local game = require "platformer"()

local bot = carom.param("bot", true)
if bot then require "playthrough"(game) end

game.world:run(bot and 20 or 3600, function()
  return game.won
end)
print(("%s with %d coins after %.1f s"):format(game.won and "won" or "lost", game.coins, game.world:time()))
