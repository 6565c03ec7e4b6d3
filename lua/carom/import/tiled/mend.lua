--- Mends a polygon drawn by hand, whose outline overshoots a corner and so crosses itself in a small loop.

--- A loop is a slip of the hand if it has this few corners, is about this many pixels thick at most, and
--- holds less than this share of the polygon's area.
local MOST_CORNERS, MOST_THICKNESS, MOST_SHARE = 6, 1, 0.02

---@param points number[][]
---@return number area
---@return number perimeter
local function measure(points)
  local area, perimeter, a, origin = 0, 0, points[#points], points[1]
  for _, b in ipairs(points) do
    area = area + (a[1] - origin[1]) * (b[2] - origin[2]) - (a[2] - origin[2]) * (b[1] - origin[1])
    perimeter = perimeter + math.sqrt((b[1] - a[1]) ^ 2 + (b[2] - a[2]) ^ 2)
    a = b
  end
  return math.abs(area) / 2, perimeter
end

--- Where the edge from a to b meets that from c to d.
---@return number[]?
local function crossing(a, b, c, d)
  local ux, uy, vx, vy, wx, wy = b[1] - a[1], b[2] - a[2], d[1] - c[1], d[2] - c[2], c[1] - a[1], c[2] - a[2]
  local across = ux * vy - uy * vx
  local s, t = (wx * vy - wy * vx) / across, (wx * uy - wy * ux) / across
  if s >= 0 and s <= 1 and t >= 0 and t <= 1 then return { a[1] + s * ux, a[2] + s * uy } end
end

--- Cuts off the loop, if there is a small one, that the path would close by going on to `point`.
---@param path number[][]
---@param point number[]
---@param most_area number
local function cut_loop(path, point, most_area)
  local last = #path
  for first = last - 1, math.max(2, last - MOST_CORNERS + 1), -1 do
    local knot = crossing(path[first - 1], path[first], path[last], point)
    if knot then
      local area, perimeter = measure(table.move(path, first, last, 2, { knot }))
      if area < most_area and 2 * area <= MOST_THICKNESS * perimeter then
        table.move({ knot }, 1, last - first + 1, first, path)
        return
      end
    end
  end
end

--- Once round the outline, from halfway along its list. It misses a loop that holds the starting point.
---@param points number[][]
---@param most_area number
---@return number[][]
local function without_loops(points, most_area)
  local path, count = {}, #points
  for i = 0, count do
    local point = points[(count // 2 + i) % count + 1]
    cut_loop(path, point, most_area)
    path[#path + 1] = i < count and point or nil
  end
  return path
end

--- It turns one way throughout, and goes left and right only once.
---@param points number[][]
---@return boolean
local function is_convex(points)
  local a, b, left, right, reversals = points[#points - 1], points[#points], false, false, 0
  for _, c in ipairs(points) do
    local turn = (b[1] - a[1]) * (c[2] - b[2]) - (b[2] - a[2]) * (c[1] - b[1])
    left, right = left or turn > 0, right or turn < 0
    if (b[1] > a[1]) ~= (c[1] > b[1]) then reversals = reversals + 1 end
    a, b = b, c
  end
  return left ~= right and reversals <= 2
end

--- Returns the same list if there is nothing to mend.
---@param points number[][] In pixels.
---@return number[][]
return function(points)
  if #points < 4 or is_convex(points) then return points end
  local most_area = MOST_SHARE * measure(points)
  local mended = without_loops(without_loops(points, most_area), most_area)
  return #mended < #points and mended or points
end
