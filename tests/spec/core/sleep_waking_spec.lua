-- Each change is made to a scene that is fast asleep, and to its twin that never sleeps.
local twins = require "support.twins"

local FILTERS = {
  layers = { "ground", "prop", "ghost" },
  collide = { prop = { "ground", "prop" } },
}

local function add(world, things, name, options)
  options.name, options.layer, options.friction = name, options.layer or "prop", options.friction or 0.6
  things[name] = world:body(options)
  things[name .. "_shape"] = things[name]:shapes()[1]
end

-- Two crates on a floor, a rider on a lift, a block on a slope, a one-way ledge, hanging weights, and
-- things that are each held by one setting.
local function yard(world)
  local t = { world = world }
  local function fixed(name, options)
    options.type, options.layer = options.type or "static", options.layer or "ground"
    add(world, t, name, options)
  end
  fixed("floor", { position = { 0, -10 }, box = { 200, 20 } })
  add(world, t, "low", { position = { 0, 10 }, box = { 20, 20 } })
  add(world, t, "top", { position = { 0, 30 }, box = { 20, 20 } })
  fixed("lift", { type = "kinematic", position = { 300, -10 }, box = { 60, 20 } })
  add(world, t, "rider", { position = { 300, 10 }, box = { 20, 20 } })
  fixed("slope", { position = { 600, 0 }, angle = 0.2, segment = { { -90, 0 }, { 90, 0 } }, friction = 1 })
  local on_slope = { 600 - 10 * math.sin(0.2), 10 * math.cos(0.2) }
  add(world, t, "block", { position = on_slope, angle = 0.2, box = { 20, 20 } })
  fixed("ledge", { position = { 900, -2 }, box = { 60, 4 }, one_way = { 0, 1 } })
  add(world, t, "percher", { position = { 900, 10 }, box = { 20, 20 } })
  fixed("hook", { position = { 1200, 100 }, circle = 2 })
  add(world, t, "weight", { position = { 1200, 50 }, circle = 10 })
  t.rope = world:joint { type = "pin", a = t.hook, b = t.weight }
  fixed("crane", { type = "kinematic", position = { 1500, 100 }, circle = 2 })
  add(world, t, "load", { position = { 1500, 41 }, circle = 10, density = 0.01 / math.pi })
  t.spring =
    world:joint { type = "spring", a = t.crane, b = t.load, length = 50, stiffness = 100, damping = 9 }
  fixed("axle", { position = { 1800, 0 }, circle = 1, layer = "ghost" })
  add(world, t, "wheel", { position = { 1800, 0 }, circle = 10 })
  world:joint { type = "pivot", a = t.axle, b = t.wheel }
  t.motor = world:joint { type = "motor", a = t.axle, b = t.wheel, rate = 0 }
  fixed("ghost", { position = { 12, 30 }, box = { 10, 10 }, layer = "ghost" })
  fixed("zone", { position = { 0, 200 }, circle = 15, sensor = true })
  add(world, t, "floater", { position = { 2100, 0 }, circle = 10, gravity_scale = 0 })
  fixed("edge", { position = { 2400, -10 }, box = { 20, 20 } })
  add(world, t, "overhang", { position = { 2415, 10 }, box = { 20, 20 }, fixed_rotation = true })
  fixed("ramp", { position = { 2700, 0 }, angle = 0.1, segment = { { -90, 0 }, { 90, 0 } }, friction = 1 })
  local on_ramp = { 2700 - 10 * math.sin(0.1), 10 * math.cos(0.1) }
  add(world, t, "roller", { position = on_ramp, circle = 10, rolling_resistance = 0.3 })
  add(world, t, "held", { position = { 3000, 0 }, circle = 10, ground_friction = 2000 })
  fixed("spare", { position = { -12, 30 }, box = { 10, 10 }, enabled = false })
  fixed("post", { position = { 3300, 0 }, circle = 5 })
  add(world, t, "flap", { position = { 3320, 0 }, box = { 30.02, 4 } })
  t.hinge = world:joint { type = "pivot", a = t.post, b = t.flap, at = { 3300, 0 }, min = 0, collide = false }
  add(world, t, "hero", { position = { 70, 10 }, box = { 12, 20 }, character = true })
  return t
