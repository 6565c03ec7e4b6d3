-- A sensor notices what crosses it and pushes nothing. This one holds a door open while someone is near.
local carom = require "carom"

local world = carom.world {}
world:body { name = "zone", type = "static", position = { 100, 0 }, box = { 80, 60 }, sensor = true }
local door = world:body { name = "door", type = "static", position = { 100, 0 }, box = { 4, 60 } }

local visitor = world:body { name = "visitor", velocity = { 100, 0 }, box = { 20, 30 } }
visitor:shape { name = "head", circle = 8, offset = { 0, 20 } }

-- `enter` and `exit` come once for the visitor; `begin` and `separate` would come for each of its shapes.
world:on("enter", "visitor", "zone", function()
  print "the door opens"
  door:set_position(100, 80)
end)
world:on("exit", "visitor", "zone", function()
  print "the door closes"
  door:set_position(100, 0)
end)
world:run(2)

local expect = carom.expect(world)
expect:contact("visitor", "zone", { solid = false, count = 1 })
expect:no_contact("visitor", "door")
expect:near(visitor, { 200, 0 }, 0.01)
expect:near(door, { 100, 0 }, 0.01)
