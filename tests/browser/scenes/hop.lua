-- A jump rises jump^2 / 1800: 50 by default, which is short of the coin, and 89 at 400, which reaches it.
local carom = require "carom"
local jump = carom.param("jump", 300, { min = 100, max = 600 })
local greets = carom.param("greets", false)

local filters = {
  layers = { "player", "floor", "coin" },
  collide = { player = { "floor" } },
  sense = { player = { "coin" } },
}
local world = carom.world { gravity = { 0, -900 }, filters = filters }
world:body { name = "floor", layer = "floor", type = "static", position = { 0, -10 }, box = { 400, 20 } }
world:body { name = "coin", layer = "coin", type = "static", position = { 0, 100 }, circle = 8 }
local player = world:body { name = "player", layer = "player", position = { 0, 10 }, box = { 20, 20 } }

if greets then print "<b>hello</b>" end
world:on("step", function()
  if world:pressed "space" then player:set_velocity(0, jump) end
  if world:pressed("n", "right", "/") then print "key" end
  if world:pressed "pointer" then print(("click %.0f %.0f"):format(world:pointer())) end
end)
world:on("begin", "player", "coin", function()
  print "coin"
end)
while true do
  world:step()
end
