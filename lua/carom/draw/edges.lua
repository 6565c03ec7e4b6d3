--- The edges of outlines, as drawing needs them.
local box = require "carom.draw.box"

---@alias carom.draw.Edge number[] x1, y1, x2, y2, and the unit normal on its right, which is outwards.

local edges = {}

--- Edges count as on one line if their normals and offsets agree to this many parts in one.
local PRECISION = 1e6
local CHORD_TRIALS = 8

---@return carom.draw.Edge
local function new_edge(x1, y1, x2, y2)
  local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  return { x1, y1, x2, y2, (y2 - y1) / length, (x1 - x2) / length }
end

--- The edges round a path, anticlockwise. A path with no inside is walked there and back.
---@param path number[] x1, y1, x2, y2, ...
---@param solid boolean
---@return carom.draw.Edge[]
function edges.around(path, solid)
  local count, order, area = #path // 2, {}, 0
  for i = 1, count do
    local j = i % count + 1
    order[i], area = i, area + path[2 * i - 1] * path[2 * j] - path[2 * j - 1] * path[2 * i]
  end
  for i = solid and 0 or count - 1, 2, -1 do
    order[#order + 1] = i
  end
  local found = {}
  for k = 1, #order do
    local i, j = order[k], order[k % #order + 1]
    if solid and area < 0 then
      i, j = count + 1 - i, count + 1 - j
    end
    found[k] = new_edge(path[2 * i - 1], path[2 * i], path[2 * j - 1], path[2 * j])
  end
  return found
end

--- For each line that edges lie on, their ends as { distance along it, +1 for a start or -1, x, y }.
---@param all carom.draw.Edge[]
---@return number[][][]
local function ends_by_line(all)
  local lines, known = {}, {}
  for _, edge in ipairs(all) do
    local x1, y1, x2, y2, nx, ny = table.unpack(edge)
    if nx < 0 or nx == 0 and ny < 0 then
      nx, ny = -nx, -ny
    end
    local key = string.pack("nn", (ny * PRECISION + 0.5) // 1, ((x1 * nx + y1 * ny) * PRECISION + 0.5) // 1)
    if not known[key] then
      known[key] = {}
      lines[#lines + 1] = known[key]
    end
    table.insert(known[key], { y1 * nx - x1 * ny, 1, x1, y1 })
    table.insert(known[key], { y2 * nx - x2 * ny, -1, x2, y2 })
  end
  return lines
end

local function is_nearer(p, q)
  return p[1] < q[1]
end

--- The surface of pieces that fit together. Where two meet, their edges run opposite ways, and cancel.
---@param all carom.draw.Edge[]
---@return carom.draw.Edge[]
function edges.surface(all)
  local found = {}
  for _, ends in ipairs(ends_by_line(all)) do
    table.sort(ends, is_nearer)
    local way = 0
    for i = 1, #ends - 1 do
      local from, to = ends[i], ends[i + 1]
      way = way + from[2]
      if way ~= 0 and to[1] - from[1] > 1 / PRECISION then
        if way < 0 then
          from, to = to, from
        end
        found[#found + 1] = new_edge(from[3], from[4], to[3], to[4])
      end
    end
  end
  return found
end

--- Where a line enters and leaves a polygon, in order.
---@param all carom.draw.Edge[]
---@param axis 1|2 The coordinate that is the same all along the line.
---@param at number
---@return number[]
local function crossings(all, axis, at)
  local found, other = {}, 3 - axis
  for _, edge in ipairs(all) do
    if (edge[axis] <= at) ~= (edge[axis + 2] <= at) then
      local part = (at - edge[axis]) / (edge[axis + 2] - edge[axis])
      found[#found + 1] = edge[other] + part * (edge[other + 2] - edge[other])
    end
  end
  table.sort(found)
  return found
end

--- A box whose middle is inside a polygon, however concave: a wide chord, and the upright one that halves it.
---@param all carom.draw.Edge[]
---@param bounds carom.draw.Box
---@return carom.draw.Box
function edges.label_box(all, bounds)
  local left, right, level = 0.0, 0.0, 0.0
  for trial = 1, CHORD_TRIALS do
    local y = bounds[2] + (bounds[4] - bounds[2]) * (trial - 0.5) / CHORD_TRIALS
    local xs = crossings(all, 2, y)
    for i = 1, #xs, 2 do
      if xs[i + 1] - xs[i] > right - left then
        left, right, level = xs[i], xs[i + 1], y
      end
    end
  end
  local ys = crossings(all, 1, (left + right) / 2)
  for i = 1, #ys, 2 do
    if ys[i + 1] >= level then return box.around { left, ys[i], right, ys[i + 1] } end
  end
  return bounds
end

return edges
