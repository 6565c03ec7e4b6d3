--- Axis-aligned boxes. Nil is the empty box.

---@alias carom.report.Box number[] left, bottom, right, top

local box = {}

--- Widens a box, in place, to hold a point and a margin round it.
---@param into? carom.report.Box
---@param x number
---@param y number
---@param margin? number
---@return carom.report.Box
function box.add(into, x, y, margin)
  margin = margin or 0
  into = into or { x, y, x, y }
  into[1], into[2] = math.min(into[1], x - margin), math.min(into[2], y - margin)
  into[3], into[4] = math.max(into[3], x + margin), math.max(into[4], y + margin)
  return into
end

--- Widens a box, in place, to hold another.
---@param into? carom.report.Box
---@param other? carom.report.Box
---@return carom.report.Box?
function box.join(into, other)
  if not other then return into end
  return box.add(box.add(into, other[1], other[2]), other[3], other[4])
end

--- The box round x1, y1, x2, y2, ...
---@param points number[]
---@param margin? number
---@return carom.report.Box
function box.around(points, margin)
  local found
  for i = 1, #points, 2 do
    found = box.add(found, points[i], points[i + 1], margin)
  end
  return found
end

---@param a carom.report.Box
---@param b carom.report.Box
---@return carom.report.Box?
function box.overlap(a, b)
  local shared = { math.max(a[1], b[1]), math.max(a[2], b[2]), math.min(a[3], b[3]), math.min(a[4], b[4]) }
  return shared[1] <= shared[3] and shared[2] <= shared[4] and shared or nil
end

---@param outer carom.report.Box
---@param inner carom.report.Box
---@return boolean
function box.holds(outer, inner)
  return inner[1] >= outer[1] and inner[2] >= outer[2] and inner[3] <= outer[3] and inner[4] <= outer[4]
end

--- Its longer side.
---@param of carom.report.Box
---@return number
function box.size(of)
  return math.max(of[3] - of[1], of[4] - of[2])
end

--- The box round a box's corners, once each has been moved.
---@param of carom.report.Box
---@param place carom.report.Placing
---@return carom.report.Box
function box.placed(of, place)
  local found = box.add(nil, place(of[1], of[2]))
  box.add(found, place(of[3], of[2]))
  box.add(found, place(of[3], of[4]))
  return box.add(found, place(of[1], of[4]))
end

return box
