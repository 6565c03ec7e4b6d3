-- Scenes that several probes use.
local carom = require "carom"
local random = require "bench.scenes.random"

local parts = {}

-- The place of the i-th of `count` things in a square.
function parts.grid(i, count, spacing)
  local side = math.ceil(math.sqrt(count))
  return { (i - 1) % side * spacing, (i - 1) // side * spacing }
end

function parts.drift(speed)
  return { speed * (2 * random() - 1), speed * (2 * random() - 1) }
end

-- Circles that drift about, and now and then meet.
function parts.loose(count)
  local world = carom.world()
  for i = 1, count do
    world:body { position = parts.grid(i, count, 30), velocity = parts.drift(20), circle = 5 }
  end
  return world
end

-- A row of crates that rest on one floor.
function parts.resting(count)
  local world, crates = carom.world { gravity = { 0, -900 } }, {}
  world:body { name = "floor", type = "static", position = { 0, -10 }, box = { count * 60 + 60, 20 } }
  for i = 1, count do
    crates[i] = world:body { name = "crate" .. i, position = { i * 30, 9.95 }, box = { 20, 20 } }
  end
  world:step()
  return world, crates
end

-- `side` zones lie over one another, and as many balls jump in and out: `side` squared events a step.
function parts.flicker(side)
  local world, balls = carom.world(), {}
  for i = 1, side do
    world:body { name = "zone", type = "static", position = parts.drift(3), circle = 20, sensor = true }
    balls[i] = world:body { name = "ball", velocity = parts.drift(50), circle = 5, filter = { group = 1 } }
  end
  world:on("step", function(step)
    for i = 1, side do
      balls[i]:set_position(step % 2 == 1 and random() or 100, random())
    end
  end)
  return world
end

-- A world whose log gets `count` events, rounded up to whole steps, and the function that runs it.
function parts.eventful(count)
  local world = parts.flicker(25)
  return world, function()
    world:step(math.ceil(count / 625))
  end
end

-- The rows of a square cave of `count` cells: floors with gaps, pillars and loose stones.
function parts.cave(count)
  local side, rows = math.ceil(math.sqrt(count)), {}
  for y = 1, side do
    local cells = {}
    for x = 1, side do
      local solid = y % 6 == 0 and random() < 0.95 or x % 40 == 0 or random() < 0.03
      cells[x] = solid and "#" or "."
    end
    rows[y] = table.concat(cells)
  end
  return rows
end

-- Returns the function that loads such a cave into a world.
function parts.merged_cave(count)
  local world, rows = carom.world(), parts.cave(count)
  return function()
    world:tiles { size = 16, rows = rows, legend = { ["#"] = {} } }
    world:step()
  end
end

return parts
