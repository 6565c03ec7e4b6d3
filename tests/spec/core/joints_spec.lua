local carom = require "carom"
local scene = require "support.scene"
local stage = require "support.stage"

local SETTINGS = {
  pivot = { at = { 0, 0 } },
  weld = { at = { 0, 0 } },
  pin = { length = 50 },
  slide = { min = 10, max = 60 },
  spring = { length = 30, stiffness = 100, damping = 5 },
  groove = { groove = { { 50, 0 }, { 50, -40 } } },
  rotary_spring = { angle = 1, stiffness = 500, damping = 100 },
  rotary_limit = { min = -0.5, max = 0.25 },
  ratchet = { ratchet = 0.5, phase = 0 },
  gear = { ratio = 2, phase = 0 },
  motor = { rate = 3 },
}

--- A ball at (50, 0), joined to a post at the origin. `extra` adds to the joint's usual settings.
local function joined(type, extra, world_options)
  local world = carom.world(world_options or { gravity = { 0, -900 } })
  local post = world:body { name = "post", type = "static" }
  local ball = world:body { name = "ball", position = { 50, 0 }, circle = 5 }
  local options = { type = type, a = post, b = ball }
  for _, settings in ipairs { SETTINGS[type], extra or {} } do
    for key, value in pairs(settings) do
      options[key] = value
    end
  end
  return world, ball, world:joint(options), post
end

local function distance(a, b)
  local ax, ay = a:position()
  local bx, by = b:position()
  return math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
end

local function reach(ball)
  return distance(ball, ball:world():find "post")
end

describe("a joint of type", function()
  it("pivot or pin swings a body at its distance", function()
    for _, type in ipairs { "pivot", "pin" } do
      local world, ball = joined(type, nil, { gravity = { 0, -100 } })
      assert.is_true(world:run(2, function()
        return ball:position() < 0
      end))
      assert.near(50, reach(ball), 1)
      assert.near(type == "pivot" and -math.pi / 2 or 0, ball:angle(), 0.1)
    end
  end)

  it("pin takes its length from where the anchors are", function()
    local world, ball, _, post = joined "motor"
    ball:set_angle(math.pi / 2)
    assert.near(
      30,
      world:joint({ type = "pin", a = post, b = ball, anchor_a = { 10, 0 }, anchor_b = { 0, 10 } }):length(),
      1e-9
    )
  end)

  it("weld holds both place and angle", function()
    local world, ball = joined("weld", { at = { 48, 0 } })
    world:run(2)
    scene.near_vector({ 50, 0 }, { ball:position() }, 0.05)
    assert.near(0, ball:angle(), 0.01)
  end)

  it("slide keeps a body between min and max", function()
    local world, ball = joined("slide", nil, { gravity = { 0, -900 }, damping = 0.05 })
    world:run(5)
    assert.near(60, reach(ball), 0.1)
  end)

  it("spring stretches by weight over stiffness, and can be changed as it runs", function()
    local world, ball, spring = joined("spring", nil, { gravity = { 0, -900 }, damping = 0.05 })
    world:run(8)
    assert.near(39, reach(ball), 1)
    spring:set_length(60)
    spring:set_stiffness(300)
    world:run(8)
    assert.near(63, reach(ball), 0.5)
  end)

  it("groove lets a body run to the line's end", function()
    local world, ball = joined "groove"
    world:run(2)
    scene.near_vector({ 50, -40 }, { ball:position() }, 0.1)
  end)

  it("rotary_spring turns a body to its angle", function()
    local world, ball = joined "rotary_spring"
    world:run(5)
    assert.near(-1, ball:angle(), 0.01)
  end)

  it("rotary_limit stops a turn at either end", function()
    for spin, stop in pairs { [1] = 0.25, [-1] = -0.5 } do
      local world, ball = joined "rotary_limit"
      ball:set_angular_velocity(spin)
      assert.is_true(world:run(2, function()
        return ball:angular_velocity() * spin <= 0
      end))
      assert.near(stop, ball:angle(), 0.02)
    end
  end)

  it("ratchet lets a body turn one way only", function()
    local world, ball = joined "ratchet"
    ball:set_angular_velocity(1.2)
    world:run(1)
    ball:set_angular_velocity(-1)
    assert.is_true(world:run(1, function()
      return ball:angular_velocity() >= 0
    end))
    assert.near(1, ball:angle(), 0.02)
  end)

  it("gear ties two spins by its ratio", function()
    local world, ball, _, post = joined "gear"
    post:set_type "kinematic"
    post:set_angular_velocity(4)
    world:run(1)
    assert.near(2, ball:angular_velocity(), 1e-3)
  end)

  it("motor turns a body at its rate, which can be changed as it runs", function()
    local world, ball, motor = joined "motor"
    world:step()
    assert.near(-3, ball:angular_velocity(), 1e-9)
    motor:set_rate(-1)
    world:step()
    assert.near(1, ball:angular_velocity(), 1e-9)
  end)
end)

