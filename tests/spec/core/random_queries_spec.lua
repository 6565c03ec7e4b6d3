-- The reference knows each shape only as edges in world coordinates, a thickness, and whether it is filled.
local carom = require "carom"
local scene = require "support.scene"

local function distance_to_edge(p, a, b)
  local dx, dy = b[1] - a[1], b[2] - a[2]
  local length = dx * dx + dy * dy
  local t = length > 0 and math.max(0, math.min(1, ((p[1] - a[1]) * dx + (p[2] - a[2]) * dy) / length)) or 0
  return math.sqrt((a[1] + t * dx - p[1]) ^ 2 + (a[2] + t * dy - p[2]) ^ 2)
end

local function left_of(a, b, p)
  return (b[1] - a[1]) * (p[2] - a[2]) > (b[2] - a[2]) * (p[1] - a[1])
end

local function holds(figure, p)
  local inside = false
  for i = 2, figure.filled and #figure or 0 do
    local a, b = figure[i - 1], figure[i]
    if (a[2] > p[2]) ~= (b[2] > p[2]) and left_of(a, b, p) == (b[2] > a[2]) then inside = not inside end
  end
  return inside
end

local function overlap(one, other)
  if holds(one, other[1]) or holds(other, one[1]) then return true end
  for i = 2, #one do
    for j = 2, #other do
      local a, b, c, d = one[i - 1], one[i], other[j - 1], other[j]
      if left_of(a, b, c) ~= left_of(a, b, d) and left_of(c, d, a) ~= left_of(c, d, b) then return true end
      local gap = math.min(
        distance_to_edge(a, c, d),
        distance_to_edge(b, c, d),
        distance_to_edge(c, a, b),
        distance_to_edge(d, a, b)
      )
      if gap <= one.radius + other.radius then return true end
    end
  end
  return false
end

--- No shape reaches further than `reach` from its body's origin, which spares most of the work.
local function may_overlap(figure, probe)
  return #probe > 2 or distance_to_edge(figure.origin, probe[1], probe[2]) <= figure.reach + probe.radius
end

local function random_point(range)
  return { scene.between(-range, range), scene.between(-range, range) }
end

local function random_geometry(unit)
  local kind = ({ "circle", "polygon", "polygon", "segment", "chain" })[math.random(5)]
  local radius = (kind == "circle" or math.random(2) == 1) and scene.between(1, 8) * unit or 0
  if kind == "circle" then
    local centre = random_point(10 * unit)
    return { circle = radius, offset = centre }, { centre, centre, radius = radius }
  end
  local points, count = {}, kind == "segment" and 2 or math.random(4, 9)
  for i = 1, count do
    local angle, length = (i + scene.between(0, 0.5)) * 2 * math.pi / count, scene.between(5, 40) * unit
    points[i] = { length * math.cos(angle), length * math.sin(angle) }
  end
  local outline = table.move(points, 1, count, 1, { radius = radius, filled = kind == "polygon" })
  outline[count + 1] = outline.filled and points[1] or nil
  return { [kind] = points, rounding = radius }, outline
end

local function placed(shape, outline, reach)
  local x, y = shape:body():position()
  local cos, sin = math.cos(shape:body():angle()), math.sin(shape:body():angle())
  local figure =
    { radius = outline.radius, filled = outline.filled, shape = shape, origin = { x, y }, reach = reach }
  for i, p in ipairs(outline) do
    figure[i] = { x + p[1] * cos - p[2] * sin, y + p[1] * sin + p[2] * cos }
  end
  return figure
end

--- Shapes that have been added, stepped, moved and destroyed, so that no index is fresh.
local function random_scene(unit)
  local world, outlines, figures = carom.world {}, {}, {}
  for i = 1, 40 do
    local options, outline = random_geometry(unit)
    local type = ({ "static", "kinematic", "dynamic" })[math.random(3)]
    local velocity = type ~= "static" and random_point(100 * unit) or nil
    local body = world:body {
      type = type,
      position = random_point(150 * unit),
      angle = scene.between(0, 7),
      velocity = velocity,
    }
    options.filter = { group = 1 }
    outlines[i] = { body:shape(options), outline }
    if i % 8 == 0 then
      world:step(3)
      world:query_point(0, 0)
      local bodies = world:bodies()
      table.remove(bodies, math.random(#bodies)):destroy()
      bodies[math.random(#bodies)]:set_position(table.unpack(random_point(150 * unit)))
    end
  end
  for _, entry in ipairs(outlines) do
    if not entry[1]:destroyed() then figures[#figures + 1] = placed(entry[1], entry[2], 50 * unit) end
  end
  return world, figures
end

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
      local world, figures = random_scene(unit)
      local function overlapping(probe)
        local shapes = {}
        for _, figure in ipairs(figures) do
          if may_overlap(figure, probe) and overlap(figure, probe) then shapes[#shapes + 1] = figure.shape end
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
