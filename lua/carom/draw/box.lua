--- Axis-aligned boxes. Nil is the empty box.

---@alias carom.draw.Box number[] left, bottom, right, top

local box = {}

--- Widens a box, in place, to hold another.
---@param into? carom.draw.Box
---@param other? carom.draw.Box
---@return carom.draw.Box?
function box.join(into, other)
  if not other then return into end
  if not into then return box.around(other) end
  for low = 1, 2 do
    if other[low] < into[low] then into[low] = other[low] end
    if other[low + 2] > into[low + 2] then into[low + 2] = other[low + 2] end
  end
  return into
end

--- The box round x1, y1, x2, y2, ...
---@param points number[]
---@param margin? number
---@return carom.draw.Box
function box.around(points, margin)
  local left, bottom, right, top = points[1], points[2], points[1], points[2]
  for i = 3, #points, 2 do
    local x, y = points[i], points[i + 1]
    if x < left then left = x end
    if x > right then right = x end
    if y < bottom then bottom = y end
    if y > top then top = y end
  end
  margin = margin or 0
  return { left - margin, bottom - margin, right + margin, top + margin }
end

---@param a carom.draw.Box
---@param b carom.draw.Box
---@return boolean
function box.meets(a, b)
  return a[1] <= b[3] and b[1] <= a[3] and a[2] <= b[4] and b[2] <= a[4]
end

---@param a carom.draw.Box
---@param b carom.draw.Box
---@return carom.draw.Box?
function box.overlap(a, b)
  if not box.meets(a, b) then return nil end
  return { math.max(a[1], b[1]), math.max(a[2], b[2]), math.min(a[3], b[3]), math.min(a[4], b[4]) }
end

---@param outer carom.draw.Box
---@param inner carom.draw.Box
---@return boolean
function box.holds(outer, inner)
  return inner[1] >= outer[1] and inner[2] >= outer[2] and inner[3] <= outer[3] and inner[4] <= outer[4]
end

--- Its longer side.
---@param of carom.draw.Box
---@return number
function box.size(of)
  local width, height = of[3] - of[1], of[4] - of[2]
  return width > height and width or height
end

--- The box round a box's corners, once each has been moved.
---@param of carom.draw.Box
---@param place carom.draw.Placing
---@return carom.draw.Box
function box.placed(of, place)
  local x1, y1 = place(of[1], of[2])
  local x2, y2 = place(of[3], of[2])
  local x3, y3 = place(of[3], of[4])
  return box.around { x1, y1, x2, y2, x3, y3, place(of[1], of[4]) }
end

--- The same for a turn and a shift, which is much quicker.
---@param of carom.draw.Box
---@param pose { x: number, y: number, angle: number }
---@return carom.draw.Box
function box.posed(of, pose)
  local cos, sin = 1, 0
  if pose.angle ~= 0 then
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
  end
  local x, y, w, h = (of[1] + of[3]) / 2, (of[2] + of[4]) / 2, (of[3] - of[1]) / 2, (of[4] - of[2]) / 2
  x, y = pose.x + x * cos - y * sin, pose.y + x * sin + y * cos
  cos, sin = cos < 0 and -cos or cos, sin < 0 and -sin or sin
  w, h = w * cos + h * sin, w * sin + h * cos
  return { x - w, y - h, x + w, y + h }
end

return box
