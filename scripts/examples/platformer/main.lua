-- carom run scripts/examples/platformer/main.lua --replay platformer.html
local game = require "platformer"()
local playthrough = require "playthrough"(game)

game.world:run(20, function()
  return playthrough:done()
end)
print(("%s with %d coins after %.1f s"):format(game.won and "won" or "lost", game.coins, game.world:time()))
