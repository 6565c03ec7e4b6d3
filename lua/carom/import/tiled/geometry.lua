--- Turns what is drawn in Tiled, where y is down, into shape options about a body's origin, where y is up.

local input = require "carom.import.input"
local mend = require "carom.import.tiled.mend"

--- An ellipse becomes a polygon with this many sides to a quarter, within 0.5% of the true curve.
local QUARTER_SIDES = 8
local FORMS = { "point", "text", "ellipse", "capsule", "polygon", "polyline" }
local QUARTER_TURNS = { [0] = { 1, 0 }, [90] = { 0, 1 }, [180] = { -1, 0 }, [270] = { 0, -1 } }

--- Takes a point from one frame to another, keeping straight lines.
---@alias carom.import.Mapping fun(x: number, y: number): number, number

--- An object's figure, in the object's own frame.
---@class carom.import.Figure
---@field form "rectangle"|"ellipse"|"capsule"|"polygon"|"polyline"|"point"|"text"
---@field x number The centre of its bounds.
---@field y number
---@field width number
---@field height number
---@field points? number[][] About that centre.

local geometry = {}

--- From an object's own frame to that of its layer or tile. Quarter turns are exact.
---@param object table
---@return carom.import.Mapping
function geometry.placing(object)
  local left, top = input.number(object, "x", 0), input.number(object, "y", 0)
  local degrees = input.number(object, "rotation", 0) % 360
  local turn = QUARTER_TURNS[degrees] or { math.cos(math.rad(degrees)), math.sin(math.rad(degrees)) }
  return function(x, y)
    return left + x * turn[1] - y * turn[2], top + x * turn[2] + y * turn[1]
  end
end

---@param object table
---@param form string
---@return carom.import.Figure
local function outline_of(object, form)
  local points, left, top, right, bottom = {}, math.huge, math.huge, -math.huge, -math.huge
  for i, point in ipairs(input.records(object, form)) do
    local x, y = input.number(point, "x"), input.number(point, "y")
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    points[i] = { x, y }
  end
  if not points[1] then input.refuse("its %s has no points", form) end
  local x, y = (left + right) / 2, (top + bottom) / 2
  for _, point in ipairs(points) do
    point[1], point[2] = point[1] - x, point[2] - y
  end
  return { form = form, x = x, y = y, width = right - left, height = bottom - top, points = points }
end

--- The form that an object states; nil for a rectangle, or for one that leaves it to its template.
---@param object table
---@return string?
function geometry.form(object)
  for _, name in ipairs(FORMS) do
    if object[name] or object.shape == name then return name end
  end
end

---@param object table
---@param form? string In place of the object's own.
---@return carom.import.Figure
function geometry.figure(object, form)
  form = form or geometry.form(object) or "rectangle"
  if form == "polygon" or form == "polyline" then return outline_of(object, form) end
  local width, height = input.number(object, "width", 0), input.number(object, "height", 0)
  if form == "point" or form ~= "text" and width == 0 and height == 0 then
    form, width, height = "point", 0, 0
  end
  return { form = form, x = width / 2, y = height / 2, width = math.abs(width), height = math.abs(height) }
end

--- The corners of a rectangle whose own corners are rounded by a quarter ellipse each.
---@param half_x number
---@param half_y number
---@param round_x number
---@param round_y number
---@return number[][]
local function rounded(half_x, half_y, round_x, round_y)
  local points = {}
  for quarter, sign in ipairs { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } do
    for i = 0, round_x > 0 and QUARTER_SIDES or 0 do
      local angle = (quarter - 1 + i / QUARTER_SIDES) * math.pi / 2
      points[#points + 1] = {
        sign[1] * (half_x - round_x) + round_x * math.cos(angle),
        sign[2] * (half_y - round_y) + round_y * math.sin(angle),
      }
    end
  end
  return points
end

---@param points number[][]
---@param mapping carom.import.Mapping
---@return number[][]
function geometry.mapped(points, mapping)
  local result = {}
  for i, point in ipairs(points) do
    result[i] = { mapping(point[1], point[2]) }
  end
  return result
end

--- The geometry of a figure as shape options; nil for a point or a text.
---@param figure carom.import.Figure
---@param mapping carom.import.Mapping From about the figure's centre to the body's frame.
---@return table?
function geometry.shape(figure, mapping)
  local form, half_x, half_y = figure.form, figure.width / 2, figure.height / 2
  if form == "point" or form == "text" then return nil end
  if form == "polygon" then return { polygon = geometry.mapped(mend(figure.points), mapping) } end
  if form == "polyline" then return { chain = geometry.mapped(figure.points, mapping) } end
  local radius = math.min(half_x, half_y)
  local spine = { { radius - half_x, radius - half_y }, { half_x - radius, half_y - radius } }
  if radius == 0 then return { segment = geometry.mapped(spine, mapping) } end
  local x, y = mapping(0, 0)
  local axes = geometry.mapped({ { half_x, 0 }, { 0, half_y } }, mapping)
  local ux, uy, vx, vy = axes[1][1] - x, axes[1][2] - y, axes[2][1] - x, axes[2][2] - y
  local u, v = math.sqrt(ux * ux + uy * uy), math.sqrt(vx * vx + vy * vy)
  local square = math.abs(ux * vx + uy * vy) <= 1e-9 * u * v
  local even = square and math.abs(u / half_x - v / half_y) <= 1e-9 * u / half_x
  if form == "rectangle" and ux * uy == 0 and vx * vy == 0 then
    return { box = { 2 * math.abs(ux + vx), 2 * math.abs(uy + vy) }, offset = { x, y } }
  elseif (form == "ellipse" or form == "capsule" and even) and square and math.abs(u - v) <= 1e-9 * u then
    return { circle = u, offset = { x, y } }
  elseif form == "capsule" and even then
    return { segment = geometry.mapped(spine, mapping), rounding = math.min(u, v) }
  end
  local round = ({ rectangle = { 0, 0 }, ellipse = { half_x, half_y }, capsule = { radius, radius } })[form]
  return { polygon = geometry.mapped(rounded(half_x, half_y, round[1], round[2]), mapping) }
end

--- How much a tile is stretched when it is drawn at a size.
---@param tile carom.import.Tile
---@param width number
---@param height number
---@return number, number
function geometry.stretch(tile, width, height)
  local x, y = width / tile.width, height / tile.height
  if tile.set.keeps_aspect then return math.min(x, y), math.min(x, y) end
  return x, y
end

--- From a tile's own pixels to a body's frame.
---@param tile carom.import.Tile
---@param width number The size at which it is drawn, before it is flipped.
---@param height number
---@param mapping carom.import.Mapping From about the drawn tile's centre to the body's frame.
---@return carom.import.Mapping
function geometry.tile_mapping(tile, width, height, mapping)
  local stretch_x, stretch_y = geometry.stretch(tile, width, height)
  return function(x, y)
    x, y = (x - tile.width / 2) * stretch_x, (y - tile.height / 2) * stretch_y
    if tile.flip_diagonal then
      x, y = y, x
    end
    return mapping(tile.flip_x and -x or x, tile.flip_y and -y or y)
  end
end

--- The geometry of one of a tile's collision shapes; nil for a point or a text.
---@param object table
---@param mapping carom.import.Mapping From the tile's own pixels to the body's frame.
---@return table?
function geometry.placed_shape(object, mapping)
  local figure, placing = geometry.figure(object), geometry.placing(object)
  return geometry.shape(figure, function(x, y)
    return mapping(placing(figure.x + x, figure.y + y))
  end)
end

return geometry
