-- A bird flies through a coin and into a tower. This makes the README's picture:
--   carom run scripts/examples/picture.lua docs/picture.svg
local carom = require "carom"

local world = carom.world { name = "bird and crates", gravity = { 0, -900 } }
world:body { name = "ground", type = "static", position = { 360, -12 }, box = { 800, 24 }, friction = 0.7 }
local bird =
  world:body { name = "bird", position = { 0, 30 }, velocity = { 520, 470 }, circle = 13, mass = 9 }
world:body { name = "coin", type = "static", position = { 240, 151 }, circle = 14, sensor = true }
world:body { name = "ledge", type = "static", position = { 190, 60 }, box = { 110, 8 }, one_way = { 0, 1 } }

for row = 0, 3 do
  for column = 0, 3 - row do
    local position = { 450 + 42 * column + 21 * row, 18 + 36 * row }
    world:body { name = "crate", position = position, box = { 36, 36 }, friction = 0.6 }
  end
end

local hook = world:body { name = "hook", type = "static", position = { 680, 200 }, box = { 40, 8 } }
local lamp = world:body { name = "lamp", position = { 680, 125 }, circle = 11 }
world:joint { type = "spring", a = hook, b = lamp, length = 50, stiffness = 36, damping = 0.5 }

world:step(69)
carom.expect(world):sequence { { "begin", "bird", "coin" }, { "begin", "bird", "crate" } }

if arg[1] then world:picture(arg[1], { trails = bird, width = 880 }) end
