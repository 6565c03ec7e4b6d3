-- Seeded random ground that a character can walk all of, made in each way that a level can be.
local carom = require "carom"

local MAX_SLOPE = math.rad(50)

local FEET = {
  box = function(unit)
    return { box = { 12 * unit, 22 * unit } }
  end,
  circle = function(unit)
    return { circle = 8 * unit }
  end,
  capsule = function(unit)
    return { segment = { { 0, -6 * unit }, { 0, 6 * unit } }, rounding = 5 * unit }
  end,
}

-- Slopes, and steps up and down between level stretches. Returns the points, and their length as a slope's.
local function random_profile(unit, step_height)
  local points, x, y, length = { { -80 * unit, 0 } }, 0, 0, 0
  local function go(dx, dy)
    x, y, length = x + dx, y + dy, length + math.sqrt(dx * dx + dy * dy)
    points[#points + 1] = { x * unit, y * unit }
  end
  go(20, 0)
  for _ = 1, 14 do
    if math.random(3) == 1 and step_height > 0 then
      go(math.random(14, 30), 0)
      go(0, (math.random(2) * 2 - 3) * math.random(1, step_height))
      go(math.random(14, 30), 0)
    else
      local run = math.random(6, 40)
      go(run, run * math.tan((math.random() * 2 - 1) * MAX_SLOPE * 0.98))
    end
  end
  go(100, 0)
  return points, length * unit
end

local function ground(world, key, points)
  world:body { name = "ground", type = "static", friction = 0.8, [key] = points }
end

local GROUNDS = {
  chain = function(world, points)
    ground(world, "chain", points)
  end,
  polygon = function(world, points, bottom)
    ground(
      world,
      "polygon",
      { { points[#points][1], bottom }, { points[1][1], bottom }, table.unpack(points) }
    )
  end,
  ["row of bodies"] = function(world, points, bottom)
    for i = 2, #points do
      local a, b = points[i - 1], points[i]
      if b[1] > a[1] then ground(world, "polygon", { a, b, { b[1], bottom }, { a[1], bottom } }) end
    end
  end,
}

local function cross(seed, kind, foot, unit)
  math.randomseed(seed)
  local world <close> = carom.world { gravity = { 0, -900 * unit }, hz = seed % 4 == 0 and 30 or 60 }
  local step_height = seed % 5 == 0 and 0 or 5
  local points, length = random_profile(unit, step_height)
  GROUNDS[kind](world, points, -800 * unit)
  local options = FEET[foot](unit)
  options.position = { 0, 12 * unit }
  options.character = { max_slope = MAX_SLOPE, step_height = step_height * unit }
  local walker = world:body(options)
  world:run(0.3)
  local speed = math.random(40, 300) * unit
  for _, leg in ipairs { { 1, points[#points][1] - 60 * unit }, { -1, 0 } } do
    local way, goal, start = leg[1], leg[2], world:time()
    walker:walk(way * speed)
    while (goal - walker:position()) * way > 0 do
      world:step()
      local where = ("seed %d, step %d, at %g, %g"):format(seed, world:steps(), walker:position())
      assert(walker:grounded(), "in the air: " .. where)
      assert(world:time() - start < 1.1 * length / speed, "held up: " .. where)
    end
    assert(world:time() - start > 0.9 * (points[#points][1] - 60 * unit) / speed, "too fast: seed " .. seed)
  end
  if kind ~= "row of bodies" then assert.equal(1, #world:events(), "events, with seed " .. seed) end
end

describe("a character on random ground", function()
  for _, kind in ipairs { "chain", "polygon", "row of bodies" } do
    for _, foot in ipairs { "box", "circle", "capsule" } do
      it(("crosses a %s as a %s and comes back, never in the air"):format(kind, foot), function()
        for seed = 1, 40 do
          cross(seed, kind, foot, seed % 3 == 0 and 1 / 20 or 1)
        end
      end)
    end
  end

  it("is not thrown where its corner comes exactly onto one of the ground's", function()
    cross(164, "chain", "box", 1)
    cross(440, "polygon", "box", 1)
    cross(228, "chain", "capsule", 1 / 20)
  end)
end)
