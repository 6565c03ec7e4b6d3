--- How a shape's outline is drawn, as paths that serve both the picture and the replay page.
local box = require "carom.draw.box"
local edges = require "carom.draw.edges"

---@alias carom.draw.Placing fun(x: number, y: number): number, number

--- An SVG path command, "M", "L", "A" (an anticlockwise arc of the figure's radius) or "Z", and its end.
---@alias carom.draw.Command { [1]: string, [2]: number, [3]: number }

--- All is in the body's coordinates.
---@class carom.draw.Figure
---@field fill carom.draw.Command[] The inside; empty if it is thin.
---@field line carom.draw.Command[] The surface.
---@field radius number
---@field thin? true A segment or chain with no rounding.
---@field box carom.draw.Box
---@field label_box carom.draw.Box Where a name can stand.
---@field spoke? number[][] A circle's centre and a point on its rim, to show it turn.
---@field face? carom.draw.Command[] The part of the surface that blocks, if it is one-way.
---@field arrow? number[] x, y and direction of an arrow on the face.

local figure = {}

local CIRCLE_FACE_EDGES = 24
local CLOSE = { "Z" }

--- A number for a path, whatever the locale.
---@param value number
---@param format? string
---@return string
function figure.number(value, format)
  return ((format or "%.9g"):format(value + 0.0):gsub(",", "."))
end

--- From a body's coordinates to the world's, and then through `after`.
---@param x number
---@param y number
---@param angle number
---@param after? carom.draw.Placing
---@return carom.draw.Placing
function figure.placing(x, y, angle, after)
  local cos, sin = math.cos(angle), math.sin(angle)
  return function(px, py)
    px, py = x + px * cos - py * sin, y + px * sin + py * cos
    if after then return after(px, py) end
    return px, py
  end
end

--- SVG path data. With `place` and `scale` it is in pixels, where y is down.
---@param commands carom.draw.Command[]
---@param radius number
---@param place? carom.draw.Placing
---@param scale? number
---@return string
function figure.path(commands, radius, place, scale)
  local format, parts = place and "%.2f", {}
  local size = figure.number(radius * (scale or 1), format)
  local arc = ("A%s %s 0 0 %d "):format(size, size, place and 0 or 1)
  for i, command in ipairs(commands) do
    local kind, x, y = table.unpack(command)
    if x and place then
      x, y = place(x, y)
    end
    local point = x and figure.number(x, format) .. " " .. figure.number(y, format) or ""
    parts[i] = (kind == "A" and arc or kind) .. point
  end
  return table.concat(parts)
end

--- Adds the closed path that lies `radius` outside some edges: round at outer corners, mitred at inner ones.
---@param commands carom.draw.Command[]
---@param around carom.draw.Edge[]
---@param radius number
local function add_contour(commands, around, radius)
  for i, edge in ipairs(around) do
    local before = around[i - 1] or around[#around]
    local x, y, ax, ay, bx, by = edge[1], edge[2], before[5], before[6], edge[5], edge[6]
    local rounded = radius > 0 and ax * by - ay * bx > -1e-9
    local mitre = radius / math.max(1 + ax * bx + ay * by, 0.1)
    local dx, dy = (ax + bx) * mitre, (ay + by) * mitre
    if rounded then
      dx, dy = ax * radius, ay * radius
    end
    commands[#commands + 1] = { i == 1 and "M" or "L", x + dx, y + dy }
    if rounded then commands[#commands + 1] = { "A", x + bx * radius, y + by * radius } end
  end
  commands[#commands + 1] = CLOSE
end

---@param made carom.draw.Figure
---@param x number
---@param y number
---@return carom.draw.Edge[] edges Of a polygon that stands in for the circle's surface.
local function add_circle(made, x, y)
  local r, corners = made.radius, {}
  made.fill =
    { { "M", x + r, y }, { "A", x, y + r }, { "A", x - r, y }, { "A", x, y - r }, { "A", x + r, y }, CLOSE }
  made.line, made.spoke = made.fill, { { x, y }, { x + r, y } }
  for i = 1, CIRCLE_FACE_EDGES do
    local angle = 2 * math.pi * i / CIRCLE_FACE_EDGES
    corners[2 * i - 1], corners[2 * i] = x + r * math.cos(angle), y + r * math.sin(angle)
  end
  return edges.around(corners, true)
end

---@param commands carom.draw.Command[]
---@param edge carom.draw.Edge
---@param out number How far outside the edge to draw.
local function add_stroke(commands, edge, out)
  local x1, y1, x2, y2, nx, ny = table.unpack(edge)
  commands[#commands + 1] = { "M", x1 + nx * out, y1 + ny * out }
  commands[#commands + 1] = { "L", x2 + nx * out, y2 + ny * out }
end

--- Marks the edges that face the way a one-way shape blocks, with an arrow on the longest and squarest.
---@param made carom.draw.Figure
---@param around carom.draw.Edge[]
---@param out number How far outside the edges the surface lies.
---@param way number[]
local function add_face(made, around, out, way)
  local face, best = {}, 0
  for _, edge in ipairs(around) do
    local x1, y1, x2, y2, nx, ny = table.unpack(edge)
    local facing = nx * way[1] + ny * way[2]
    if facing > 1e-6 then
      add_stroke(face, edge, out)
      local width = facing * math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
      if width > best then
        local x, y = x1 + (x2 - x1) * 0.85 + nx * out, y1 + (y2 - y1) * 0.85 + ny * out
        made.face, made.arrow, best = face, { x, y, math.atan(way[2], way[1]) }, width
      end
    end
  end
end

--- The box round the largest of some paths.
---@param paths number[][]
---@param margin number
---@return carom.draw.Box
local function largest_box(paths, margin)
  local best
  for _, path in ipairs(paths) do
    local around = box.around(path, margin)
    if not best or box.size(around) > box.size(best) then best = around end
  end
  return best
end

---@param made carom.draw.Figure
---@param path number[]
---@return carom.draw.Edge[]
local function add_polygon(made, path)
  local around = edges.around(path, true)
  add_contour(made.fill, around, made.radius)
  made.label_box = box.around(edges.label_box(around, box.around(path)), made.radius)
  return around
end

---@param made carom.draw.Figure
---@param path number[]
---@return carom.draw.Edge[]
local function add_chain(made, path)
  local around, links = edges.around(path, false), {}
  add_contour(made.fill, around, made.radius)
  for i = 1, #around // 2 do
    links[i] = { table.unpack(around[i], 1, 4) }
  end
  made.label_box = largest_box(links, made.radius)
  if made.radius == 0 then
    -- The path goes there and back. Only the first half is drawn, or the second would fill in a dashed line.
    made.thin, made.fill, made.line = true, {}, table.move(made.fill, 1, #links + 1, 1, {})
  end
  return around
end

---@param made carom.draw.Figure
---@param paths number[][]
---@return carom.draw.Edge[]
local function add_region(made, paths)
  local all, line, out = {}, {}, made.radius
  for _, path in ipairs(paths) do
    local around = edges.around(path, true)
    add_contour(made.fill, around, out)
    table.move(around, 1, #around, #all + 1, all)
  end
  local surface = edges.surface(all)
  for _, edge in ipairs(surface) do
    add_stroke(line, edge, out)
  end
  made.line, made.label_box = line, largest_box(paths, out)
  return surface
end

---@param outline carom.history.Outline
---@param one_way? number[]
---@return carom.draw.Figure
function figure.new(outline, one_way)
  local bounds
  for _, path in ipairs(outline.paths) do
    bounds = box.join(bounds, box.around(path, outline.radius))
  end
  local fill, kind, path = {}, outline.kind, outline.paths[1]
  local made = { fill = fill, line = fill, radius = outline.radius, box = bounds, label_box = bounds }
  local surface = kind == "circle" and add_circle(made, path[1], path[2])
    or kind == "region" and add_region(made, outline.paths)
    or kind == "polygon" and add_polygon(made, path)
    or add_chain(made, path)
  if one_way then add_face(made, surface, kind == "circle" and 0 or outline.radius, one_way) end
  return made
end

return figure
