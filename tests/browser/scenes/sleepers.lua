-- Two crates of mass 1 drop into a stack, and fall asleep.
local world = require("carom").world { gravity = { 0, -600 } }
world:body { name = "floor", type = "static", position = { 0, -10 }, box = { 200, 20 } }
world:body { name = "lower", position = { 0, 15 }, box = { 20, 20 }, mass = 1 }
world:body { name = "upper", position = { 0, 45 }, box = { 20, 20 }, mass = 1 }
world:step(600)
