--- How a shape's outline is drawn, as paths that serve both the picture and the replay page.
local box = require "carom.report.box"

---@alias carom.report.Placing fun(x: number, y: number): number, number

--- An SVG path command, "M", "L", "A" (an anticlockwise arc of the figure's radius) or "Z", and its end.
---@alias carom.report.Command { [1]: string, [2]: number, [3]: number }

--- All is in the body's coordinates.
---@class carom.report.Figure
---@field fill carom.report.Command[] The inside; empty if it is thin.
---@field line carom.report.Command[] The surface.
---@field radius number
---@field thin? true A segment or chain with no rounding.
---@field box carom.report.Box
---@field seat carom.report.Box Round its largest piece, where a name can stand.
---@field spoke? number[][] A circle's centre and a point on its rim, to show it turn.
---@field face? carom.report.Command[] The part of the surface that blocks, if it is one-way.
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
---@param after? carom.report.Placing
---@return carom.report.Placing
function figure.placing(x, y, angle, after)
  local cos, sin = math.cos(angle), math.sin(angle)
  return function(px, py)
    px, py = x + px * cos - py * sin, y + px * sin + py * cos
    if after then return after(px, py) end
    return px, py
  end
end

--- SVG path data. With `place` and `scale` it is in pixels, where y is down.
---@param commands carom.report.Command[]
---@param radius number
---@param place? carom.report.Placing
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

--- The edges of an outline's path, anticlockwise, each with its ends and outward normal. A path with no
--- inside is walked there and back.
---@param path number[]
---@param solid boolean
---@return number[][] edges Each is x1, y1, x2, y2, nx, ny.
local function edges_of(path, solid)
  local count, order, area = #path // 2, {}, 0
  for i = 1, count do
    local j = i % count + 1
    order[i], area = i, area + path[2 * i - 1] * path[2 * j] - path[2 * j - 1] * path[2 * i]
  end
  for i = solid and 0 or count - 1, 2, -1 do
    order[#order + 1] = i
  end
  local edges = {}
  for k = 1, #order do
    local i, j = order[k], order[k % #order + 1]
    if solid and area < 0 then
      i, j = count + 1 - i, count + 1 - j
    end
    local x1, y1, x2, y2 = path[2 * i - 1], path[2 * i], path[2 * j - 1], path[2 * j]
    local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    edges[k] = { x1, y1, x2, y2, (y2 - y1) / length, (x1 - x2) / length }
  end
  return edges
end

--- Adds the closed path that lies `radius` outside some edges: round at outer corners, mitred at inner ones.
---@param commands carom.report.Command[]
---@param edges number[][]
---@param radius number
local function add_contour(commands, edges, radius)
  for i, edge in ipairs(edges) do
    local before = edges[i - 1] or edges[#edges]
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

---@param made carom.report.Figure
---@param x number
---@param y number
---@return number[][] edges Of a polygon that stands in for the circle's surface.
local function add_circle(made, x, y)
  local r, corners = made.radius, {}
  made.fill =
    { { "M", x + r, y }, { "A", x, y + r }, { "A", x - r, y }, { "A", x, y - r }, { "A", x + r, y }, CLOSE }
  made.line, made.spoke = made.fill, { { x, y }, { x + r, y } }
  for i = 1, CIRCLE_FACE_EDGES do
    local angle = 2 * math.pi * i / CIRCLE_FACE_EDGES
    corners[2 * i - 1], corners[2 * i] = x + r * math.cos(angle), y + r * math.sin(angle)
  end
  return edges_of(corners, true)
end

--- Marks the edges that face the way a one-way shape blocks, with an arrow on the longest and squarest.
---@param made carom.report.Figure
---@param edges number[][]
---@param out number How far outside the edges the surface lies.
---@param way number[]
local function add_face(made, edges, out, way)
  local face, best = {}, 0
  for _, edge in ipairs(edges) do
    local x1, y1, x2, y2, nx, ny = table.unpack(edge)
    local facing = nx * way[1] + ny * way[2]
    if facing > 1e-6 then
      face[#face + 1] = { "M", x1 + nx * out, y1 + ny * out }
      face[#face + 1] = { "L", x2 + nx * out, y2 + ny * out }
      local width = facing * math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
      if width > best then
        local x, y = x1 + (x2 - x1) * 0.85 + nx * out, y1 + (y2 - y1) * 0.85 + ny * out
        made.face, made.arrow, best = face, { x, y, math.atan(way[2], way[1]) }, width
      end
    end
  end
end

--- A region's surface leaves out the edges between its pieces.
---@param made carom.report.Figure
---@param ends number[]
---@return number[][] edges
local function add_surface(made, ends)
  local line, edges = {}, {}
  for i = 1, #ends, 4 do
    local edge = edges_of({ table.unpack(ends, i, i + 3) }, false)[1]
    edges[#edges + 1] = edge
    line[#line + 1] = { "M", edge[1], edge[2] }
    line[#line + 1] = { "L", edge[3], edge[4] }
  end
  made.line = line
  return edges
end

---@param made carom.report.Figure
---@param outline carom.history.Outline
---@return number[][] edges
local function add_pieces(made, outline)
  local solid, edges = outline.kind == "polygon" or outline.kind == "region", {}
  for _, path in ipairs(outline.paths) do
    local own = edges_of(path, solid)
    add_contour(made.line, own, made.radius)
    table.move(own, 1, #own, #edges + 1, edges)
  end
  made.thin = not solid and made.radius == 0 or nil
  if not made.thin then made.fill = made.line end
  if made.thin then
    -- There and back would fill the gaps of a dashed line.
    made.line = table.move(made.line, 1, #outline.paths[1] // 2, 1, {})
  end
  return outline.edges and made.radius == 0 and add_surface(made, outline.edges) or edges
end

--- The box round the largest piece of an outline: for a chain, its longest link.
---@param outline carom.history.Outline
---@return carom.report.Box
local function seat_of(outline)
  local pieces, best = outline.paths, nil
  if outline.kind == "chain" then pieces = edges_of(pieces[1], false) end
  for _, piece in ipairs(pieces) do
    local around =
      box.around(outline.kind == "chain" and { table.unpack(piece, 1, 4) } or piece, outline.radius)
    if not best or box.size(around) > box.size(best) then best = around end
  end
  return best
end

---@param outline carom.history.Outline
---@param one_way? number[]
---@return carom.report.Figure
function figure.new(outline, one_way)
  local bounds
  for _, path in ipairs(outline.paths) do
    bounds = box.join(bounds, box.around(path, outline.radius))
  end
  local made = { fill = {}, line = {}, radius = outline.radius, box = bounds, seat = seat_of(outline) }
  local circle = outline.kind == "circle"
  local edges = circle and add_circle(made, table.unpack(outline.paths[1])) or add_pieces(made, outline)
  if one_way then add_face(made, edges, circle and 0 or outline.radius, one_way) end
  return made
end

return figure
