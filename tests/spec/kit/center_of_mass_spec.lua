local carom = require "carom"
local scene = require "support.scene"

describe("a body's centre of mass", function()
  it("is by default the shapes' for a dynamic body, and the origin for any other", function()
    local body = carom.world():body { box = { 2, 2 }, offset = { 4, 0 } }
    body:shape { box = { 6, 2 }, offset = { 0, 8 } }
    scene.near_vector({ 1, 6 }, { body:center_of_mass() })
    body:set_type "kinematic"
    assert.same({ 0, 0 }, { body:center_of_mass() })
  end)

  it("can be given and taken back, which moves nothing, and the moment is about it", function()
    local body = carom.world():body { position = { 5, 6 }, angle = 1, circle = 2, mass = 3 }
    body:set_center_of_mass(0, -4)
    assert.same({ 5, 6 }, { body:position() })
    assert.near(3 * (2 + 16), body:moment(), 1e-9)
    body:set_center_of_mass()
    assert.same({ 0, 0 }, { body:center_of_mass() })
    assert.near(6, body:moment(), 1e-9)
  end)

  it("is what a dynamic or kinematic body turns about", function()
    for _, type in ipairs { "dynamic", "kinematic" } do
      local world = carom.world()
      local body =
        world:body { type = type, circle = 2, center_of_mass = { 10, 0 }, angular_velocity = math.pi }
      world:run(0.5)
      scene.near_vector({ 10, -10 }, { body:position() })
    end
  end)

  it("tips a crate over when it lies beyond the edge, even if set in mid-step", function()
    for x, tips in pairs { [9] = false, [12] = true } do
      local world, crate = scene.rest()
      world:on("accept", function()
        crate:set_center_of_mass(x, 0)
        assert.same({ x, 0 }, { crate:center_of_mass() })
      end)
      world:run(1)
      assert.same({ x, 0 }, { crate:center_of_mass() })
      assert.equal(tips, crate:angle() < -0.5)
    end
  end)
end)

describe("a point of a body", function()
  local body = carom.world():body {
    position = { 10, 20 },
    angle = math.pi / 2,
    velocity = { 1, 2 },
    angular_velocity = 3,
    circle = 1,
    offset = { 2, 0 },
  }

  it("goes to the world's coordinates and back", function()
    scene.near_vector({ 6, 23 }, { body:to_world(3, 4) })
    scene.near_vector({ 3, 4 }, { body:to_local(6, 23) })
  end)

  it("moves with the centre of mass, and round it", function()
    scene.near_vector({ 1, 2 }, { body:velocity_at(10, 22) })
    scene.near_vector({ 1, 17 }, { body:velocity_at(15, 22) })
  end)

  it("must be two numbers", function()
    scene.refuses(function()
      body:to_local(1)
    end, "the point")
  end)
end)