for type, settings in pairs(SETTINGS) do
  describe("a " .. type .. " joint", function()
    it("gets and sets each of its numbers", function()
      local _, ball, joint, post = joined(type, { name = "link", max_force = 70, break_force = 80 })
      assert.same(
        { type, "link", 1, 70, 80 },
        { joint:type(), joint:name(), joint:id(), joint:max_force(), joint:break_force() }
      )
      assert.equal(post, joint:bodies())
      assert.equal(ball, select(2, joint:bodies()))
      for key, value in pairs(settings) do
        if math.type(value) then
          assert.equal(value, joint[key](joint))
          joint["set_" .. key](joint, value + 0.125)
          assert.equal(value + 0.125, joint[key](joint))
        end
      end
    end)

    it("rests while neither body can move, and works again after", function()
      local world, ball, joint = joined(type)
      for _, change in ipairs {
        { "set_type", "kinematic" },
        { "set_type", "static" },
        { "set_fixed_rotation", true },
        { "set_type", "dynamic" },
      } do
        ball[change[1]](ball, change[2])
        world:step(2)
        scene.near_vector({ 50, 0 }, { ball:position() }, 5)
      end
      ball:set_fixed_rotation(false)
      ball:apply_impulse(3000, -3000)
      ball:set_angular_velocity(-60)
      assert.is_true(world:run(0.2, function()
        return joint:force() > 0
      end))
    end)

    it("goes with either of its bodies, and the other falls freely", function()
      local world, ball, joint, post = joined(type)
      world:step(3)
      post:destroy()
      assert.same({ true, false }, { joint:destroyed(), joint:broken() })
      ball:set_velocity(0, 0)
      world:step(4)
      scene.near_vector({ 0, -60 }, { ball:velocity() })
      joint:destroy()
      scene.refuses(function()
        joint:set_max_force(1)
      end, "joint", "destroyed")
    end)
  end)
end

describe("a joint's limits on force", function()
  it("cap what it applies", function()
    for _, type in ipairs { "pivot", "spring" } do
      local world, ball, joint = joined(type, { max_force = 300 })
      ball:set_position(0, -200)
      world:run(0.5)
      assert.near(300, joint:force(), 1e-6, type)
    end
  end)

  it("break it above break_force, and tell on_break once", function()
    local told = {}
    local function on_break(joint, force)
      told[#told + 1] = { joint, force }
    end
    local world, ball, joint = joined("pivot", { at = { 50, 0 }, break_force = 1000, on_break = on_break })
    world:run(1)
    assert.near(900, joint:force(), 1e-6)
    assert.is_false(joint:broken())
    ball:set_mass(2)
    world:run(1)
    assert.same({ true, true, 1 }, { joint:broken(), joint:destroyed(), #told })
    assert.equal(joint, told[1][1])
    assert.near(1800, told[1][2], 1e-6)
    assert.is_true(select(2, ball:position()) < -400)
  end)
end)

describe("collide", function()
  it("blocks the pair while false, and until the joint goes", function()
    local world, crate, ground = scene.rest()
    local joint = world:joint { type = "pivot", a = ground, b = crate, at = { 0, 9.95 } }
    assert.is_true(joint:collide())
    for _, change in ipairs {
      function()
        joint:set_collide(false)
      end,
      function()
        joint:destroy()
      end,
    } do
      world:step()
      change()
    end
    world:step()
    assert.same(
      { "1 begin ground crate", "2 separate ground crate filtered", "3 begin ground crate" },
      scene.log(world)
    )
  end)
end)

stage.each(stage.ALL_ROUND, function(where, new_stage)
  describe("joined bodies, " .. where .. ",", function()
    it("stay together from the step after begin welds them", function()
      for _, speed in ipairs { 100, 300, 1200 } do
        for y = -6, 6, 6 do
          local s = new_stage()
          local box = s:body { position = { 50, 0 }, box = { 20, 20 } }
          local ball = s:body { position = { 0, y }, velocity = { speed, 0 }, circle = 5, elasticity = 1 }
          local weld
          s.world:on("begin", function(_, _, contact)
            weld = weld
              or s.world:joint { type = "weld", a = box, b = ball, at = contact.point, collide = false }
          end)
          assert.is_true(s.world:run(1, function()
            return weld ~= nil
          end))
          local welded_at, turn = distance(box, ball), ball:angle() - box:angle()
          s.world:run(1)
          assert.near(welded_at / s.scale, distance(box, ball) / s.scale, 1, ("at %d, %d"):format(speed, y))
          assert.near(turn, ball:angle() - box:angle(), 0.01)
          assert.near(speed, s:velocity(box) + s:velocity(ball), 1e-6)
        end
      end
    end)

    it("part when one is destroyed, and the other falls freely", function()
      local s = new_stage(-900)
      local a, b = s:body { box = { 10, 10 } }, s:body { position = { 30, 20 }, box = { 10, 10 } }
      local pin = s.world:joint { type = "pin", a = a, b = b }
      s.world:step(10)
      a:destroy()
      s.world:step(10)
      assert.is_true(pin:destroyed())
      scene.near_vector({ 0, -300 }, { s:velocity(b) }, 1e-6)
    end)
  end)
end)
