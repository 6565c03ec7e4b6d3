-- A weightless yard in which each thing that the page must get right happens at a known step.
local carom = require "carom"

local world = carom.world {
  filters = {
    rules = "box2d",
    categories = { "wall", "ball", "shot", "enemy", "coin" },
    layers = {
      wall = { category = "wall" },
      ball = { category = "ball" },
      shot = { category = "shot", mask = "wall" },
      enemy = { category = "enemy" },
      coin = { category = "coin" },
    },
  },
}
local function add(name, x, y, options)
  options.name, options.layer, options.position = name, options.layer or name, { x, y }
  return world:body(options)
end

add("wall", 201, 50, { type = "static", box = { 20, 180 } })
local ball = add("ball", 0, 0, { velocity = { 120, 0 }, circle = 10, elasticity = 1 })
add("coin", 61, 0, { type = "static", sensor = true, circle = 8 })
add("shot", 0, 100, { velocity = { 60, 0 }, circle = 6 })
local enemy = add("enemy", 50.5, 100, { box = { 30, 30 } })
local guard = add("guard", 120, 50, { layer = "enemy", circle = 8 })
guard:set_ignore(ball)

world:on("begin", "ball", "coin", function(_, coin)
  coin:destroy()
end)
world:step(80)
guard:set_ignore {}
enemy:set_filter { mask = "wall" }
world:step(20)
world:apply_mod { layers = { shot = { mask = "all" } } }
add("coin", 20, 50, { type = "static", sensor = true, circle = 8 })
world:step(20)
print(ball:position())
