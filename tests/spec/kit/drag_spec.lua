local carom = require "carom"
local scene = require "support.scene"

describe("a body's damping", function()
  it("multiplies its velocity and its spin by exp(-damping * t), at any hz", function()
    for _, hz in ipairs { 30, 240 } do
      local world = carom.world { hz = hz }
      local puck =
        world:body { circle = 5, velocity = { 300, -400 }, angular_velocity = 8, linear_damping = 0.5 }
      puck:set_angular_damping(2)
      world:run(2)
      scene.near_vector({ 300 * math.exp(-1), -400 * math.exp(-1) }, { puck:velocity() })
      assert.near(8 * math.exp(-4), puck:angular_velocity(), 1e-9)
      assert.near(600 * (1 - math.exp(-1)), puck:position(), 0.01)
    end
  end)

  it("gives a terminal velocity of gravity over damping, however strong it is", function()
    for _, damping in ipairs { 3, 1000 } do
      local world = carom.world { gravity = { 0, -900 } }
      local leaf = world:body { circle = 5, linear_damping = damping }
      world:run(10)
      scene.near_vector({ 0, -900 / damping }, { leaf:velocity() }, 1e-6)
    end
  end)

  it("acts together with the world's, and in contact", function()
    local world, crate = scene.rest { damping = 0.5 }
    crate:set_linear_damping(1)
    crate:set_velocity(100, 0)
    world:run(1)
    assert.near(50 / math.exp(1), crate:velocity(), 1e-3)
  end)
end)

describe("ground friction", function()
  it("stops a body dead, in a straight line, after v^2 / 2a", function()
    local world = carom.world()
    local puck = world:body { circle = 5, velocity = { 180, 240 }, ground_friction = 200, mass = 7 }
    world:run(1)
    scene.near_vector({ 60, 80 }, { puck:velocity() })
    world:run(0.6)
    assert.same({ 0, 0 }, { puck:velocity() })
    scene.near_vector({ 135, 180 }, { puck:position() }, 0.01)
  end)

  it("does the same to a body that slides along a wall", function()
    local world, crate = scene.rest { gravity = { 0, 0 } }
    crate:set_ground_friction(200)
    crate:set_velocity(300, 0)
    world:run(1.6)
    assert.same({ 0, 0 }, { crate:velocity() })
    assert.near(225, crate:position(), 0.01)
  end)

  it("stops a spin as it would a point at the radius of gyration", function()
    local world = carom.world()
    local top = world:body { circle = 5, mass = 2, moment = 32, angular_velocity = 10, ground_friction = 20 }
    world:run(1)
    assert.near(5, top:angular_velocity(), 1e-9)
    world:run(1.1)
    assert.equal(0, top:angular_velocity())
  end)

  it("holds against a weaker push, also through another body, and takes its share of a stronger", function()
    for force, acceleration in pairs { [390] = 0, [1000] = (1000 - 400) / 5 } do
      local world = carom.world()
      local pusher = world:body { position = { -19.95, 0 }, box = { 20, 20 } }
      local crate = world:body { box = { 20, 20 }, mass = 4, ground_friction = 100 }
      world:on("step", function()
        pusher:apply_force(force, 0)
      end)
      world:run(1)
      assert.near(acceleration / 2, crate:position(), acceleration / 1000 + 1e-6)
    end
  end)

  it("lets a sleeping body go when it is lowered", function()
    local world = carom.world { gravity = { 50, 0 } }
    local puck = world:body { circle = 5, ground_friction = 60 }
    world:run(2)
    assert.equal(0, (puck:position()))
    puck:set_ground_friction(10)
    world:run(1)
    assert.near(40, puck:velocity(), 1e-9)
  end)
end)

describe("rolling resistance", function()
  local function rolling(gravity, speed, radius)
    local world, ground = scene.ground { gravity = gravity }
    local ball = world:body {
      position = { 0, radius },
      circle = radius,
      friction = 1,
      velocity = { speed, 0 },
      angular_velocity = -speed / radius,
      rolling_resistance = 0.1,
    }
    return world, ball, ground
  end

  it("slows a disc of any size by two thirds of the coefficient times gravity, to a stop", function()
    for _, radius in ipairs { 2, 30 } do
      local world, ball = rolling({ 0, -900 }, 150, radius)
      world:run(0.5)
      local before = ball:velocity()
      world:run(1)
      assert.near(60, before - ball:velocity(), 0.01)
      world:run(2)
      assert.same({ 0, 0 }, { ball:velocity(), (ball:angular_velocity()) })
      assert.near(150 ^ 2 / 120, ball:position(), 0.01)
    end
  end)

  it("takes the greater of the two shapes' coefficients", function()
    local world, ball, ground = rolling({ 0, -900 }, 300, 10)
    ground:shapes()[1]:set_rolling_resistance(0.2)
    world:run(0.5)
    local before = ball:velocity()
    world:run(1)
    assert.near(120, before - ball:velocity(), 0.01)
  end)

  it("holds a ball on a slope whose tangent is below the coefficient, and no steeper", function()
    for pull, acceleration in pairs { [80] = 0, [120] = (120 - 90) * 2 / 3 } do
      local world, ball = rolling({ pull, -900 }, 0, 10)
      world:run(1)
      local before = ball:velocity()
      world:run(1)
      assert.near(acceleration, ball:velocity() - before, 0.01)
    end
  end)
end)

describe("a bad amount of drag", function()
  it("is refused, and changes nothing", function()
    local world, crate = scene.rest()
    local digest = world:digest()
    for key, owner in pairs {
      linear_damping = crate,
      angular_damping = crate,
      ground_friction = crate,
      rolling_resistance = crate:shapes()[1],
    } do
      scene.refuses(function()
        world:body { circle = 1, [key] = -1 }
      end, key .. " must be at least 0, got -1")
      scene.refuses(function()
        owner["set_" .. key](owner, 0 / 0)
      end, key .. " must be a finite number")
      assert.equal(digest, world:digest())
      owner["set_" .. key](owner, 0.1)
      assert.not_equal(digest, world:digest())
      owner["set_" .. key](owner, 0)
    end
  end)
end)
