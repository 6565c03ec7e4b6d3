local Rig = require "support.rig"
local random = require "support.random"
local terrain = require "support.terrain"

--- Runs `test(rig, friction, ground)` at several rates, on a ground that falls to the right by `slope`.
local function on_rough_ground(slope, test)
  Rig.seeded(12, function(unit, seed)
    local rig <close> = Rig.new(unit, "earth", ({ 30, 60, 120 })[seed % 3 + 1])
    local friction = random.between(0.3, 0.9)
    test(rig, friction, terrain.ground(rig, { angle = -slope, friction = friction }))
  end)
end

describe("friction", function()
  it("stops a sliding box after v^2 / (2 mu g)", function()
    on_rough_ground(0, function(rig, friction)
      local speed = random.between(100, 900)
      local box = rig:body { position = { 0, 8 }, velocity = { speed, 0 }, box = { 40, 16 } }
      rig.world:run(7)
      local distance = speed ^ 2 / (2 * friction * rig.gravity)
      assert.near(distance, rig:position(box), distance * 0.02)
    end)
  end)

  it("brings a box to a belt's speed in v / (mu g)", function()
    on_rough_ground(0, function(rig, friction, belt)
      local speed = random.between(30, 400)
      belt:shapes()[1]:set_surface_velocity(speed * rig.unit, 0)
      local box = rig:body { position = { 0, 10 }, box = { 40, 20 } }
      rig.world:run(4)
      assert.near(speed * (4 - speed / (friction * rig.gravity) / 2), rig:position(box), speed * 0.02)
    end)
  end)

  it("makes a spinning disc roll away at a third of its rim's speed", function()
    on_rough_ground(0, function(rig)
      local spin = random.between(5, 60)
      local disc = rig:body { position = { 0, 10 }, circle = 10, angular_velocity = -spin }
      rig.world:run(3)
      assert.near(spin * 10 / 3, rig:velocity(disc), spin * 0.05)
    end)
  end)

  it("makes a disc roll down a slope at two thirds of a slider's acceleration", function()
    on_rough_ground(0.5, function(rig, _, slope)
      local radius = random.between(3, 40)
      local disc = rig:body { position = { rig:point(slope, 0, radius) }, circle = radius }
      rig.world:run(3)
      local speed = 2 / 3 * rig.gravity * math.sin(0.5) * 3
      assert.near(speed * math.cos(0.5), rig:velocity(disc), speed * 0.02)
    end)
  end)

  it("holds a ladder against a smooth wall where tan(angle) > 1 / (2 mu)", function()
    on_rough_ground(0, function(rig, friction)
      rig:static { position = { -10, 300 }, box = { 20, 600 } }
      local angle, half = math.atan(1 / (2 * friction)) + 0.08, random.between(30, 100)
      local ladder = rig:body {
        position = { half * math.cos(angle) + 1, half * math.sin(angle) + 1 },
        angle = -angle,
        segment = { { -half, 0 }, { half, 0 } },
        rounding = 1,
      }
      rig.world:run(10)
      assert.near(-angle, ladder:angle(), 0.01)
    end)
  end)
end)
