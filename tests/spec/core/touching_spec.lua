local carom = require "carom"
local scene = require "support.scene"

describe("body:contacts", function()
  it("describes each touch from the body's own side", function()
    local world, crate, ground = scene.rest()
    assert.same({}, crate:contacts())
    world:step()
    for body, other in pairs { [crate] = ground, [ground] = crate } do
      local touches = body:contacts()
      assert.equal(1, #touches)
      assert.equal(other, touches[1].body)
      assert.equal(other:shapes()[1], touches[1].shape)
      assert.equal(body:shapes()[1], touches[1].own_shape)
      assert.is_true(touches[1].solid)
      scene.near_vector({ 0, body == crate and -1 or 1 }, touches[1].normal)
      assert.near(0, touches[1].point[2], 0.1)
    end
  end)

  it("lists sensors as not solid, and narrows by a selector", function()
    local world, crate = scene.rest()
    world:body { name = "zone", type = "static", position = { 12, 15 }, circle = 4, sensor = true }
    world:step()
    assert.equal(2, #crate:contacts())
    local touches = crate:contacts "zone"
    assert.same({ 1, false }, { #touches, touches[1].solid })
  end)

  it("has the normal of now, not of the first touch", function()
    local world = carom.world {}
    world:body { type = "static", circle = 10, sensor = true }
    local ball = world:body { position = { 12, 0 }, circle = 5 }
    world:step()
    ball:set_position(0, 12)
    world:step()
    scene.near_vector({ 0, -1 }, ball:contacts()[1].normal)
  end)
end)

describe("body:grounded", function()
  local function on_slope(degrees)
    local world = carom.world { gravity = { 0, -900 } }
    local angle = math.rad(degrees)
    local slope = world:body { type = "static", angle = angle, box = { 1000, 20 } }
    local ball = world:body { position = { -14.95 * math.sin(angle), 14.95 * math.cos(angle) }, circle = 5 }
    world:step(3)
    return ball, slope
  end

  it("returns what holds the body up, on slopes up to 45 degrees", function()
    for _, degrees in ipairs { 0, 44, -44 } do
      local ball, slope = on_slope(degrees)
      assert.equal(slope, ball:grounded())
    end
    assert.is_nil(on_slope(46):grounded())
    assert.is_nil(on_slope(-90):grounded())
  end)

  it("takes another limit, in radians", function()
    assert.is_nil(on_slope(30):grounded(math.rad(20)))
    assert.is_truthy(on_slope(60):grounded(math.rad(70)))
  end)

  it("follows the direction of gravity", function()
    local world, ball, wall = scene.throw { gravity = { 900, 0 } }
    world:run(1)
    assert.equal(wall, ball:grounded())
    world:set_gravity(-900, 0)
    assert.is_nil(ball:grounded())
  end)

  it("is nil in the air, in a sensor, and for what is only stood on", function()
    local world = carom.world { gravity = { 0, -900 } }
    local lower = world:body { box = { 20, 20 }, gravity_scale = 0.5 }
    local upper = world:body { position = { 0, 19.95 }, box = { 20, 20 } }
    world:body { type = "static", position = { 0, -19 }, box = { 100, 20 }, sensor = true }
    world:step(2)
    assert.is_nil(lower:grounded())
    assert.equal(lower, upper:grounded())
  end)
end)
