local figures = require "support.figures"
local scene = require "support.scene"

local random_point = figures.random_point

local function ids(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do
    list[i] = shape:id()
  end
  return table.concat(list, " ")
end

describe("queries agree with brute force", function()
  local function on_random_scenes(check)
    local found = 0
    for seed = 1, 8 do
      math.randomseed(seed)
      local unit = seed % 2 == 0 and 1 or 1 / 32
      local world, placed = figures.random_scene(unit)
      local function overlapping(probe)
        local shapes = {}
        for _, figure in ipairs(placed) do
          if figures.overlap(figure, probe) then shapes[#shapes + 1] = figure.shape end
        end
        found = found + #shapes
        return ids(shapes)
      end
      for _ = 1, 25 do
        check(
          world,
          overlapping,
          random_point(150 * unit),
          random_point(150 * unit),
          scene.between(0, 20 * unit)
        )
      end
    end
    assert.is_true(found > 40)
  end

  it("for points and circles", function()
    on_random_scenes(function(world, overlapping, p, _, radius)
      assert.equal(overlapping { p, p, radius = 0 }, ids(world:query_point(p[1], p[2])))
      assert.equal(overlapping { p, p, radius = radius }, ids(world:query_circle(p[1], p[2], radius)))
    end)
  end)

  it("for boxes", function()
    on_random_scenes(function(world, overlapping, p, far)
      local q = { p[1] + far[1] / 4, p[2] + far[2] / 4 }
      local box = { p, { q[1], p[2] }, q, { p[1], q[2] }, p, radius = 0, filled = true }
      assert.equal(overlapping(box), ids(world:query_box(p[1], p[2], q[1], q[2])))
    end)
  end)

  it("for thin and thick rays, and for where each hit lies", function()
    on_random_scenes(function(world, overlapping, p, q, radius)
      local options = { radius = math.random(2) == 1 and radius or 0 }
      local hits = world:raycast_all(p[1], p[2], q[1], q[2], options)
      for _, probe in ipairs { hits[1] or { fraction = 1 }, hits[#hits] } do
        for _, t in ipairs { math.max(probe.fraction - 1e-6, 0), math.min(probe.fraction + 1e-6, 1), 1 } do
          local shapes = {}
          for _, hit in ipairs(hits) do
            if hit.fraction <= t then shapes[#shapes + 1] = hit.shape end
          end
          table.sort(shapes, function(a, b)
            return a:id() < b:id()
          end)
          local stop = { p[1] + t * (q[1] - p[1]), p[2] + t * (q[2] - p[2]) }
          assert.equal(overlapping { p, stop, radius = options.radius }, ids(shapes))
        end
      end
      assert.equal(hits[1] and hits[1].shape, (world:raycast(p[1], p[2], q[1], q[2], options)))
    end)
  end)
end)

describe("queries of shapes agree with brute force", function()
  --- `check` gets a geometry or one of the world's shapes in turn, with its figure and those of the others.
  local function on_random_probes(count, check)
    for seed = 1, 6 do
      math.randomseed(seed)
      local unit = seed % 2 == 0 and 1 or 1 / 32
      local world, placed = figures.random_scene(unit)
      for i = 1, count do
        local others, what, figure = table.move(placed, 1, #placed, 1, {}), figures.random_probe(unit)
        if i % 2 == 0 then
          figure = table.remove(others, math.random(#others))
          what = i % 4 == 0 and figure.shape or figure.shape:body()
        end
        check(world, what, figure, others, unit)
      end
    end
  end

  local function shapes_where(list, test)
    local shapes = {}
    for _, figure in ipairs(list) do
      if test(figure) then shapes[#shapes + 1] = figure.shape end
    end
    return shapes
  end

  local function least_gap(figure, list)
    local least, nearest = math.huge, nil
    for _, other in ipairs(list) do
      local gap = math.max(figures.gap(figure, other), 0)
      if gap < least then
        least, nearest = gap, other
      end
    end
    return least, nearest
  end

  local function assert_holds(figure, x, y, unit)
    assert.is_true(figures.gap(figure, figures.point(x, y)) < 1e-9 * unit)
  end

  it("for overlaps", function()
    local found = 0
    on_random_probes(16, function(world, what, figure, others)
      local shapes = shapes_where(others, function(other)
        return figures.sweeps(figure, { 0, 0 }, other)
      end)
      found = found + #shapes
      assert.equal(ids(shapes), ids(world:query_shape(what)))
    end)
    assert.is_true(found > 40)
  end)

  it("for casts: the first shape, when, where and from which side", function()
    local hits = 0
    on_random_probes(16, function(world, what, figure, others, unit)
      local move, clear = random_point(100 * unit), { ignore = world:query_shape(what) }
      local function met_by(t)
        return shapes_where(others, function(other)
          return figures.sweeps(figure, { t * move[1], t * move[2] }, other)
            and figures.gap(figure, other) > 0
        end)
      end
      local shape, x, y, nx, ny, fraction = world:shapecast(what, move[1], move[2], clear)
      assert.equal("", ids(met_by(shape and fraction - 1e-7 or 1)))
      if not shape then return end
      hits = hits + 1
      assert.equal(ids { shape }, ids(met_by(fraction + 1e-7)))
      assert_holds(figure, x - fraction * move[1], y - fraction * move[2], unit)
      assert.near(0, (least_gap(figures.point(x, y), others)), 1e-9 * unit)
      assert.near(1, nx * nx + ny * ny, 1e-12)
      for _, other in ipairs(others) do
        local outside = figures.point(x + 1e-5 * unit * nx, y + 1e-5 * unit * ny)
        if other.shape == shape then assert.near(1e-5 * unit, figures.gap(other, outside), 1e-9 * unit) end
      end
    end)
    assert.is_true(hits > 30)
  end)

  it("for the nearest shape to a point, among all or a few, and within a radius", function()
    on_random_probes(6, function(world, what, _, others, unit)
      local p, few = random_point(250 * unit), table.move(others, 1, 3, 1, {})
      local ignore = type(what) == "userdata" and what or nil
      local cases = { [others] = { ignore = ignore }, [few] = { only = shapes_where(few, next) } }
      for list, options in pairs(cases) do
        local gap, nearest = least_gap(figures.point(p[1], p[2]), list)
        local shape, x, y, distance = world:nearest(p[1], p[2], options)
        assert.equal(nearest.shape, shape)
        assert.near(gap, distance, 1e-9 * unit)
        assert.near(gap, math.sqrt((x - p[1]) ^ 2 + (y - p[2]) ^ 2), 1e-9 * unit)
        assert_holds(nearest, x, y, unit)
        options.radius = 20 * unit
        assert.equal(gap <= options.radius and shape or nil, (world:nearest(p[1], p[2], options)))
      end
    end)
  end)

  it("for distances to one shape, to a name and to everything, either way round", function()
    on_random_probes(8, function(world, what, figure, others, unit)
      if type(what) == "table" then return end
      local one, odd = others[math.random(#others)], {}
      for _, other in ipairs(others) do
        if other.shape:body():name() == "odd" then odd[#odd + 1] = other end
      end
      for selector, list in pairs { [one.shape] = { one }, odd = odd, ["*"] = others } do
        local gap, nearest = least_gap(figure, list)
        local distance, ax, ay, bx, by = world:distance(what, selector)
        assert.near(gap, distance, 1e-9 * unit)
        assert.near(gap, math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2), 1e-9 * unit)
        assert_holds(figure, ax, ay, unit)
        assert_holds(nearest, bx, by, unit)
        distance, bx, by, ax, ay = world:distance(selector, what)
        assert.near(gap, distance, 1e-9 * unit)
        assert_holds(figure, ax, ay, unit)
        assert_holds(nearest, bx, by, unit)
      end
    end)
  end)
end)
