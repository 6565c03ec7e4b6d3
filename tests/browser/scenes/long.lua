-- More motion than a page holds: spinning balls rattle, each between its own two walls.
local carom = require "carom"

local world = carom.world()
for _, x in ipairs { -60, 60 } do
  world:body { name = "wall", type = "static", position = { x, 2500 }, box = { 20, 5100 } }
end
for i = 1, 500 do
  local velocity = { 100 + i / 5, 0 }
  world:body { name = "ball", position = { 0, i * 10 }, velocity = velocity, circle = 4, elasticity = 1 }
end
world:step(6000)
print(#world:events())
