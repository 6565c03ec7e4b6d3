local carom = require "carom"
local scene = require "support.scene"

--- A 20 by 10 block at (50, 0), of mass 2 and moment 100, joined to a static post.
local function joined(options, gravity)
  local world = carom.world { gravity = gravity }
  options.a = world:body { type = "static" }
  options.b = world:body { position = { 50, 0 }, box = { 20, 10 }, mass = 2, moment = 100 }
  return world, options.b, world:joint(options)
end

local DOWN = { 0, -900 }

describe("a weld", function()
  it("reports a cantilever's weight and its moment, and max_force caps only the first", function()
    local world, block, weld = joined({ type = "weld", at = { 0, 0 }, max_force = 5000 }, DOWN)
    world:run(1)
    assert.near(0, block:angle(), 1e-3)
    assert.near(1800, weld:force(), 1)
    assert.near(90000, weld:torque(), 50)
  end)

  it("gives way to what exceeds max_torque", function()
    local world, block = joined { type = "weld", at = { 50, 0 }, max_torque = 300 }
    world:on("step", function()
      block:apply_torque(500)
    end)
    world:run(1)
    assert.near(2, block:angular_velocity(), 1e-6)
  end)

  it("breaks past break_torque, and tells on_break both loads", function()
    for torque, breaks in pairs { [999] = false, [1001] = true } do
      local told
      local world, block, weld = joined {
        type = "weld",
        at = { 50, 0 },
        break_torque = 1000,
        on_break = function(_, ...)
          told = { ... }
        end,
      }
      block:apply_torque(torque)
      world:step()
      assert.equal(breaks, weld:broken())
      assert.near(torque, weld:torque(), 1e-6)
      if breaks then scene.near_vector({ 0, torque }, told, 1e-6) end
    end
  end)
end)

describe("a pivot", function()
  it("rests at its limit, which holds whatever max_torque is", function()
    local world, block, hinge = joined({ type = "pivot", at = { 0, 0 }, min = -0.5, max_torque = 1 }, DOWN)
    world:run(2)
    assert.near(-0.5, block:angle(), 0.01)
    assert.near(90000 * math.cos(0.5), hinge:torque(), 500)
    assert.is_nil(hinge:max())
    hinge:set_min(nil)
    world:run(0.3)
    assert.is_true(block:angle() < -1)
  end)

  it("turns b anticlockwise at a positive rate, with no more than max_torque", function()
    local world, block, hinge = joined { type = "pivot", at = { 50, 0 }, rate = 3, max_torque = 200 }
    world:run(1)
    assert.near(2, block:angular_velocity(), 1e-9)
    assert.near(200, hinge:torque(), 1e-6)
    world:run(1)
    assert.near(3, block:angular_velocity(), 1e-9)
    hinge:set_rate(nil)
    block:set_angular_velocity(7)
    world:run(1)
    assert.near(7, block:angular_velocity(), 1e-9)
  end)

  it("is a brake when given only max_torque", function()
    local world, block = joined { type = "pivot", at = { 50, 0 }, max_torque = 200 }
    block:set_angular_velocity(4)
    world:run(3)
    assert.near(4, block:angle(), 0.01)
  end)

  it("drives a flipper to either limit and holds it there, however strong its motor", function()
    for _, strength in ipairs { 1e7, 1e12, math.huge } do
      local world, block, hinge =
        joined({ type = "pivot", at = { 40, 0 }, min = -0.4, max = 0.6, max_torque = strength }, DOWN)
      for rate, limit in pairs { [30] = 0.6, [-30] = -0.4 } do
        hinge:set_rate(rate)
        for _ = 1, 30 do
          world:step()
          assert.near(0.1, block:angle(), 0.51)
        end
        assert.near(limit, block:angle(), 0.01)
        assert.near(18000 * math.cos(limit), hinge:torque(), 200)
      end
    end
  end)
end)

