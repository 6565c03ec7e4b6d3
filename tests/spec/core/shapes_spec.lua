local carom = require "carom"
local scene = require "support.scene"

describe("a shape", function()
  for kind, case in pairs {
    circle = { 3, { -3, -3, 3, 3 } },
    box = { { 4, 2 }, { -2, -1, 2, 1 } },
    polygon = { { { 0, 0 }, { x = 4, y = 0 }, { 0, 3 } }, { 0, 0, 4, 3 } },
    segment = { { { -1, 0 }, { 5, 2 } }, { -1, 0, 5, 2 } },
    chain = { { { 0, 0 }, { 2, 5 }, { 4, -1 } }, { 0, -1, 4, 5 } },
  } do
    it("that is a " .. kind .. " is placed by its offset and its body", function()
      local body = carom.world({}):body { position = { 100, 0 }, angle = math.pi / 2 }
      local left, bottom, right, top = body:shape({ [kind] = case[1], offset = { 10, 20 } }):bounds()
      local own = case[2]
      scene.near_vector({ 80 - own[4], 10 + own[1] }, { left, bottom })
      scene.near_vector({ 80 - own[2], 10 + own[3] }, { right, top })
    end)
  end

  it("is thickened all round by rounding", function()
    local world = carom.world {}
    local shape = world:body({}):shape { segment = { { 0, 0 }, { 10, 0 } }, rounding = 2 }
    assert.same({ -2, -2, 12, 2 }, { shape:bounds() })
    assert.equal(1, #world:query_point(11, 1))
    assert.equal(0, #world:query_point(11.9, 1.9))
  end)

  for key, values in pairs {
    density = { 2, 3 },
    friction = { 0.5, 2 },
    elasticity = { 0.25, 0 },
    sensor = { true, false },
  } do
    it("gets and sets its " .. key, function()
      local shape = carom.world({}):body({}):shape { circle = 1, [key] = values[1] }
      assert.equal(values[1], shape[key](shape))
      shape["set_" .. key](shape, values[2])
      assert.equal(values[2], shape[key](shape))
    end)
  end

  for _, key in ipairs { "surface_velocity", "one_way" } do
    it("gets and sets its " .. key, function()
      local shape = carom.world({}):body({}):shape { circle = 1, [key] = { 0, 1 } }
      assert.same({ 0, 1 }, { shape[key](shape) })
      shape["set_" .. key](shape, -1, 0)
      assert.same({ -1, 0 }, { shape[key](shape) })
    end)
  end

  it("changes only the filter fields given, alone or with its whole body", function()
    local body = carom.world({}):body { circle = 1, filter = { category = 2, mask = 5, group = 7 } }
    local first, second = body:shapes()[1], body:shape { circle = 2, filter = { category = 8, mask = 9 } }
    first:set_filter { mask = 1 }
    assert.same({ category = 2, mask = 1, group = 7 }, first:filter())
    body:set_filter { group = 3 }
    assert.same({ category = 2, mask = 1, group = 3 }, first:filter())
    assert.same({ category = 8, mask = 9, group = 3 }, second:filter())
  end)

  it("changes layer alone or with its whole body", function()
    local world = carom.world { filters = { layers = { "red", "blue", "green" } } }
    local body = world:body { circle = 1, layer = "red" }
    local first, second = body:shapes()[1], body:shape { circle = 2, layer = "red" }
    first:set_layer "blue"
    assert.same({ "blue", "red" }, { first:layer(), second:layer() })
    body:set_layer "green"
    assert.same({ "green", "green" }, { first:layer(), second:layer() })
  end)

  it("can be destroyed alone, which ends its contacts and leaves its body", function()
    local world, crate = scene.rest()
    world:step()
    crate:shapes()[1]:destroy()
    world:step(30)
    assert.same({ "1 begin ground crate", "1 separate ground crate destroyed" }, scene.log(world))
    assert.is_false(crate:destroyed())
    assert.is_true(select(2, crate:position()) < -50)
  end)

  it("never meets another of its own body", function()
    local world = carom.world {}
    world:body({ circle = 5 }):shape { circle = 5, sensor = true }
    world:step()
    assert.same({}, scene.log(world))
  end)
end)

describe("a pair's material", function()
  local function rebound(ball, wall)
    local world = carom.world {}
    world:body { type = "static", position = { 50, 0 }, box = { 10, 100 }, elasticity = wall }
    local body = world:body { circle = 10, velocity = { 100, 0 }, elasticity = ball }
    world:run(1)
    return -body:velocity() / 100
  end

  local function braking(box, floor)
    local world, crate, ground = scene.rest()
    crate:set_fixed_rotation(true)
    for shape, friction in pairs { [crate:shapes()[1]] = box, [ground:shapes()[1]] = floor } do
      shape:set_friction(friction)
    end
    crate:set_velocity(300, 0)
    world:step(10)
    return (300 - crate:velocity()) / 150
  end

  for name, measure in pairs { elasticity = rebound, friction = braking } do
    it("has the product of the two shapes' " .. name, function()
      assert.near(0.4, measure(0.5, 0.8), 1e-6)
      assert.near(0, measure(0, 0.8), 1e-6)
    end)

    it("has the " .. name .. " of the one shape that sets it, or else 0", function()
      assert.near(0.5, measure(0.5, nil), 1e-6)
      assert.near(0.8, measure(nil, 0.8), 1e-6)
      assert.near(0, measure(nil, nil), 1e-6)
    end)
  end

  it("carries a box along a surface velocity, whichever shape is older", function()
    for _, belt_first in ipairs { true, false } do
      local world = carom.world { gravity = { 0, -900 } }
      local belt = {
        type = "static",
        position = { 0, -10 },
        box = { 2000, 20 },
        friction = 1,
        surface_velocity = { 50, 0 },
      }
      local box = { name = "box", position = { 0, 10 }, box = { 20, 20 } }
      world:body(belt_first and belt or box)
      world:body(belt_first and box or belt)
      world:run(1)
      assert.near(50, world:find("box"):velocity(), 1e-3)
    end
  end)
end)

describe("a change of place", function()
  for _, type in ipairs { "static", "kinematic", "dynamic" } do
    it("of a " .. type .. " body is seen by the next query and the next step", function()
      local world = carom.world {}
      world:body { name = "a", box = { 10, 10 } }
      local b = world:body { name = "b", type = type, position = { 100, 0 }, box = { 10, 10 } }
      world:step()
      assert.equal(1, #world:query_point(100, 0))
      b:set_position(1, 0)
      assert.equal(0, #world:query_point(100, 0))
      assert.equal(b, world:query_point(5.5, 0)[1]:body())
      world:step()
      assert.same({ "2 begin a b" }, scene.log(world))
    end)

    it("by turning a " .. type .. " body is seen too", function()
      local world = carom.world {}
      world:body { name = "a", position = { 0, 40 }, circle = 5 }
      local bar = world:body { name = "bar", type = type, box = { 100, 2 } }
      world:step()
      bar:set_angle(math.pi / 2)
      assert.equal(1, #world:query_point(0, -40))
      world:step()
      assert.same({ "2 begin a bar" }, scene.log(world))
    end)
  end
end)

describe("shapes that Chipmunk alone gets wrong", function()
  it("part when two equal boxes or circles start in one place", function()
    for key, size in pairs { box = { 10, 10 }, circle = 5 } do
      local world = carom.world {}
      local a, b = world:body { [key] = size }, world:body { [key] = size }
      world:run(3)
      local ax, ay = a:position()
      local bx, by = b:position()
      assert.is_true(math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2) > 9.8, key)
      local normal = world:events({})[1].normal
      assert.near(1, normal[1] ^ 2 + normal[2] ^ 2, 1e-9)
    end
  end)

  it("rest a circle on a rounded polygon's true surface, whichever is older", function()
    for _, ball_first in ipairs { true, false } do
      local world = carom.world { gravity = { 0, -900 } }
      local slab =
        { type = "static", polygon = { { -50, -20 }, { 50, -20 }, { 50, 0 }, { -50, 0 } }, rounding = 3 }
      local ball = { name = "ball", position = { 0, 12 }, circle = 5 }
      world:body(ball_first and ball or slab)
      world:body(ball_first and slab or ball)
      world:run(2)
      assert.near(8, select(2, world:find("ball"):position()), 0.11)
      assert.near(3, world:events({})[1].point[2], 1.5)
      assert.equal(1, #world:events {})
    end
  end)

  it("stop a thin segment on another", function()
    for _, angle in ipairs { 0, 0.3, 1.2 } do
      local world = carom.world { gravity = { 0, -900 } }
      world:body { type = "static", segment = { { -500, 0 }, { 500, 0 } }, friction = 1 }
      local stick = world:body { position = { 0, 40 }, angle = angle, segment = { { -10, 0 }, { 10, 0 } } }
      world:run(4)
      assert.near(0, select(2, stick:position()), 0.5, "from angle " .. angle)
    end
  end)

  it("rest a box on a polygon of more than 255 corners, all round it", function()
    local corners = {}
    for i = 1, 600 do
      corners[i] = { 100 * math.cos(i * math.pi / 300), 100 * math.sin(i * math.pi / 300) }
    end
    for turn = 0, 3 do
      local world = carom.world { gravity = { 0, -900 } }
      world:body { type = "static", angle = turn * math.pi / 2, polygon = corners, friction = 1 }
      local box = world:body { position = { 0, 115 }, box = { 20, 20 }, fixed_rotation = true }
      world:run(1)
      scene.near_vector({ 0, 110 }, { box:position() }, 0.2)
    end
  end)
end)
