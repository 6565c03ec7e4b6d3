local carom = require "carom"
local scene = require "support.scene"

local NAN, INF = 0 / 0, math.huge

--- Each case is the options and what the message must hold.
local function refuses_each(make, cases)
  for _, case in ipairs(cases) do
    it("refuses it, naming " .. table.concat(case, " and ", 2), function()
      scene.refuses(function()
        make(case[1])
      end, table.unpack(case, 2))
    end)
  end
end

describe("carom.world, given bad input,", function()
  refuses_each(carom.world, {
    { { gravty = { 0, 1 } }, "gravty", "gravity" },
    { { gravity = -900 }, "gravity", "-900" },
    { { gravity = { 0, NAN } }, "gravity", "nan" },
    { { hz = 0 }, "hz", "0" },
    { { hz = INF }, "hz", "inf" },
    { { iterations = 2.5 }, "iterations", "2.5" },
    { { iterations = 1e15 }, "iterations" },
    { { damping = -1 }, "damping", "-1" },
    { { slop = -1 }, "slop", "-1" },
    { { continuous = "no" }, "continuous" },
    { { rules = "box2" }, '"box2"', "box2d" },
    { "fast", "table" },
  })
end)

describe("world:body, given bad input,", function()
  refuses_each(function(options)
    local world = carom.world {}
    options.name = options.name or "crate"
    finally(function()
      assert.same({}, world:bodies())
    end)
    world:body(options)
  end, {
    { { mass = -1 }, 'body "crate": mass must be above 0, got -1' },
    { { mass = 0 }, "mass", "0" },
    { { mass = 1e-300 }, "mass", "1e-300" },
    { { mass = "2" }, "mass", '"2"' },
    { { moment = 0 }, "moment" },
    { { postion = { 0, 0 } }, "postion", "position" },
    { { circle = 1, restitution = 1 }, "restitution", "elasticity" },
    { { type = "statik" }, "statik", "static" },
    { { name = {} }, "name" },
    { { position = { 1 } }, '"crate"', "position" },
    { { position = { 1, 2, 3 } }, "position" },
    { { position = { NAN, 0 } }, "position", "nan" },
    { { position = { 1e10, 0 } }, "position", "1e" },
    { { velocity = { 0, -INF } }, "velocity", "-inf" },
    { { angle = NAN }, "angle" },
    { { gravity_scale = INF }, "gravity_scale" },
    { { ignore = 7 }, "ignore" },
    { { circle = -5 }, "circle", "-5" },
    { { circle = 1e10 }, "circle" },
    { { box = { 10, 0 } }, "box", "0" },
    { { circle = 1, box = { 1, 1 } }, "circle", "box" },
    { { friction = 1 }, "friction", "circle" },
    { { circle = 1, friction = -1 }, "friction", "-1" },
    { { circle = 1, elasticity = -1 }, "elasticity", "-1" },
    { { circle = 1, density = -1 }, "density", "-1" },
    { { box = { 1, 1 }, rounding = -1 }, "rounding", "-1" },
    { { circle = 1, sensor = 1 }, "sensor" },
    { { circle = 1, one_way = { 0, 0 } }, "one_way" },
    { { circle = 1, layer = "enemy" }, "layer", "enemy" },
    { { polygon = { { 0, 0 }, { 1, 0 } } }, "polygon", "three points" },
    { { polygon = { { 0, 0 }, { 1, 1 }, { 2, 2 } } }, "polygon", "area" },
    { { polygon = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 5 } } }, "polygon", "cross" },
    { { polygon = { 0, 0, 1, 0, 0, 1 } }, "polygon" },
    { { segment = { { 1, 1 }, { 1, 1 } } }, "segment" },
    { { segment = { { 0, 0 }, { 1, 1 }, { 2, 0 } } }, "segment", "two points" },
    { { chain = { { 0, 0 } } }, "chain" },
    { { { 0, 0 } }, "key" },
  })
end)

