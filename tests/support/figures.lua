-- Brute-force geometry for the queries. A figure is a path in world coordinates, with a `radius`, and may be
-- `filled`.
local carom = require "carom"
local scene = require "support.scene"

local figures = {}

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

local function path_gap(one, other)
  if holds(one, other[1]) or holds(other, one[1]) then return 0 end
  local gap = math.huge
  for i = 2, #one do
    for j = 2, #other do
      local a, b, c, d = one[i - 1], one[i], other[j - 1], other[j]
      if left_of(a, b, c) ~= left_of(a, b, d) and left_of(c, d, a) ~= left_of(c, d, b) then return 0 end
      gap = math.min(
        gap,
        distance_to_edge(a, c, d),
        distance_to_edge(b, c, d),
        distance_to_edge(c, a, b),
        distance_to_edge(d, a, b)
      )
    end
  end
  return gap
end

--- At most 0 where they overlap.
function figures.gap(one, other)
  return path_gap(one, other) - one.radius - other.radius
end

--- No shape reaches further than `reach` from its body's origin, which spares most of the work.
function figures.overlap(figure, probe)
  local far = #probe == 2
    and distance_to_edge(figure.origin, probe[1], probe[2]) > figure.reach + probe.radius
  return not far and figures.gap(figure, probe) <= 0
end

--- Whether a placed figure touches another at any time while it goes by `move`.
function figures.sweeps(mover, move, other)
  local from = mover.origin
  if
    distance_to_edge(other.origin, from, { from[1] + move[1], from[2] + move[2] })
    > mover.reach + other.reach
  then
    return false
  end
  for i = 2, #mover do
    local a, b = mover[i - 1], mover[i]
    local c, d = { b[1] + move[1], b[2] + move[2] }, { a[1] + move[1], a[2] + move[2] }
    if figures.gap({ a, b, c, d, a, radius = mover.radius, filled = a ~= b }, other) <= 0 then return true end
  end
  return figures.gap(mover, other) <= 0
end

function figures.point(x, y)
  return { { x, y }, { x, y }, radius = 0 }
end

local function random_point(range)
  return { scene.between(-range, range), scene.between(-range, range) }
end
figures.random_point = random_point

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

local function placed(outline, x, y, angle, reach)
  local cos, sin = math.cos(angle), math.sin(angle)
  local figure = { radius = outline.radius, filled = outline.filled, origin = { x, y }, reach = reach }
  for i, p in ipairs(outline) do
    figure[i] = { x + p[1] * cos - p[2] * sin, y + p[1] * sin + p[2] * cos }
  end
  return figure
end
figures.placed = placed

--- A table for shapecast or query_shape, and its figure.
function figures.random_probe(unit)
  local probe, outline = random_geometry(unit)
  probe.position, probe.angle = random_point(200 * unit), scene.between(0, 7)
  return probe, placed(outline, probe.position[1], probe.position[2], probe.angle, 50 * unit)
end

--- Shapes that have been added, stepped, moved and destroyed, so that no index is fresh.
function figures.random_scene(unit)
  local world, outlines, live = carom.world {}, {}, {}
  for i = 1, 40 do
    local options, outline = random_geometry(unit)
    local type = ({ "static", "kinematic", "dynamic" })[math.random(3)]
    local velocity = type ~= "static" and random_point(100 * unit) or nil
    local body = world:body {
      name = i % 2 == 0 and "even" or "odd",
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
    local shape, body = entry[1], entry[1]:body()
    if not shape:destroyed() then
      local x, y = body:position()
      live[#live + 1] = placed(entry[2], x, y, body:angle(), 50 * unit)
      live[#live].shape = shape
    end
  end
  return world, live
end

return figures
