local carom = require "carom"
local scene = require "support.scene"

describe("a body", function()
  local world
  before_each(function()
    world = carom.world {}
  end)

  it("is dynamic, still, at the origin and of mass 1 by default", function()
    local body = world:body {}
    assert.equal("dynamic", body:type())
    assert.same({ 0, 0 }, { body:position() })
    assert.same({ 0, 0 }, { body:velocity() })
    assert.same({ 1, 1, false }, { body:mass(), body:gravity_scale(), body:fixed_rotation() })
    assert.is_nil(body:name())
    assert.equal(world, body:world())
  end)

  for key, values in pairs {
    type = { "kinematic", "static" },
    angle = { 0.5, -7 },
    angular_velocity = { 2, -3 },
    mass = { 2, 0.125 },
    moment = { 30, 4 },
    fixed_rotation = { true, false },
    gravity_scale = { 0, -2 },
    data = { {}, false },
  } do
    it("gets and sets its " .. key, function()
      local body = world:body { circle = 5, [key] = values[1] }
      assert.equal(values[1], body[key](body))
      body["set_" .. key](body, values[2])
      assert.equal(values[2], body[key](body))
    end)
  end

  for _, key in ipairs { "position", "velocity" } do
    it("takes its " .. key .. " as a list or as x and y, and sets it by plain numbers", function()
      for _, vector in ipairs { { 1, 2 }, { x = 1, y = 2 } } do
        local body = world:body { [key] = vector }
        assert.same({ 1, 2 }, { body[key](body) })
        body["set_" .. key](body, -3, 4)
        assert.same({ -3, 4 }, { body[key](body) })
      end
    end)
  end

  it("may have no shape, and still moves", function()
    local body = world:body { velocity = { 60, 0 }, angular_velocity = 1 }
    world:run(1)
    assert.same({}, body:shapes())
    scene.near_vector({ 60, 0 }, { body:position() })
    assert.near(1, body:angle(), 1e-9)
  end)

  it("may hold the keys of its first shape", function()
    local body = world:body { name = "ball", circle = 5, friction = 0.5, sensor = true }
    local second = body:shape { box = { 1, 1 } }
    local shapes = body:shapes()
    assert.same({ 2, 0.5, true }, { #shapes, shapes[1]:friction(), shapes[1]:sensor() })
    assert.equal(second, shapes[2])
    assert.equal(body, shapes[1]:body())
  end)

  it("never has the id of an earlier one", function()
    world:body({}):destroy()
    world:step()
    assert.equal(2, world:body({}):id())
  end)

  it("feels gravity by its scale, and only when dynamic", function()
    world:set_gravity(0, -60)
    for expected, options in pairs {
      [-30] = { gravity_scale = 0.5 },
      [60] = { gravity_scale = -1 },
      [0] = { type = "kinematic" },
    } do
      local body = world:body(options)
      world:run(1)
      scene.near_vector({ 0, expected }, { body:velocity() })
    end
  end)

  it("does not turn while its rotation is fixed", function()
    local body = world:body { box = { 10, 10 }, fixed_rotation = true }
    body:apply_impulse(5, 0, 0, 5)
    body:apply_torque(100)
    world:step(10)
    assert.equal(0, body:angle())
    body:set_fixed_rotation(false)
    body:apply_impulse(5, 0, 0, 50)
    assert.is_true(body:angular_velocity() < 0)
  end)

  it("pushes dynamic bodies and is not pushed back when kinematic", function()
    local pusher = world:body { type = "kinematic", box = { 10, 10 }, velocity = { 60, 0 } }
    local box = world:body { position = { 20, 0 }, box = { 10, 10 }, mass = 1000 }
    world:run(1)
    scene.near_vector({ 60, 0 }, { pusher:position() })
    assert.near(70, box:position(), 0.2)
  end)
end)

describe("forces and impulses", function()
  local world, body
  before_each(function()
    world = carom.world {}
    body = world:body { position = { 100, 0 }, angle = 1, circle = 5, mass = 2, moment = 10 }
  end)

  it("show an impulse in the getters at once, with its point in world coordinates", function()
    body:apply_impulse(4, 0)
    assert.same({ 2, 0, 0 }, { body:velocity(), select(2, body:velocity()), body:angular_velocity() })
    body:apply_impulse(0, 10, 103, 0)
    scene.near_vector({ 2, 5 }, { body:velocity() })
    assert.near(3, body:angular_velocity(), 1e-9)
  end)

  it("add up and last one step", function()
    body:apply_force(60, 0)
    body:apply_force(60, 0)
    body:apply_force(0, 120, 105, 0)
    body:apply_torque(1200)
    world:step(5)
    scene.near_vector({ 1, 1 }, { body:velocity() })
    assert.near(3, body:angular_velocity(), 1e-9)
  end)

  it("act in the coming step when a step handler applies them", function()
    world:on("step", function()
      body:apply_force(120, 0)
    end)
    world:step(3)
    assert.near(3, body:velocity(), 1e-9)
  end)
end)

describe("ignore", function()
  it("keeps a body from meeting one body or a list, whichever of the two names the other", function()
    local world = carom.world {}
    local a, b =
      world:body { name = "a", circle = 5 }, world:body { name = "b", position = { 12, 0 }, circle = 5 }
    local shot = world:body { name = "shot", position = { 6, 0 }, circle = 5, ignore = { a, b } }
    assert.same({ "a", "b" }, scene.names(shot:ignore()))
    world:step()
    assert.same({}, scene.log(world))
    shot:set_ignore(b)
    world:step()
    a:set_ignore(shot)
    world:step()
    assert.same({ "2 begin a shot", "3 separate a shot filtered" }, scene.log(world))
  end)

  it("does not pass to a body made after the ignored one has gone", function()
    local world = carom.world {}
    local owner = world:body { circle = 5 }
    world:body { name = "shot", circle = 1, ignore = owner }
    owner:destroy()
    world:step()
    world:body { name = "heir", circle = 5 }
    world:step()
    assert.same({ "2 begin shot heir" }, scene.log(world))
  end)
end)

describe("a destroyed body", function()
  local world, crate, shape
  before_each(function()
    world, crate = scene.rest()
    shape = crate:shapes()[1]
    crate:set_data "loot"
    crate:set_velocity(3, 0)
    world:step()
  end)

  it("takes its shapes with it, and a second destroy does nothing", function()
    crate:destroy()
    crate:destroy()
    shape:destroy()
    assert.same({ true, true }, { crate:destroyed(), shape:destroyed() })
    assert.same({ "1 begin ground crate", "1 separate ground crate destroyed" }, scene.log(world))
    assert.same({}, world:query_point(0, 15))
  end)

  it("keeps its getters' last values, however the world goes on", function()
    local function read()
      return {
        { crate:position() },
        { crate:velocity() },
        { shape:bounds() },
        crate:name(),
        crate:id(),
        crate:mass(),
        crate:moment(),
        crate:type(),
        crate:data(),
        shape:id(),
        shape:filter(),
      }
    end
    local before = read()
    crate:destroy()
    for _ = 1, 3 do
      world:body { position = { 50, 50 }, circle = 3, mass = 9 }
      world:step()
      collectgarbage()
    end
    assert.same(before, read())
    assert.equal(crate, shape:body())
    assert.same({}, crate:contacts())
    assert.is_nil(crate:grounded())
  end)

  it("refuses every change by name", function()
    crate:destroy()
    for method, arguments in pairs {
      set_position = { 1, 2 },
      set_velocity = { 1, 2 },
      set_angle = { 1 },
      set_angular_velocity = { 1 },
      set_mass = { 1 },
      set_moment = { 1 },
      set_type = { "static" },
      set_fixed_rotation = { true },
      set_gravity_scale = { 1 },
      set_data = { 1 },
      set_ignore = { {} },
      set_filter = { { group = 1 } },
      apply_force = { 1, 2 },
      apply_impulse = { 1, 2 },
      apply_torque = { 1 },
      shape = { { circle = 1 } },
      drop_through = {},
    } do
      scene.refuses(function()
        crate[method](crate, table.unpack(arguments))
      end, '"crate"', "destroyed")
    end
    scene.refuses(function()
      shape:set_friction(1)
    end, "crate", "destroyed")
    scene.refuses(function()
      world:joint { type = "pin", a = crate, b = world:find "ground" }
    end, '"crate"', "destroyed")
  end)
end)
