local Rig = require "support.rig"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

it("a kinematic door turns about its position, not about its shape's centre", function()
  local rig <close> = Rig.new(Rig.PIXELS)
  local door =
    rig:body { type = "kinematic", box = { 60, 4 }, offset = { 30, 0 }, angular_velocity = math.pi }
  rig.world:run(1)
  scene.near_vector({ 0, 0 }, { door:position() }, 1e-6)
  assert.near(-60, door:shapes()[1]:bounds(), 1e-6)
end)

it("a lift that goes any way carries its rider in one contact", function()
  Rig.seeded(40, function(unit)
    local rig <close> = Rig.new(unit, "earth")
    local velocity = { random.between(-50, 50), random.between(-100, 100) }
    local shared, size =
      { velocity = velocity, friction = random.pick { 0, 0.3, 0.8 } }, random.between(8, 50)
    terrain.ground(rig, { type = "kinematic", velocity = velocity, friction = shared.friction })
    local geometry = random.pick { { circle = size / 2 }, { box = { size * 1.5, size } } }
    local rider = rig:body(geometry, shared, { name = "rider", position = { 0, size / 2 } })
    rig.world:run(3)
    assert.same({ "1 begin ground rider" }, scene.log(rig.world))
    scene.near_vector({ velocity[1] * 3, velocity[2] * 3 + size / 2 }, { rig:position(rider) }, 0.5)
  end)
end)

describe("a lift that is moved by set_position", function()
  local LIFTS = {
    ["a thin box"] = { box = { 100, 4 }, offset = { 0, -2 } },
    ["a segment"] = { segment = { { -50, 0 }, { 50, 0 } } },
    ["a chain"] = { chain = { { -50, 0 }, { -5, 0 }, { 5, 0 }, { 50, 0 } } },
    ["a one-way ledge"] = { segment = { { -50, 0 }, { 50, 0 } }, one_way = { 0, 1 } },
  }

  local function lift_and_rider(rig, geometry, options, type)
    local lift = rig:body(geometry, { type = type or random.pick { "kinematic", "static" } })
    local rider = rig:body(options, { position = { random.between(-30, 30), 10 } })
    rig.world:step(5)
    return lift, rider
  end

  for name, geometry in terrain.each(LIFTS) do
    it("keeps its rider on top of " .. name .. ", and gives it no speed", function()
      Rig.seeded(20, function(unit)
        local rig <close> = Rig.new(unit, 900, random.pick { 30, 60, 240 })
        local lift, rider = lift_and_rider(
          rig,
          geometry,
          random.pick {
            { box = { 20, 20 } },
            { circle = 10 },
            { box = { 12, 20 }, character = true },
          }
        )
        local stride, x = random.between(0.5, 19), rig:position(rider)
        for step = 1, 30 do
          lift:set_position(0, stride * step * unit)
          rig.world:step()
          scene.near_vector({ x, stride * step + 10 }, { rig:position(rider) }, 0.25)
        end
        scene.near_vector({ 0, 0 }, { rig:velocity(rider) }, 0.1)
        assert.equal(1, #rig.world:events())
      end)
    end)
  end

  it("leaves its rider behind when it jumps clear of it", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local lift, rider = lift_and_rider(rig, LIFTS["a thin box"], { box = { 20, 20 } })
    lift:set_position(0, 30)
    rig.world:run(0.1)
    assert.near(10 - 900 * 0.1 ^ 2 / 2, rig:height(rider), 0.1)
  end)

  for _, type in ipairs { "kinematic", "static" } do
    it("does not push its rider through a ceiling, if it is " .. type, function()
      local rig <close> = Rig.new(Rig.PIXELS, 900)
      local lift, rider = lift_and_rider(rig, LIFTS["a thin box"], { box = { 20, 20 } }, type)
      rig:static { segment = { { -100, 55 }, { 100, 55 } } }
      for step = 1, 20 do
        lift:set_position(0, 10 * step)
        rig.world:step()
        assert.is_true(rig:height(rider) < 45.5)
      end
    end)
  end
end)

it("a tower that is thrown up by a lift that stops lands as a tower", function()
  Rig.seeded(30, function(unit)
    local rig <close> = Rig.new(unit, 900, random.pick { 30, 60 })
    local lift = rig:body { type = "kinematic", box = { 200, 20 }, offset = { 0, -10 }, friction = 0.8 }
    local count, speed, top = math.random(3, 10), random.between(100, 600), nil
    for i = 1, count do
      top = rig:body { box = { 24, 24 }, position = { 0, i * 24 - 12 }, friction = 0.8 }
    end
    rig.world:run(0.5)
    lift:set_velocity(0, speed * unit)
    rig.world:run(1)
    lift:set_velocity(0, 0)
    rig.world:run(2)
    scene.near_vector({ 0, speed + count * 24 - 12 }, { rig:position(top) }, 1)
  end)
end)
