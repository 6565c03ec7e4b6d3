-- Which springs bring the king down, and how high does the stone fly?
-- carom sweep scripts/examples/catapult/tune.lua --vary stiffness=1000:3400:200 --plot springs.svg
local carom = require "carom"
local game = require "catapult"()

game.world:watch(game.stone)
game:fire(carom.param("stiffness", 2200, { min = 0, max = 10000 }))
game.world:run(5)
assert(game:won(), "the king stands")
return { height = math.max(table.unpack((game.world:series "stone.y"))), nails = game.nails_pulled }
