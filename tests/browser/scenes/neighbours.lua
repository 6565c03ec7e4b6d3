-- Two small bodies in a large room, one where the other's name would go.
local world = require("carom").world {}
world:body { name = "room", type = "static", chain = { { -9, -6 }, { -9, 6 }, { 9, 6 }, { 9, -6 } } }
world:body { name = "beneath", circle = 0.3 }
world:body { name = "over", position = { 0, 0.61 }, circle = 0.3 }
world:body { name = "runner", position = { -8, -5 }, velocity = { 16, 10 }, circle = 0.3, sensor = true }
world:run(1)
