-- A jumper rises through a one-way ledge and a door that lets it pass. A rock pushes a puck, but not back.
local carom = require "carom"

local world = carom.world { rules = "spritekit" }
world:body { name = "jumper", velocity = { 0, 120 }, circle = 5, filter = { contact_test = "all" } }
world:body { name = "ledge", type = "static", position = { 0, 22 }, box = { 30, 4 }, one_way = { 0, 1 } }
world:body { name = "door", type = "static", position = { 0, 42 }, box = { 30, 4 } }
world:on("accept", "jumper", "door", function()
  return false
end)

local rock = world:body { name = "rock", position = { 50, 0 }, circle = 8, filter = { collision = 0 } }
local puck = world:body { name = "puck", position = { 90, 30 }, circle = 8 }
local rod = world:joint { type = "pin", a = rock, b = puck }
world:step(10)
rod:destroy()
world:step(20)
