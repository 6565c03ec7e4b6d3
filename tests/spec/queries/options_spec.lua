local carom = require "carom"
local scene = require "support.scene"

local function owners(shapes)
  local names = {}
  for i, shape in ipairs(shapes) do
    names[i] = (shape.shape or shape):body():name()
  end
  return names
end

describe("queries", function()
  local world

  before_each(function()
    world = carom.world {}
    for _, entry in ipairs { { "far", 90 }, { "zone", 30, true }, { "near", 60 } } do
      world:body {
        name = entry[1],
        position = { entry[2], 0 },
        box = { 10, 10 },
        sensor = entry[3],
        filter = { category = entry[2] },
      }
    end
  end)

  it("give a ray's first hit as shape, point, normal and fraction", function()
    local shape, x, y, nx, ny, fraction = world:raycast(0, 2, 110, 2)
    assert.equal("near", shape:body():name())
    assert.same({ 55, 2, -1, 0, 0.5 }, { x, y, nx, ny, fraction })
    assert.is_nil(world:raycast(0, 2, 54, 2))
  end)

  it("list a ray's hits nearest first, and other results oldest first", function()
    local hits = world:raycast_all(0, 2, 110, 2)
    assert.same({ "near", "far" }, owners(hits))
    hits[1].shape = nil
    assert.same({ x = 55, y = 2, nx = -1, ny = 0, fraction = 0.5 }, hits[1])
    assert.same({ "far", "near" }, owners(world:query_box(100, 10, 0, -10)))
    assert.same({ "far", "near" }, owners(world:query_circle(0, 0, 100)))
  end)

  it("hit at fraction 0, at its start, for a ray that starts inside a shape", function()
    for _, length in ipairs { 0, 1, 100 } do
      local shape, x, y, nx, ny, fraction = world:raycast(61, 1, 61 + length, 1)
      assert.same({ "near", 61, 1, 0 }, { shape:body():name(), x, y, fraction })
      assert.is_true(nx == nx and ny == ny)
    end
  end)

  it("find what only a thick ray's edge touches", function()
    assert.is_nil(world:raycast(0, 8, 110, 8, { radius = 2.9 }))
    assert.same({ "near", "far" }, owners(world:raycast_all(0, 8, 110, 8, { radius = 3.1 })))
  end)

  it("count a point on an edge or a corner as inside", function()
    assert.same({ "near" }, owners(world:query_point(55, 0)))
    assert.same({ "near" }, owners(world:query_point(65, 5)))
  end)

  it("test a box against the shape, not its bounds", function()
    world:body { position = { 0, 100 }, circle = 10 }
    assert.equal(0, #world:query_box(8, 108, 20, 120))
    assert.equal(1, #world:query_box(7, 107, 20, 120))
  end)

  for name, query in pairs {
    raycast_all = function(options)
      return world:raycast_all(110, 0, 0, 0, options)
    end,
    query_box = function(options)
      return world:query_box(0, -1, 110, 1, options)
    end,
    query_circle = function(options)
      return world:query_circle(60, 0, 50, options)
    end,
    query_shape = function(options)
      return world:query_shape({ box = { 110, 2 }, position = { 55, 0 } }, options)
    end,
    shapecast = function(options)
      local found = {}
      for x = 30, 90, 30 do
        found[#found + 1] = world:shapecast({ box = { 2, 2 }, position = { x, 20 } }, 0, -20, options)
      end
      return found
    end,
    nearest = function(options)
      local found, near = {}, { radius = 16 }
      for key, value in pairs(options or {}) do
        near[key] = value
      end
      for x = 30, 90, 30 do
        found[#found + 1] = world:nearest(x, 20, near)
      end
      return found
    end,
    distance = function(options)
      local found = {}
      for x = 30, 90, 30 do
        local dot = world:body { position = { x, 10 }, circle = 1 }
        local gap, _, _, bx, by = world:distance(dot, "*", options)
        found[#found + 1] = gap == 4 and world:query_point(bx, by, { sensors = true })[1] or nil
        dot:destroy()
      end
      return found
    end,
    raycast = function(options)
      local found = {}
      for x = 30, 90, 30 do
        found[#found + 1] = world:raycast(x, 20, x, 0, options)
      end
      return found
    end,
    query_point = function(options)
      local found = {}
      for x = 30, 90, 30 do
        found[#found + 1] = world:query_point(x, 0, options)[1]
      end
      return found
    end,
  } do
    it("take the one set of options in " .. name, function()
      local function found(options)
        local names = owners(query(options))
        table.sort(names)
        return table.concat(names, " ")
      end
      assert.equal("far near", found())
      assert.equal("far near zone", found { sensors = true })
      assert.equal("far", found { only = { "far", "zone" } })
      assert.equal("far zone", found { ignore = world:find "near", sensors = true })
      assert.equal("near", found { as = { mask = 32 } })
      scene.refuses(function()
        query { sensor = true }
      end, "sensors")
    end)
  end

  it("apply a layer's verdicts with as", function()
    world = carom.world {
      filters = {
        layers = { "shot", "wall", "glass", "air" },
        collide = { shot = { "wall" } },
        sense = { shot = { "glass" } },
      },
    }
    for _, layer in ipairs { "wall", "glass", "air" } do
      world:body { name = layer, type = "static", circle = 5, layer = layer }
    end
    assert.same({ "wall", "glass" }, owners(world:query_point(0, 0, { as = "shot" })))
    scene.refuses(function()
      world:query_point(0, 0, { as = "shto" })
    end, "shot")
  end)
end)
