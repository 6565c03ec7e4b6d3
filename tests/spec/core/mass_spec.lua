local carom = require "carom"
local scene = require "support.scene"

describe("mass", function()
  local world
  before_each(function()
    world = carom.world {}
  end)

  it("is the body's own, else density times area, else 1", function()
    assert.equal(3, world:body({ box = { 4, 5 }, density = 2, mass = 3 }):mass())
    assert.near(40, world:body({ box = { 4, 5 }, density = 2 }):mass(), 1e-9)
    assert.near(9 * math.pi, world:body({ circle = 3, density = 1 }):mass(), 1e-9)
    assert.equal(1, world:body({ box = { 4, 5 } }):mass())
  end)

  it("follows shapes as they come, change and go, and never falls to 0", function()
    local body = world:body { box = { 2, 2 }, density = 1 }
    local second = body:shape { box = { 1, 2 }, density = 3 }
    assert.near(10, body:mass(), 1e-9)
    second:set_density(1)
    assert.near(6, body:mass(), 1e-9)
    body:shapes()[1]:destroy()
    assert.near(2, body:mass(), 1e-9)
    second:destroy()
    assert.equal(1, body:mass())
    body:apply_impulse(60, 0, 0, 1)
    world:step()
    assert.near(60, body:velocity(), 1e-9)
  end)

  it("counts a concave polygon's own area, not its hull's", function()
    local ell = { { 0, 0 }, { 4, 0 }, { 4, 1 }, { 1, 1 }, { 1, 4 }, { 0, 4 } }
    assert.near(7, world:body({ polygon = ell, density = 1 }):mass(), 1e-9)
  end)

  it("comes back after a time as kinematic or static", function()
    for _, type in ipairs { "kinematic", "static" } do
      local body = world:body { circle = 2, mass = 5 }
      body:set_type(type)
      world:step()
      body:set_type "dynamic"
      assert.same({ 5, 10 }, { body:mass(), body:moment() })
      body:apply_impulse(10, 0)
      assert.near(2, body:velocity(), 1e-9)
      body:destroy()
    end
  end)

  it("lets a body made kinematic or static fall once it is dynamic", function()
    world:set_gravity(0, -60)
    for _, type in ipairs { "kinematic", "static" } do
      local body = world:body { type = type, box = { 5, 5 } }
      body:set_type "dynamic"
      world:run(1)
      scene.near_vector({ 0, -60 }, { body:velocity() })
    end
  end)
end)

describe("moment and centre of gravity", function()
  local world
  before_each(function()
    world = carom.world {}
  end)

  it("come from the shape, scaled to the mass", function()
    assert.near(25, world:body({ circle = 5, mass = 2 }):moment(), 1e-9)
    local box = world:body { box = { 3, 4 }, mass = 12 }
    assert.near(25, box:moment(), 1e-9)
    box:set_mass(24)
    assert.near(50, box:moment(), 1e-9)
    assert.near(12, world:body({ segment = { { -6, 0 }, { 6, 0 } } }):moment(), 1e-9)
  end)

  it("leave sensors out, unless there is nothing else", function()
    local body = world:body { circle = 2 }
    body:shape { circle = 50, offset = { 100, 0 }, sensor = true }
    assert.near(2, body:moment(), 1e-9)
    body:shapes()[1]:destroy()
    assert.near(1250, body:moment(), 1e-6)
  end)

  it("make a body spin about its shapes' centre, not its origin", function()
    local body = world:body { circle = 1, offset = { 10, 0 }, angular_velocity = math.pi }
    world:run(1)
    scene.near_vector({ 20, 0 }, { body:position() }, 1e-6)
  end)

  it("do not make a body jump when a shape is added or removed", function()
    local body = world:body { position = { 5, 6 }, angle = 1, circle = 1 }
    local weight = body:shape { circle = 4, offset = { 30, 0 } }
    world:step()
    scene.near_vector({ 5, 6 }, { body:position() })
    weight:destroy()
    world:step()
    scene.near_vector({ 5, 6 }, { body:position() })
  end)

  it("leave the origin in place when the angle is set", function()
    local body = world:body { position = { 5, 6 }, circle = 1, offset = { 10, 0 } }
    body:set_angle(math.pi / 2)
    world:step()
    scene.near_vector({ 5, 6 }, { body:position() })
    assert.equal(1, #world:query_point(5, 16))
  end)

  it("are finite for a polygon with repeated and collinear points", function()
    local body = world:body {
      polygon = { { 0, 0 }, { 1, 0 }, { 3, 0 }, { 3, 0 }, { 3, 4 }, { 0, 4 }, { 0, 0 } },
      mass = 12,
    }
    assert.near(25, body:moment(), 1e-9)
  end)
end)
