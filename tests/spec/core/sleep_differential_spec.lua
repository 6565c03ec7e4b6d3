-- Random yards, in which things come to rest and are disturbed again, run with sleeping and without it.
local twins = require "support.twins"

local SEEDS, PLOTS, ROUNDS = 12, 5, 5

local function between(low, high)
  return low + (high - low) * math.random()
end

-- Each of these draws its numbers once, and returns a function that builds the same thing in either world.
-- That returns the bodies that may be disturbed.
local BUILDERS = {
  function(x) -- a stack that narrows
    local count, friction = math.random(4), between(0.4, 1)
    return function(world)
      local crates = {}
      for i = 1, count do
        crates[i] =
          world:body { position = { x, 20 * i - 10 }, box = { 70 - 10 * i, 20 }, friction = friction }
      end
      return crates
    end
  end,
  function(x) -- a row with gaps, which a shove closes
    local gap, height = between(1, 8), between(5, 40)
    return function(world)
      local crates = {}
      for i = -1, 1 do
        crates[i + 2] =
          world:body { position = { x + i * (30 + gap), height }, box = { 30, 10 }, friction = 0.5 }
      end
      return crates
    end
  end,
  function(x) -- a plank on two blocks
    local span, mass = between(20, 35), between(0.5, 10)
    return function(world)
      return {
        world:body { position = { x - span, 5 }, box = { 30, 10 }, friction = 0.7 },
        world:body { position = { x + span, 5 }, box = { 30, 10 }, friction = 0.7 },
        world:body { position = { x, 14 }, box = { 120, 8 }, friction = 0.7, mass = mass },
      }
    end
  end,
  function(x) -- a weight on a damped spring
    local stiffness = between(60, 200)
    return function(world)
      local hook = world:body { type = "static", position = { x, 200 } }
      local weight = world:body { position = { x, 150 }, circle = 8 }
      world:joint { type = "spring", a = hook, b = weight, stiffness = stiffness, damping = 20 }
      world:joint { type = "groove", a = hook, b = weight, groove = { { 0, 0 }, { 0, -150 } } }
      return { weight }
    end
  end,
  function(x) -- two slabs welded together
    local reach = between(0, 15)
    return function(world)
      local base = world:body { position = { x, 5 }, box = { 60, 10 }, friction = 0.8 }
      local top = world:body { position = { x + reach, 25 }, box = { 20, 10 } }
      world:joint { type = "weld", a = base, b = top }
      return { base, top }
    end
  end,
}

-- The same, for what is done to a body.
local DISTURBANCES = {
  function()
    local speed = between(-90, 90)
    return function(_, body)
      body:set_velocity(speed, 0)
    end
  end,
  function()
    local speed = between(50, 200)
    return function(_, body)
      body:apply_impulse(0, speed * body:mass())
    end
  end,
  function()
    local height, mass = between(90, 130), between(0.2, 2)
    return function(world, body)
      local x, y = body:position()
      world:body { position = { x, y + height }, box = { 16, 6 }, mass = mass, friction = 0.8 }
    end
  end,
  function()
    local speed = between(200, 4000)
    return function(world, body)
      local x, y = body:position()
      world:body {
        type = "kinematic",
        position = { x - 99, y },
        velocity = { speed, 0 },
        circle = 3,
        sensor = true,
      }
    end
  end,
  function()
    return function(_, body)
      body:destroy()
    end
  end,
}

local function pick(list)
  return list[math.random(#list)]
end

describe(
  "a yard gives the same events, and the same poses within the slop, with sleeping and without:",
  function()
    for seed = 1, SEEDS do
      it("seed " .. seed, function()
        math.randomseed(seed)
        local builders = {}
        for plot = 1, PLOTS do
          builders[plot] = pick(BUILDERS)(400 * plot)
        end
        local both = twins(function(world)
          world:body { type = "static", position = { 1200, -10 }, box = { 2400, 20 }, friction = 1 }
          local bodies = {}
          for _, build in ipairs(builders) do
            local made = build(world)
            table.move(made, 1, #made, #bodies + 1, bodies)
          end
          return bodies
        end)
        for _ = 1, ROUNDS do
          both:agree(100)
          assert.is_true(both:sleeping() >= 3, "too few sleep")
          local disturb, index = pick(DISTURBANCES)(), math.random(#both.things[1])
          both:each(function(world, bodies)
            if not bodies[index]:destroyed() then disturb(world, bodies[index]) end
          end)
        end
        both:agree(100)
      end)
    end
  end
)