end
local SLEEPERS = 16

-- Each is the name of a thing in the yard, a method of it, and the arguments.
local CALLS = {
  { "top", "set_position", 50, 60 },
  { "low", "set_position", 50, 10 },
  { "top", "set_angle", 0.1 },
  { "low", "set_velocity", 100, 0 },
  { "top", "set_angular_velocity", 30 },
  { "top", "apply_impulse", 0, 200 },
  { "top", "apply_force", 9000, 0 },
  { "floater", "apply_impulse", 50, 0, 2100, 10 },
  { "top", "apply_torque", 200000 },
  { "top", "set_gravity_scale", -1 },
  { "floater", "set_gravity_scale", 1 },
  { "load", "set_mass", 3 },
  { "load_shape", "set_density", 0.01 },
  { "overhang", "set_fixed_rotation", false },
  { "top", "set_center_of_mass", 30, 0 },
  { "held", "set_ground_friction", 0 },
  { "roller_shape", "set_rolling_resistance", 0 },
  { "low_shape", "set_geometry", { box = { 20, 10 }, offset = { 0, -5 } } },
  { "floor_shape", "set_geometry", { box = { 200, 10 } } },
  { "low", "set_enabled", false },
  { "floor", "set_enabled", false },
  { "lift", "set_enabled", false },
  { "hook", "set_enabled", false },
  { "spare", "set_enabled", true },
  { "hinge", "set_min", -1 },
  { "hinge", "set_rate", 1 },
  { "hinge", "set_collide", true },
  { "spring", "set_frequency", 0.5 },
  { "hero", "walk", 60 },
  { "hero", "jump", 300 },
  { "low", "set_layer", "ghost" },
  { "low", "set_ignore", "floor" },
  { "floor", "set_ignore", "low" },
  { "low", "destroy" },
  { "low_shape", "destroy" },
  { "low_shape", "set_sensor", true },
  { "percher", "drop_through" },
  { "block_shape", "set_friction", 0 },
  { "slope_shape", "set_friction", 0 },
  { "floor_shape", "set_surface_velocity", 50, 0 },
  { "low_shape", "set_surface_velocity", 50, 0 },
  { "floor_shape", "set_sensor", true },
  { "floor_shape", "set_layer", "ghost" },
  { "floor_shape", "destroy" },
  { "ledge_shape", "set_one_way", 0, -1 },
  { "floor", "set_position", 0, -40 },
  { "floor", "set_position", 0, -8 },
  { "floor", "set_position", 500, -400 },
  { "floor", "set_angle", 0.01 },
  { "floor", "set_type", "dynamic" },
  { "floor", "destroy" },
  { "lift", "set_velocity", 0, 50 },
  { "lift", "set_velocity", 0, -500 },
  { "lift", "set_angular_velocity", 0.5 },
  { "lift", "set_position", 300, -50 },
  { "lift", "set_type", "dynamic" },
  { "lift", "destroy" },
  { "ghost", "set_layer", "ground" },
  { "zone", "set_position", 0, 30 },
  { "hook", "set_position", 1230, 100 },
  { "hook", "set_type", "dynamic" },
  { "hook", "destroy" },
  { "crane", "set_velocity", 50, 0 },
  { "crane", "set_position", 1500, 130 },
  { "rope", "set_length", 70 },
  { "rope", "set_max_force", 100 },
  { "rope", "set_break_force", 100 },
  { "rope", "destroy" },
  { "spring", "set_stiffness", 20 },
  { "motor", "set_rate", 2 },
  { "world", "set_gravity", 0, 900 },
  { "world", "apply_mod", { ignore = { prop = { "ground" } } } },
  { "world", "apply_mod", { collide = { prop = { "ghost" } } } },
  { "world", "body", { position = { -60, 30 }, velocity = { 400, 50 }, circle = 4, layer = "prop" } },
  {
    "world",
    "body",
    { position = { -90, 30 }, velocity = { 9000, 0 }, circle = 1, mass = 0.01, layer = "prop" },
  },
  { "world", "body", { type = "static", position = { -12, 30 }, box = { 10, 10 }, layer = "ground" } },
  { "world", "body", { type = "static", position = { 0, 30 }, circle = 5, sensor = true, layer = "ground" } },
  { "world", "joint", { type = "spring", a = "hook", b = "floater", length = 0, stiffness = 1 } },
  { "floor", "shape", { offset = { -12, 40 }, box = { 10, 10 }, layer = "ground" } },
  { "top", "shape", { offset = { 40, 30 }, box = { 30, 30 }, layer = "prop" } },
}

