local carom = require "carom"
local scene = require "support.scene"

local world, wall

before_each(function()
  world = carom.world {}
  wall = world:body { name = "wall", type = "static", position = { 60, 0 }, box = { 20, 40 } }
end)

--- A cast's result, with its shape as the name of its body.
local function hit(shape, ...)
  return shape and { shape:body():name(), ... }
end

describe("shapecast", function()
  it("gives the middle of the stretch where two edges meet flat on", function()
    local box = { box = { 20, 20 }, position = { 0, 20 } }
    assert.same({ "wall", 50, 15, -1, 0, 0.4 }, hit(world:shapecast(box, 100, 0)))
    assert.is_nil(world:shapecast(box, 39, 0))
  end)

  it("turns a geometry by its angle, and thickens it by a radius", function()
    local diamond = { box = { 20, 20 }, angle = math.pi / 4 }
    assert.near((50 - 200 ^ 0.5) / 100, select(6, world:shapecast(diamond, 100, 0)), 1e-12)
    assert.near((47 - 200 ^ 0.5) / 100, select(6, world:shapecast(diamond, 100, 0, { radius = 3 })), 1e-12)
  end)

  it("meets a segment end on with a segment", function()
    world:body { name = "rail", type = "static", segment = { { 20, 50 }, { 40, 50 } } }
    assert.same(
      { "rail", 20, 50, -1, 0, 0.5 },
      hit(world:shapecast({ segment = { { 0, 50 }, { 10, 50 } } }, 20, 0))
    )
  end)

  it("casts a body's solid shapes, or one of them, and never hits that body", function()
    local cart = world:body { name = "cart" }
    local back = cart:shape { name = "back", circle = 5 }
    cart:shape { circle = 5, offset = { 20, 0 } }
    local aura = cart:shape { circle = 40, sensor = true }
    for what, fraction in pairs { [cart] = 0.25, cart = 0.25, [back] = 0.45, back = 0.45, [aura] = 0.1 } do
      assert.same({ "wall", 50, 0, -1, 0, fraction }, hit(world:shapecast(what, 100, 0, { sensors = true })))
    end
    assert.same({ 0, 0 }, { cart:position() })
    assert.is_nil(world:shapecast(world:body {}, 100, 0))
  end)

  it("hits at once from inside a shape, at a point of both", function()
    local found = hit(world:shapecast({ box = { 100, 2 }, position = { 60, 5 } }, 0, 100))
    assert.same({ "wall", 0, -1, 0 }, { found[1], found[4], found[5], found[6] })
    assert.near(60, found[2], 10)
    assert.near(5, found[3], 1)
  end)

  it("gives a tie to the oldest shape", function()
    world:body { name = "twin", position = { 60, 0 }, box = { 20, 40 } }
    assert.equal(wall, world:shapecast({ circle = 1 }, 100, 0):body())
    assert.equal(wall, world:nearest(0, 0):body())
  end)

  it("works in handlers, and no longer sees what they destroy", function()
    local ball, seen = world:body { circle = 5, position = { 40, 0 }, velocity = { 100, 0 } }, nil
    world:on("pre_solve", function()
      seen = { world:shapecast(ball, 10, 0):body() }
      wall:destroy()
      seen[2] = world:shapecast(ball, 10, 0) or world:query_shape(ball)[1] or world:distance(ball, "wall")
    end)
    world:step(10)
    assert.same({ wall }, seen)
  end)

  it("refuses what is not one live body or one geometry", function()
    local gone = world:body { circle = 1 }
    gone:destroy()
    world:body { name = "wall" }
    for _, case in ipairs {
      { nil, "got nil" },
      { 5, "got 5" },
      { {}, "circle, box" },
      { { circle = 1, box = { 1, 1 } }, "two shapes" },
      { { circle = -1 }, "circle", "-1" },
      { { circle = 1, friction = 1 }, "unknown key" },
      { { polygon = { { 0, 0 }, { 1, 1 }, { 1, 0 }, { 0, 1 } } }, "polygon: " },
      { gone, "destroyed" },
      { "wall", "several" },
      { "wlal", "wall" },
      { carom.world({}):body {}, "another world" },
    } do
      for _, method in ipairs { "shapecast", "query_shape" } do
        scene.refuses(function()
          world[method](world, case[1], table.unpack(method == "shapecast" and { 1, 0 } or {}))
        end, table.unpack(case, 2, 2 + (case[3] and 1 or 0)))
      end
    end
  end)
end)

describe("nearest", function()
  it("gives the shape, its nearest point and the distance, up to a radius", function()
    assert.same({ "wall", 50, 20, 5 }, hit(world:nearest(47, 24)))
    assert.same({ "wall", 50, 20, 5 }, hit(world:nearest(47, 24, { radius = 5 })))
    assert.is_nil(world:nearest(47, 24, { radius = 0 }))
    assert.is_nil(carom.world({}):nearest(0, 0))
  end)

  it("gives the point itself inside a shape", function()
    assert.same({ "wall", 55, 3, 0 }, hit(world:nearest(55, 3)))
  end)
end)

describe("distance", function()
  it("gives the gap and its two ends", function()
    world:body { name = "ball", circle = 5 }
    assert.same({ 45, 5, 0, 50, 0 }, { world:distance("ball", wall) })
    assert.same({ 45, 50, 0, 5, 0 }, { world:distance(wall, "ball") })
    assert.is_nil(world:distance("ball", wall, { radius = 44 }))
  end)

  it("counts sensors where asked to, or where a selector matches nothing else", function()
    local ball = world:body { circle = 5 }
    ball:shape { name = "aura", circle = 20, sensor = true }
    assert.equal(45, (world:distance(ball, wall)))
    assert.equal(30, (world:distance(ball, wall, { sensors = true })))
    assert.equal(30, (world:distance(wall, "aura")))
  end)

  it("measures between two shapes of a body, but not from a body to itself", function()
    local post = wall:shape { box = { 2, 2 }, offset = { 20, 0 } }
    assert.equal(9, (world:distance(wall:shapes()[1], post)))
    assert.is_nil(world:distance(wall, "*"))
  end)

  it("finds the closest two of a crowd, and of two crowds", function()
    for i = 1, 200 do
      world:body { name = "red", circle = 1, position = { -10 * i, i == 77 and 500 or 400 } }
      world:body { name = "blue", circle = 1, position = { -10 * i + (i == 9 and 3 or 0), 600 } }
    end
    assert.same({ 5, -81, 600, -86, 600 }, { world:distance("blue", "blue") })
    assert.same({ 98, -770, 501, -770, 599 }, { world:distance("red", "blue") })
  end)

  it("refuses a name that never existed", function()
    scene.refuses(function()
      world:distance(wall, "wal")
    end, "wall")
  end)
end)
