-- The scenes of reference/motion.c, built through the Lua API.
local carom = require "carom"
local cli = require "support.cli"

local STEPS, TOLERANCE = 240, 1e-9
local COLUMNS = { "x", "y", "angle", "vx", "vy", "spin" }

-- What plain Chipmunk does in a scene: each state in turn, and each event as "begin 12".
local function reference(scene)
  local run = cli.shell(cli.quote(cli.carom:match "^.*/" .. "chipmunk_motion") .. " " .. scene)
  assert.equal(0, run.status, run.stderr)
  local states, events = {}, {}
  for line, word in run.stdout:gmatch "((%a+)[^\n]*)" do
    if word == "state" then
      local state = {}
      for number in line:gmatch " (%S+)" do
        state[#state + 1] = tonumber(number)
      end
      states[#states + 1] = state
    elseif word == "begin" or word == "separate" then
      events[#events + 1] = line
    end
  end
  return states, events
end

local function plain_world(gravity)
  return carom.world { gravity = { 0, gravity }, continuous = false, slop = 0.1 }
end

local function add_ground(world)
  world:body { type = "static", position = { 0, -10 }, box = { 2000, 20 }, friction = 0.5, elasticity = 0.9 }
end

-- Returns the number of events, all of which matched.
local function assert_moves_as(scene, world, bodies)
  local states, events = reference(scene)
  assert.equal(STEPS * #bodies, #states)
  for step = 1, STEPS do
    world:step()
    for i, body in ipairs(bodies) do
      local x, y = body:position()
      local vx, vy = body:velocity()
      local expected = states[(step - 1) * #bodies + i]
      for column, value in ipairs { x, y, body:angle(), vx, vy, body:angular_velocity() } do
        local close = math.abs(value - expected[column]) <= TOLERANCE
        if not close then
          local message = "step %d, body %d: %s is %.17g, and %.17g in Chipmunk"
          error(message:format(step, i, COLUMNS[column], value, expected[column]))
        end
      end
    end
  end
  local logged = {}
  for i, event in ipairs(world:events()) do
    logged[i] = event.event .. " " .. event.step
  end
  assert.same(events, logged)
  return #events
end

local function ball(world, radius, position, velocity, spin, friction, elasticity)
  return world:body {
    circle = radius,
    position = position,
    velocity = velocity,
    angular_velocity = spin,
    friction = friction,
    elasticity = elasticity,
  }
end

describe("without sweeping, and with Chipmunk's slop,", function()
  it("a ball bounces as in plain Chipmunk", function()
    local world = plain_world(-900)
    add_ground(world)
    local bodies = { ball(world, 10, { 0, 100 }, { 30, 0 }, 2, 0.6, 0.8) }
    assert.is_true(assert_moves_as("bounce", world, bodies) > 6)
  end)

  for _, age in ipairs { "younger", "older" } do
    it(("a box %s than the ground slides to a halt as in plain Chipmunk"):format(age), function()
      local world = plain_world(-900)
      if age == "younger" then add_ground(world) end
      local box = world:body {
        position = { 0, 10.5 },
        velocity = { 300, 0 },
        box = { 20, 20 },
        friction = 0.4,
        elasticity = 0,
      }
      if age == "older" then add_ground(world) end
      assert.is_true(assert_moves_as("slide", world, { box }) > 0)
      assert.near(0, (box:velocity()), 1e-6)
    end)
  end

  it("two balls glance off each other as in plain Chipmunk", function()
    local world = plain_world(0)
    local first = ball(world, 10, { 0, 0 }, { 130, 0 }, 1, 0.5, 0.9)
    local second = ball(world, 15, { 100, 7 }, { -40, 0 }, 0, 0.7, 0.8)
    assert.equal(2, assert_moves_as("hit", world, { first, second }))
  end)

  local on_a, on_b = { 3, 1 }, { -2, 4 }
  for _, joint in ipairs {
    { type = "pivot", at = { 10, 5 } },
    { type = "pin", anchor_a = on_a, anchor_b = on_b },
    { type = "slide", anchor_a = on_a, anchor_b = on_b, min = 30, max = 60 },
    { type = "groove", groove = { { 20, 14 }, { 70, 14 } }, anchor_b = on_b },
    { type = "spring", anchor_a = on_a, anchor_b = on_b, length = 35, stiffness = 40, damping = 0.5 },
    { type = "rotary_spring", angle = 0.4, stiffness = 900, damping = 30 },
    { type = "rotary_limit", min = -0.3, max = 0.6 },
    { type = "ratchet", phase = 0.1, ratchet = 0.5 },
    { type = "gear", phase = 0.2, ratio = 2.5 },
    { type = "motor", rate = 3 },
  } do
    for _, mount in ipairs { "free", "fixed" } do
      it(("a %s joint on a %s body moves as in plain Chipmunk"):format(joint.type, mount), function()
        local world = plain_world(-100)
        joint.a = mount == "free" and ball(world, 20, { 0, 0 }, { -10, 20 }, 1)
          or world:body { type = "static" }
        joint.b = ball(world, 15, { 50, 10 }, { 25, -5 }, -2)
        joint.collide = false
        world:joint(joint)
        local bodies = mount == "free" and { joint.a, joint.b } or { joint.b }
        assert_moves_as(joint.type .. " " .. mount, world, bodies)
      end)
    end
  end
end)