describe("a prismatic joint", function()
  it("slides b along its axis without turning, between limits that count from the start", function()
    local world, block, slider =
      joined({ type = "prismatic", axis = { 4, 3 }, min = -100, at = { 40, 0 } }, DOWN)
    world:run(0.5)
    scene.near_vector({ 50 - 0.8 * 67.5, -0.6 * 67.5 }, { block:position() }, 0.01)
    assert.near(1800 * 0.8, slider:force(), 1)
    world:run(1)
    scene.near_vector({ -30, -60 }, { block:position() }, 0.1)
    assert.near(0, block:angle(), 1e-3)
    assert.near(18000, slider:torque(), 20)
  end)

  it("lifts at its rate with no more than max_force, and stops at its limit", function()
    local world, block =
      joined({ type = "prismatic", axis = { 0, 1 }, rate = 60, max_force = 2000, max = 80 }, DOWN)
    world:run(0.5)
    assert.near(50, select(2, block:velocity()), 1e-6)
    world:run(0.5)
    assert.near(60, select(2, block:velocity()), 1e-6)
    world:run(2)
    scene.near_vector({ 50, 80 }, { block:position() }, 0.1)
  end)

  it("stays on its line however weak its motor", function()
    local world, block = joined({ type = "prismatic", axis = { 1, 0 }, rate = 60, max_force = 10 }, DOWN)
    world:run(2)
    scene.near_vector({ 60, 0 }, { block:position() }, 0.01)
  end)

  it("turns with a: a bead on a spinning rod goes out as cosh", function()
    local world = carom.world()
    local rod = world:body { type = "kinematic", angular_velocity = 2 }
    local bead = world:body { position = { 10, 0 }, velocity = { 0, 20 }, angular_velocity = 2, circle = 2 }
    world:joint { type = "prismatic", a = rod, b = bead, axis = { 1, 0 } }
    world:run(1)
    scene.near_vector({ 5 * (math.exp(2) + math.exp(-2)), 0 }, { rod:to_local(bead:position()) }, 0.1)
    assert.near(2, bead:angle(), 1e-3)
  end)
end)

describe("a wheel joint", function()
  it("sags by g over the square of its angular frequency, and spins freely", function()
    local world, block, wheel = joined({ type = "wheel", frequency = 2, damping_ratio = 1 }, { 300, -900 })
    block:set_angular_velocity(5)
    world:run(3)
    scene.near_vector({ 50, -900 / (4 * math.pi) ^ 2 }, { block:position() }, 0.01)
    assert.near(5, block:angular_velocity(), 1e-9)
    wheel:set_min(-2)
    world:run(2)
    scene.near_vector({ 50, -2 }, { block:position() }, 0.1)
  end)

  it("drives a cart with the force of its torque over its radius", function()
    local world = scene.ground()
    local cart = world:body { position = { 0, 25 }, box = { 60, 10 }, mass = 8 }
    for x = -25, 25, 50 do
      local wheel = world:body { position = { x, 10 }, circle = 10, friction = 1 }
      world:joint {
        type = "wheel",
        a = cart,
        b = wheel,
        collide = false,
        frequency = 8,
        rate = -100,
        max_torque = 2750,
      }
    end
    world:run(1)
    local before = cart:velocity()
    world:run(1)
    assert.near(2 * 275 / (8 + 2 * 1.5), cart:velocity() - before, 0.1)
  end)
end)

