-- Single calls among 10,000 shapes, half of them dynamic. `count` is the number of calls.
local carom = require "carom"
local parts = require "bench.probes.parts"
local random = require "bench.scenes.random"

local cases = {}

local function crowded_world()
  local world = carom.world()
  for i = 1, 10000, 2 do
    world:body { name = "wall", type = "static", position = parts.grid(i, 10000, 30), box = { 16, 16 } }
    world:body { name = "ball", position = parts.grid(i + 1, 10000, 30), circle = 8 }
  end
  world:step()
  return world
end

-- `call(world, x, y)` is made at places all over the world.
local function query(label, count, call, target)
  local function prepare(calls)
    local world, xs, ys = crowded_world(), {}, {}
    for i = 0, 4095 do
      xs[i], ys[i] = 3000 * random(), 3000 * random()
    end
    return function()
      for i = 1, calls do
        call(world, xs[i & 4095], ys[i & 4095])
      end
    end
  end
  cases[#cases + 1] = { label = label, count = count, prepare = prepare, target = target }
end

-- `call(crate)` is made on a crate that rests on a floor.
local function method(label, count, call, target)
  local function prepare(calls)
    local crate = select(2, parts.resting(10000))[5000]
    return function()
      for _ = 1, calls do
        call(crate)
      end
    end
  end
  cases[#cases + 1] = { label = label, count = count, prepare = prepare, target = target }
end

local THICK, WALLS = { radius = 3 }, { only = "wall" }

query("short ray", 200000, function(world, x, y)
  world:raycast(x, y, x + 20, y - 25)
end, { at_most = 1 })
query("short ray with `only`", 100000, function(world, x, y)
  world:raycast(x, y, x + 20, y - 25, WALLS)
end)
query("short ray with a radius", 100000, function(world, x, y)
  world:raycast(x, y, x + 20, y - 25, THICK)
end)
query("ray across the world", 20000, function(world, x, y)
  world:raycast(x, y, 3000 - y, x)
end)
query("raycast_all, 300 long", 10000, function(world, x, y)
  world:raycast_all(x, y, x + 240, y + 180)
end)
local BOX = { box = { 10, 10 }, position = { 0, 0 } }
local function box_at(x, y)
  BOX.position[1], BOX.position[2] = x, y
  return BOX
end
query("short shapecast of a box", 100000, function(world, x, y)
  world:shapecast(box_at(x, y), 20, -25)
end, { at_most = 3 })
query("query_shape of a box", 100000, function(world, x, y)
  world:query_shape(box_at(x, y))
end)
query("nearest", 100000, function(world, x, y)
  world:nearest(x, y)
end)
query("query_point", 100000, function(world, x, y)
  world:query_point(x, y)
end)
query("query_box, 60 wide", 20000, function(world, x, y)
  world:query_box(x, y, x + 60, y + 60)
end)
query("query_circle, 60 wide", 20000, function(world, x, y)
  world:query_circle(x, y, 30)
end)
query("find", 500000, function(world)
  world:find "ball"
end)
-- `call(world, bullet, x, y)` returns the bullet, which it takes out of the world and brings back at x, y.
local function reuse(label, call)
  local bullet
  query(label, 100000, function(world, x, y)
    bullet = call(world, bullet or world:body { circle = 2 }, x, y)
  end)
end
reuse("a body disabled, moved and enabled", function(_, bullet, x, y)
  bullet:set_enabled(false)
  bullet:set_position(x, y)
  bullet:set_enabled(true)
  return bullet
end)
reuse("a body destroyed and made anew", function(world, bullet, x, y)
  bullet:destroy()
  return world:body { position = { x, y }, circle = 2 }
end)
method("position", 1000000, function(crate)
  crate:position()
end)
method("set_velocity", 1000000, function(crate)
  crate:set_velocity(1, 0)
end)
method("grounded", 500000, function(crate)
  crate:grounded()
end)
method("short shapecast along the floor", 100000, function(crate)
  crate:world():shapecast(crate, 30, 0)
end, { at_most = 3 })
method("distance to anything", 100000, function(crate)
  crate:world():distance(crate, "*")
end)
method("contacts", 100000, function(crate)
  crate:contacts()
end)

return cases