local function make(call, things)
  local arguments = { table.unpack(call, 3) }
  if call[2] == "set_ignore" then arguments[1] = things[arguments[1]] end
  things[call[1]][call[2]](things[call[1]], table.unpack(arguments))
end

-- Runs `fn` once, from a handler of a ball that hits a far wall in the middle of the second step from now.
local function from_handler(kind)
  return function(world, fn)
    world:body {
      name = "far wall",
      type = "static",
      position = { 0, -9000 },
      box = { 10, 900 },
      layer = "ground",
    }
    world:body {
      name = "far ball",
      position = { -19, -9000 },
      velocity = { 400, 0 },
      circle = 4,
      layer = "prop",
    }
    local handler
    handler = world:on(kind, "far ball", "far wall", function()
      handler:remove()
      fn()
    end)
  end
end

local MOMENTS = {
  ["between steps"] = function(_, fn)
    fn()
  end,
  ["from a timer"] = function(world, fn)
    world:after(0, fn)
  end,
  ["from accept"] = from_handler "accept",
  ["from pre_solve"] = from_handler "pre_solve",
  ["from begin"] = from_handler "begin",
  ["from post_solve"] = from_handler "post_solve",
  ["from a sleeper's own pre_solve"] = function(world, fn)
    local handler
    handler = world:on("pre_solve", "low", "top", function()
      handler:remove()
      fn()
    end)
  end,
}

-- The number of events, and roughly where each body is.
local function summary(world, bodies)
  local parts = { #world:events { a = bodies } }
  for _, body in ipairs(bodies) do
    local x, y = body:position()
    parts[#parts + 1] = ("%.0f %.0f %.2f"):format(x + 0.25, y + 0.25, body:angle() + 0.001)
  end
  return table.concat(parts, " ")
end

for moment, schedule in pairs(MOMENTS) do
  describe("a sleeper answers as one that is awake, " .. moment .. ", to", function()
    for index, call in ipairs(CALLS) do
      it(("%s:%s (%d)"):format(call[1], call[2], index), function()
        local both = twins(yard, { filters = FILTERS })
        both:settle(SLEEPERS)
        local awake, bodies = both.worlds[2], both.worlds[2]:bodies "prop"
        local before = summary(awake, bodies)
        both:each(function(world, things)
          schedule(world, function()
            make(call, things)
          end)
        end)
        both:agree(14)
        assert.are_not.equal(before, summary(awake, bodies), "the change has no effect")
      end)
    end
  end)
end

describe("a sleeper", function()
  it("follows a kinematic body that it is joined to, even if that was awake already", function()
    local both = twins(yard, { filters = FILTERS })
    both:each(function(world, things)
      world:on("step", function(step)
        things.crane:set_gravity_scale(step)
      end)
    end)
    both:settle(SLEEPERS - 1)
    both:each(function(_, things)
      things.crane:set_velocity(0, 100)
    end)
    both:agree(10)
  end)

  it("is not woken by a change elsewhere, or by one that changes nothing", function()
    local both = twins(yard, { filters = FILTERS })
    both:settle(SLEEPERS)
    local t = both.things[1]
    t.floater:set_velocity(1, 0)
    t.zone:set_position(0, 30)
    t.top:set_velocity(0, 0)
    t.top:set_position(t.top:position())
    t.top:apply_force(0, 0)
    t.world:set_gravity(0, -900)
    t.world:step()
    assert.equal(SLEEPERS - 1, both:sleeping())
  end)
end)
