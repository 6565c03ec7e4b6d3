-- Casts that start on a surface. Each floor's top is y = 0 from x = -160 to 160, before it is turned.
local carom = require "carom"
local scene = require "support.scene"

local FLOORS = {
  ["one box"] = function(add, u)
    add { box = { 320 * u, 16 * u }, offset = { 0, -8 * u } }
  end,
  ["many boxes"] = function(add, u)
    for x = -152, 152, 16 do
      add { box = { 16 * u, 16 * u }, offset = { x * u, -8 * u } }
    end
  end,
  ["many segments"] = function(add, u)
    for x = -160, 144, 16 do
      add { segment = { { x * u, 0 }, { (x + 16) * u, 0 } } }
    end
  end,
  ["a concave polygon"] = function(add, u)
    local points = { { 160 * u, 0 }, { -160 * u, 0 } }
    for x = -160, 160, 16 do
      points[#points + 1] = { x * u, (x % 32 == 0 and -8 or -20) * u }
    end
    add { polygon = points }
  end,
  ["a chain with a pit"] = function(add, u)
    local points = { { -160, 0 }, { 48, 0 }, { 48, -20 }, { 80, -20 }, { 80, 0 }, { 160, 0 } }
    for _, p in ipairs(points) do
      p[1], p[2] = p[1] * u, p[2] * u
    end
    add { chain = points }
  end,
}

-- Each is 20 units high, so its slop is 0.2 of a unit, or 0.1 if that is less.
local function geometries(u)
  return {
    { circle = 10 * u },
    { box = { 20 * u, 20 * u } },
    { box = { 16 * u, 16 * u }, rounding = 2 * u },
    { segment = { { -9 * u, 0 }, { 9 * u, 0 } }, rounding = 10 * u },
  }
end

for name, build in pairs(FLOORS) do
  it("a body at rest on " .. name .. " hits it only by heading in", function()
    math.randomseed(1)
    for round = 1, 120 do
      local u, angle = round % 2 == 0 and 1 or 1 / 32, round % 3 == 0 and scene.between(0, 7) or 0
      local function turned(x, y)
        return u * (x * math.cos(angle) - y * math.sin(angle)),
          u * (x * math.sin(angle) + y * math.cos(angle))
      end
      local world <close> = carom.world {}
      build(function(options)
        options.name, options.type, options.angle = "floor", "static", angle
        world:body(options)
      end, u)
      local depth = math.min(0.2, 0.1 / u) * ({ 0, 1, math.random() })[math.random(3)]
      local x = ({ 0, 6, 6.001, scene.between(-16, 16) })[math.random(4)]
      local geometry = geometries(u)[math.random(4)]
      geometry.position, geometry.angle = { turned(x, 10 - depth) }, angle

      local function check(what)
        for _, move in ipairs { { 300, 0 }, { -300, 0 }, { 0.01, 0 }, { 0, 50 }, { 300, 0.02 }, { 0, 0 } } do
          assert.is_nil(world:shapecast(what, turned(move[1], move[2])))
        end
        local _, _, _, nx, ny, fraction = world:shapecast(what, turned(0, -0.01))
        assert.equal(0, fraction)
        scene.near_vector({ turned(0, 1 / u) }, { nx, ny })
      end
      check(geometry)
      if geometry.circle then
        local from, to = geometry.position, { turned(300, 10 - depth) }
        assert.is_nil(world:raycast(from[1], from[2], to[1], to[2], { radius = geometry.circle }))
      end
      check(world:body(geometry))
    end
  end)
end

describe("a cast along the floor", function()
  local world, crate

  before_each(function()
    world = carom.world { gravity = { 0, -900 } }
    world:tiles {
      size = 16,
      origin = { -64, -16 },
      rows = { "ssisisisssss" },
      legend = { s = { name = "stone", friction = 1 }, i = { name = "ice", friction = 0.1 } },
    }
    crate = world:body { position = { 0, 12 }, box = { 20, 20 } }
    world:run(1)
  end)

  it("passes over the tiles that a body has settled on, whichever are asked for", function()
    assert.truthy(crate:grounded())
    assert.is_nil(world:shapecast(crate, 200, 0))
    assert.is_nil(world:shapecast(crate, -200, 0, { only = "ice" }))
    assert.is_nil(world:shapecast(crate, 200, -1e-3))
  end)

  it("hits a step, however low", function()
    world:body { name = "step", type = "static", position = { 70, 0.005 }, box = { 20, 0.01 } }
    local shape, x, _, nx, ny = world:shapecast(crate, 100, 0)
    assert.equal("step", shape:body():name())
    scene.near_vector({ 60, -1 }, { x, nx }, 1e-3)
    assert.near(0, ny, 1e-3)
  end)

  it("hits the face of a ramp, not its buried foot", function()
    crate:set_position(0, 9.9)
    crate:set_angle(0)
    world:body { type = "static", polygon = { { 60, 0 }, { 100, 0 }, { 100, 30 } } }
    local _, x, y, nx, ny, fraction = world:shapecast(crate, 100, 0)
    scene.near_vector({ 60, 0 }, { x, y }, 1e-6)
    scene.near_vector({ -0.6, 0.8 }, { nx, ny })
    assert.near(0.5, fraction, 1e-6)
  end)

  it("leaves a corner by either of its sides, and hits the one that it heads into", function()
    crate:set_position(0, 9.95)
    crate:set_angle(0)
    world:body { name = "wall", type = "static", position = { 19.95, 50 }, box = { 20, 100 } }
    assert.is_nil(world:shapecast(crate, -50, 0))
    assert.is_nil(world:shapecast(crate, 0, 50))
    local shape, _, _, nx, _, fraction = world:shapecast(crate, 50, 0)
    assert.same({ "wall", -1, 0 }, { shape:body():name(), nx, fraction })
  end)

  it("hits at once from deeper than a body rests", function()
    crate:set_position(0, 9.7)
    assert.equal(0, (select(6, world:shapecast(crate, 100, 0))))
  end)
end)

describe("a ray that starts on an edge", function()
  local world

  before_each(function()
    world = carom.world {}
    world:body { type = "static", position = { 0, -5 }, box = { 20, 10 } }
    world:body { type = "static", position = { 20, -5 }, box = { 20, 10 } }
  end)

  it("hits only by heading in", function()
    assert.same({ 3, 0, 0, 1, 0 }, { select(2, world:raycast(3, 0, 8, -1)) })
    assert.is_nil(world:raycast(3, 0, 8, 1))
    assert.same({}, world:raycast_all(3, 0, 50, 0))
    assert.is_nil(world:raycast(-10, 0, -10, -20))
  end)

  it("differs from one that comes from outside, which hits what it grazes", function()
    assert.equal(2, #world:raycast_all(-20, 0, 50, 0))
  end)

  it("leaves a segment on either side, so that it can bounce", function()
    world:body { type = "static", segment = { { 0, 50 }, { 10, 60 } } }
    assert.is_nil(world:raycast(5, 55, 5, 90))
    assert.is_nil(world:raycast(5, 55, 5, 20))
  end)

  it("is inside, where the edge lies between two pieces of one shape", function()
    world = carom.world {}
    world:body { polygon = { { 0, 0 }, { 32, 0 }, { 32, 16 }, { 16, 16 }, { 16, 32 }, { 0, 32 } } }
    for _, ray in ipairs {
      { 8, 8, 4, 4 },
      { 8, 16, 4, 16 },
      { 16, 8, 16, 4 },
      { 8, 24, 4, 28 },
      { 24, 8, 28, 4 },
    } do
      assert.equal(0, (select(6, world:raycast(table.unpack(ray)))))
    end
  end)
end)