describe("a spring by frequency", function()
  local function stretch_after(seconds, mass_a, mass_b, ratio)
    local world = carom.world { hz = 240 }
    local a, b = world:body { mass = mass_a }, world:body { position = { 60, 0 }, mass = mass_b }
    world:joint { type = "spring", a = a, b = b, length = 50, frequency = 2, damping_ratio = ratio }
    world:run(seconds)
    return b:position() - a:position() - 50
  end

  it("swings and dies away alike, whatever the masses", function()
    for _, masses in ipairs { { 1, 1 }, { 0.01, 500 }, { 1e4, 3e4 } } do
      assert.near(-10, stretch_after(0.25, masses[1], masses[2], 0), 0.01)
      assert.near(0, stretch_after(0.625, masses[1], masses[2], 0), 0.02)
      assert.near(10 * (1 + math.pi) * math.exp(-math.pi), stretch_after(0.25, masses[1], masses[2], 1), 0.1)
    end
  end)

  it("does so for an angle too, and follows a change of moment", function()
    local world, block = joined { type = "rotary_spring", angle = -1, frequency = 1 }
    block:set_moment(12345)
    world:run(0.5)
    assert.near(2, block:angle(), 0.01)
  end)

  it("has either a frequency or a stiffness", function()
    local _, _, spring = joined { type = "spring", frequency = 2, damping = 3 }
    assert.same(
      { 2, 3 },
      { spring:frequency(), spring:damping(), spring:stiffness(), spring:damping_ratio() }
    )
    spring:set_stiffness(40)
    spring:set_damping_ratio(1)
    assert.same(
      { 40, 1 },
      { spring:stiffness(), spring:damping_ratio(), spring:frequency(), spring:damping() }
    )
  end)
end)

describe("a joint's bad keys", function()
  it("are refused", function()
    for fragment, options in pairs {
      ["give stiffness or frequency, not both"] = { type = "spring", stiffness = 1, frequency = 1 },
      ["give damping or damping_ratio, not both"] = { type = "wheel", damping = 1, damping_ratio = 1 },
      ["needs stiffness or frequency"] = { type = "rotary_spring" },
      ["a prismatic joint needs axis"] = { type = "prismatic" },
      ["axis must be a direction"] = { type = "wheel", axis = { 0, 0 } },
      ["min must not be above max"] = { type = "pivot", min = 1, max = 0 },
      ["max_torque must be at least 0"] = { type = "weld", max_torque = -1 },
    } do
      scene.refuses(function()
        joined(options)
      end, fragment)
    end
  end)
end)

describe("two tumbling bodies on an axis", function()
  local between = scene.between

  local function totals(bodies)
    local momentum, energy = 0, 0
    for _, body in ipairs(bodies) do
      local x, y = body:to_world(body:center_of_mass())
      local spin, vx, vy = body:angular_velocity(), body:velocity()
      momentum = momentum + body:mass() * (x * vy - y * vx) + body:moment() * spin
      energy = energy + (body:mass() * (vx * vx + vy * vy) + body:moment() * spin * spin) / 2
    end
    return momentum, energy
  end

  it("stay on it and within its limits, keep their angular momentum, and gain no energy", function()
    for seed = 1, 60 do
      math.randomseed(seed)
      local world, bodies = carom.world(), {}
      for i = 1, 2 do
        bodies[i] = world:body {
          position = { between(-30, 30), between(-30, 30) },
          velocity = { between(-100, 100), between(-100, 100) },
          angular_velocity = between(-5, 5),
          box = { between(10, 40), between(10, 40) },
          center_of_mass = { between(-5, 5), between(-5, 5) },
          mass = between(0.5, 10),
        }
      end
      local a, b, angle = bodies[1], bodies[2], between(-3, 3)
      local axis, x0, y0 = { math.cos(angle), math.sin(angle) }, a:to_local(b:position())
      local type = seed % 2 == 0 and "prismatic" or "wheel"
      world:joint { type = type, a = a, b = b, axis = axis, min = -10, max = 20, collide = false }
      local momentum, energy = totals(bodies)
      for _ = 1, 120 do
        world:step()
        local x, y = a:to_local(b:position())
        assert.near(0, (x - x0) * axis[2] - (y - y0) * axis[1], 0.2, "off the axis, seed " .. seed)
        assert.near(5, (x - x0) * axis[1] + (y - y0) * axis[2], 15.2, "past a limit, seed " .. seed)
      end
      local momentum_now, energy_now = totals(bodies)
      assert.near(momentum, momentum_now, 0.01 * math.abs(momentum) + 10, "seed " .. seed)
      assert.is_true(energy_now <= 1.001 * energy, "seed " .. seed)
    end
  end)
end)
