local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local terrain = require "support.terrain"

local BILLIARD_RADIUS = 0.028575

--- Drops a ball or a level box by `drop`, and returns how high it rises after each bounce.
local function peaks(unit, drop, elasticity, seconds)
  local rig <close> = Rig.new(unit, "earth")
  terrain.ground(rig)
  local radius = random.between(4, 30)
  local geometry = random.pick { { circle = radius }, { box = { 2 * radius, 2 * radius } } }
  local body = rig:body(geometry, { position = { 0, radius + drop }, elasticity = elasticity })
  local heights, rising = {}, false
  rig.world:run(seconds, function()
    local _, speed = body:velocity()
    if rising and speed <= 0 then heights[#heights + 1] = rig:height(body) - radius end
    rising = speed > 0
  end)
  return heights
end

describe("a dropped body", function()
  it("rises to its elasticity squared times the drop", function()
    Rig.seeded(60, function(unit)
      local drop, elasticity = random.between(50, 500), random.pick { 0.3, 0.5, 0.7, 0.9, 1 }
      assert.near(elasticity ^ 2 * drop, peaks(unit, drop, elasticity, 3)[1], drop * 0.02)
    end)
  end)

  it("of elasticity 1 keeps its height for a minute", function()
    Rig.seeded(24, function(unit)
      local drop = random.between(50, 500)
      local heights = peaks(unit, drop, 1, 60)
      bounds.at_least(20, #heights, "bounces")
      assert.near(drop, math.min(table.unpack(heights)), drop * 0.05)
      assert.near(drop, math.max(table.unpack(heights)), drop * 0.05)
    end)
  end)
end)

describe("billiard balls", function()
  local function ball(rig, x, y, speed)
    return rig.world:body {
      position = { x, y },
      velocity = { speed or 0, 0 },
      circle = BILLIARD_RADIUS,
      elasticity = 1,
    }
  end

  it("part at 30 degrees from a half-ball hit, wherever in a step they meet", function()
    for _, speed in ipairs { 1, 1.7, 3, 8 } do
      for phase = 0, 0.99, 0.05 do
        local rig <close> = Rig.new(1)
        ball(rig, -0.3 - phase * speed / 60, 0, speed)
        local object = ball(rig, 0, BILLIARD_RADIUS)
        rig.world:run(0.5)
        local vx, vy = object:velocity()
        assert.near(30, math.deg(math.atan(vy, vx)), 0.5, ("speed %g, phase %g"):format(speed, phase))
      end
    end
  end)

  it("pass a hit along a row to the last, whether they touch, overlap or stand just apart", function()
    for _, gap in ipairs { 0, -1e-5, 1e-4 } do
      local rig <close> = Rig.new(1)
      ball(rig, -0.3, 0, 1)
      for i = 0, 3 do
        ball(rig, i * (2 * BILLIARD_RADIUS + gap), 0)
      end
      rig.world:run(1.5)
      for i, body in ipairs(rig.world:bodies()) do
        assert.near(i == 5 and 1 or 0, body:velocity(), 0.02, ("gap %g, ball %d"):format(gap, i))
      end
    end
  end)
end)

describe("a fast elastic ball", function()
  it("logs every bounce between two walls, though a step holds several", function()
    for _, speed in ipairs { 3000, 12000, 30000 } do
      local rig <close> = Rig.new(Rig.PIXELS)
      rig:static { position = { -60, 0 }, box = { 10, 100 } }
      rig:static { position = { 60, 0 }, box = { 10, 100 } }
      rig:body { circle = 5, velocity = { speed, 0 }, elasticity = 1 }
      rig.world:run(1)
      assert.equal(speed // 100, #rig.world:events { event = "begin" })
    end
  end)

  it("is not turned by a corner that it clears by half a pixel", function()
    for speed = 100, 6100, 500 do
      local rig <close> = Rig.new(Rig.PIXELS)
      rig:static { box = { 40, 40 } }
      local ball = rig:body { position = { -173, 25.5 }, velocity = { speed, 0 }, circle = 5, elasticity = 1 }
      rig.world:run(400 / speed)
      assert.same({ speed, 0 }, { ball:velocity() })
      assert.same({}, rig.world:events {})
    end
  end)
end)

describe("energy in a closed room", function()
  local function does_not_grow(rig, body)
    local start = rig:energy({ body }, -200)
    local most = rig:most(10, function()
      return rig:energy({ body }, -200)
    end)
    bounds.at_most(1.1, most / start, "the energy's growth")
  end

  it("does not grow as a plank with friction and elasticity 1 tumbles", function()
    local rig <close> = Rig.new(Rig.PIXELS)
    terrain.rooms["thick boxes"](rig, {})
    local throw = { position = { -120, -120 }, angle = 1.88, velocity = { -51, 261 } }
    does_not_grow(rig, rig:body(throw, { box = { 47, 5.2 }, elasticity = 1, friction = 0.5 }))
  end)

  it("does not grow for any shape, friction or elasticity", function()
    Rig.seeded(48, function(unit)
      local rig <close> = Rig.new(unit, random.pick { 0, 900 })
      terrain.rooms["thick boxes"](rig, {})
      local body = rig:body(random.geometry(random.CONVEX, random.between(10, 35)), {
        angle = random.angle(),
        velocity = random.vector(random.magnitude(50, 1000)),
        friction = random.pick { 0, 0.5 },
        elasticity = random.pick { 0.5, 0.8, 0.9, 1 },
      })
      does_not_grow(rig, body)
    end)
  end)
end)

-- A lone ball of elasticity 0.9 that falls by 300 bounces for sqrt(2h / g) (1 + e) / (1 - e) = 15.5 s.
it("a bin of bouncy balls comes to rest no later than a lone ball would", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  local surface = { elasticity = 1, friction = 1 }
  terrain.ground(rig, surface)
  rig:static(surface, { position = { -100, 400 }, box = { 40, 800 } })
  rig:static(surface, { position = { 100, 400 }, box = { 40, 800 } })
  math.randomseed(1)
  for i = 0, 59 do
    local position = { i % 6 * 24 - 62 + random.between(0, 3), 40 + i // 6 * 26 }
    rig:body { name = "ball", position = position, circle = 10, elasticity = 0.9, friction = 0.55 }
  end
  rig.world:run(20)
  rig.world:run(1, function()
    for _, ball in ipairs(rig.world:bodies "ball") do
      local vx, vy = ball:velocity()
      bounds.at_most(2, math.sqrt(vx * vx + vy * vy), "a ball's speed")
    end
  end)
end)

describe("a bounce keeps to its elasticity", function()
  --- `build(rig, drop, elasticity)` returns a body that has `drop` to fall.
  local function rebounds(build)
    Rig.seeded(12, function(unit)
      local rig <close> = Rig.new(unit, "earth", random.pick { 30, 60, 120 })
      local drop, elasticity = random.between(50, 300), random.pick { 0.5, 0.9 }
      terrain.ground(rig)
      local body = build(rig, drop, elasticity)
      local rest = rig:height(body) - drop
      rig.world:run(math.sqrt(2 * drop / rig.gravity) + 0.07)
      local rise = rig:most(2, function()
        return rig:height(body) - rest
      end)
      assert.near(elasticity ^ 2 * drop, rise, drop * 0.08)
    end)
  end

  it("off a light crate that lies on the ground", function()
    rebounds(function(rig, drop, elasticity)
      rig:body { position = { 0, 10 }, box = { 40, 20 } }
      return rig:body { position = { 0, 30 + drop }, circle = 10, elasticity = elasticity }
    end)
  end)

  it("with a load welded on top", function()
    rebounds(function(rig, drop, elasticity)
      local ball = rig:body { position = { 0, 10 + drop }, circle = 10, elasticity = elasticity }
      local load = rig:body { position = { 0, 30 + drop }, circle = 5, mass = 4 }
      rig:joint { type = "weld", a = ball, b = load }
      return ball
    end)
  end)

  it("on both legs of a table at once", function()
    rebounds(function(rig, drop, elasticity)
      local top = rig:body { position = { 0, 33 + drop }, box = { 80, 6 } }
      for side = -1, 1, 2 do
        top:shape(rig:options { offset = { side * 35, -18 }, box = { 6, 30 }, elasticity = elasticity })
      end
      return top
    end)
  end)
end)

it("a break at pool keeps the energy of elastic balls", function()
  Rig.seeded(12, function(unit)
    local rig <close> = Rig.new(unit, 0, random.pick { 30, 60, 120 })
    terrain.rooms["thick boxes"](rig, {})
    local ball, spacing = { name = "ball", circle = 7, elasticity = 1 }, 14 + random.pick { 0, 0.001, 0.05 }
    for row = 0, 4 do
      for i = 0, row do
        rig:body(ball, { position = { 50 + row * spacing * math.sqrt(3) / 2, (i - row / 2) * spacing } })
      end
    end
    local speed = random.between(200, 3000)
    rig:body(ball, { position = { -150, random.between(-1, 1) }, velocity = { speed, 0 } })
    rig.world:run(3)
    assert.near(1, rig:energy(rig.world:bodies "ball", 0) / (speed ^ 2 / 2), 0.02)
  end)
end)

it("Newton's cradle sends out as many balls as were let go", function()
  Rig.seeded(12, function(unit, seed)
    local rig <close> = Rig.new(unit, "earth", random.pick { 30, 60, 120 })
    local frame, balls, lifted = rig:static {}, {}, seed % 3 + 1
    local length, spacing = random.between(100, 250), 20 + random.pick { 0, 0.01, 0.1 }
    for i = 1, 5 do
      local angle = i <= lifted and 0.6 or 0
      local position = { i * spacing - length * math.sin(angle), -length * math.cos(angle) }
      balls[i] = rig:body { position = position, circle = 10, elasticity = 1 }
      rig:joint { type = "pin", a = frame, b = balls[i], anchor_a = { i * spacing, 0 } }
    end
    rig.world:run(math.pi * math.sqrt(length / rig.gravity)) -- half a swing
    for i, ball in ipairs(balls) do
      local out = i > 5 - lifted and length * math.sin(0.6) or 0
      assert.near(i * spacing + out, rig:position(ball), length * 0.03, "ball " .. i)
    end
  end)
end)

it("a ball that bounces ever faster between two walls stops the world, with a finite log", function()
  for _, elasticity in ipairs { 1.5, 10, 1e9 } do
    local rig <close> = Rig.new(Rig.PIXELS)
    for side = -1, 1, 2 do
      rig:static { position = { 20 * side, 0 }, box = { 20, 100 } }
    end
    rig:body { circle = 10, elasticity = elasticity, velocity = { 100, 0 } }
    local stepped, problem = pcall(rig.world.step, rig.world)
    assert.is_false(stepped)
    assert.matches("diverged at step 1", problem)
    for _, event in ipairs(rig.world:events { event = "begin" }) do
      bounds.at_most(1e100, event.impulse, "an impulse")
    end
  end
end)
