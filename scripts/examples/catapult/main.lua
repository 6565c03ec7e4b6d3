-- carom run scripts/examples/catapult/main.lua --set stiffness=2200 --replay catapult.html
local carom = require "carom"
local game = require "catapult"()

game.world:run(0.5)
game:fire(carom.param("stiffness", 2200, { min = 0, max = 10000 }))
game.world:run(5)
print(("the king %s; nails pulled: %d"):format(game:won() and "fell" or "stands", game.nails_pulled))