describe("world:joint, given bad input,", function()
  refuses_each(function(options)
    local world = scene.rest()
    world:body { name = "post", type = "static" }
    options.a, options.b = world:find(options.a or "ground"), world:find(options.b or "crate")
    world:joint(options)
  end, {
    { { type = "sprng" }, "sprng", "spring" },
    { {}, "type" },
    { { type = "pin", a = "crate" }, "same body" },
    { { type = "pin", rate = 1 }, "rate" },
    { { type = "pin", max_force = -1 }, "max_force", "-1" },
    { { type = "pin", anchor_a = { NAN, 0 } }, "anchor_a" },
    { { type = "slide", min = 5, max = 1 }, "min", "max" },
    { { type = "spring", stiffness = 1, damping = -1 }, "damping", "-1" },
    { { type = "gear", ratio = 0 }, "ratio" },
    { { type = "ratchet", ratchet = 0 }, "ratchet" },
    { { type = "groove", groove = { { 1, 1 }, { 1, 1 } } }, "groove" },
    { { type = "motor", rate = INF }, "rate" },
  })
end)

describe("a method, given bad input,", function()
  local world, crate
  before_each(function()
    world, crate = scene.rest()
  end)

  it("refuses a number that is not finite, names the body, and changes nothing", function()
    local digest = world:digest()
    for _, method in ipairs {
      "set_position",
      "set_velocity",
      "set_angle",
      "set_angular_velocity",
      "set_mass",
      "set_gravity_scale",
      "apply_force",
      "apply_impulse",
      "apply_torque",
    } do
      for _, bad in ipairs { NAN, -INF, 1e300, "far", {} } do
        scene.refuses(function()
          crate[method](crate, bad, 0)
        end, '"crate"')
      end
    end
    scene.refuses(function()
      crate:apply_impulse(1, 1, 5)
    end, '"crate"')
    scene.refuses(function()
      world:set_gravity(0, NAN)
    end, "gravity")
    assert.equal(digest, world:digest())
  end)

  it("refuses a query that is not finite", function()
    scene.refuses(function()
      world:raycast(0, 0, INF, 0)
    end, "inf")
    scene.refuses(function()
      world:query_point(NAN, 0)
    end, "nan")
    scene.refuses(function()
      world:query_circle(0, 0, -1)
    end, "-1")
  end)

  it("refuses a step count or a time that cannot be run", function()
    for _, bad in ipairs { -1, 1.5, NAN, INF, math.maxinteger } do
      scene.refuses(function()
        world:step(bad)
      end, "step")
    end
    for _, bad in ipairs { -1, NAN, INF } do
      scene.refuses(function()
        world:run(bad)
      end, "seconds")
    end
    assert.equal(0, world:steps())
  end)

  it("suggests a handler kind, and wants a function", function()
    scene.refuses(function()
      world:on("seperate", print)
    end, "seperate", "separate")
    scene.refuses(function()
      world:on("begin", "crate")
    end, "function")
    scene.refuses(function()
      world:on("step", "crate", print)
    end, "step", "selector")
  end)

  it("refuses an unknown key or kind in events", function()
    scene.refuses(function()
      world:events { from = 1 }
    end, "from_step")
    scene.refuses(function()
      world:events { event = "enter" }
    end, "begin")
  end)

  it("says what it wanted when called with a dot or on another type", function()
    scene.refuses(function()
      world.step(1)
    end, "world")
    scene.refuses(function()
      crate.position(world)
    end, "body")
  end)

  it("refuses a body of another world", function()
    local stranger = carom.world({}):body { name = "stranger" }
    scene.refuses(function()
      crate:set_ignore(stranger)
    end, "world")
    scene.refuses(function()
      world:joint { type = "pin", a = crate, b = stranger }
    end, "world")
  end)

  it("refuses a layer together with a filter", function()
    world = carom.world { filters = { rules = "chipmunk", layers = { hero = { category = 1 } } } }
    scene.refuses(function()
      world:body { circle = 1, layer = "hero", filter = { group = 1 } }
    end, "layer", "filter")
  end)
end)
