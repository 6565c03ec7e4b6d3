-- carom run scripts/examples/catapult/main.lua [STIFFNESS] --replay catapult.html
local game = require "catapult"()

game.world:run(0.5)
game:fire(tonumber(arg[1]) or 2200)
game.world:run(5)
print(("the king %s; nails pulled: %d"):format(game:won() and "fell" or "stands", game.nails_pulled))
