--- Makes the bodies of a grid of cells, joining neighbours of one kind so that they have no seams.

local core = require "carom.core"
local filters = require "carom.filters.world"
local input = require "carom.import.input"

local MAX_LOOSE_BODIES = 1000000

--- What stands in a cell.
---@class carom.import.Kind
---@field label string Names it in errors.
---@field options table Those of its body, which stands at the cell's centre. They may hold a shape's too.
---@field shapes? table[] Its shapes, where `options` holds none. One that merges has just one.
---@field joins? "region"|"row"|"column" How it merges with its like.

--- A body that is no region: one cell, or a row or column of them.
---@class carom.import.Strip
---@field kind carom.import.Kind
---@field column integer
---@field row integer
---@field length integer

---@class carom.import.Frame
---@field x number The bottom-left corner of column 0, row 0.
---@field y number
---@field width number Of a cell.
---@field height number

---@class carom.import.GridBodies
---@field frame carom.import.Frame
---@field grid carom.core.Grid
---@field numbers table<carom.import.Kind, integer> The kinds that form regions, as the grid knows them.
---@field kinds carom.import.Kind[] The same, by number.
---@field strips carom.import.Strip[]
---@field tops table<integer, carom.import.Strip> By column, the latest strip that grows upwards.
local GridBodies = {}
GridBodies.__index = GridBodies

local grid_bodies = {}

grid_bodies.GEOMETRY = { circle = true, box = true, polygon = true, segment = true, chain = true }

--- The keys that give a geometry, as a table of their own; nil if there are none.
---@param options table
---@return table?
function grid_bodies.geometry_of(options)
  local geometry = {}
  for key in pairs(grid_bodies.GEOMETRY) do
    geometry[key] = options[key]
  end
  return next(geometry) and geometry
end

--- The layer of the world's filter setup that has this name.
---@param world carom.World
---@param name any
---@return table?
function grid_bodies.layer(world, name)
  local setup = filters.setup_of(world)
  return setup and setup.layers[setup.index[name]]
end

--- By its own option, or else by its layer's.
---@param world carom.World
---@param shape table
---@return boolean
function grid_bodies.is_sensor(world, shape)
  if shape.sensor ~= nil then return shape.sensor end
  local layer = grid_bodies.layer(world, shape.layer)
  return layer ~= nil and layer.sensor == true
end

--- How cells with this shape can merge: a box that fills the cell does so every way, and one that spans it
--- does so along its length.
---@param shape table
---@param frame carom.import.Frame
---@return "region"|"row"|"column"|nil
function grid_bodies.joins(shape, frame)
  if not shape.box or shape.angle then return nil end
  local width, height = input.vector(shape, "box", input.size)
  local x, y = 0, 0
  if shape.offset then
    x, y = input.vector(shape, "offset", input.number)
  end
  local wide = math.abs(width - frame.width) + math.abs(x) < 1e-9 * frame.width
  local tall = math.abs(height - frame.height) + math.abs(y) < 1e-9 * frame.height
  return wide and tall and not shape.rounding and "region" or wide and "row" or tall and "column" or nil
end

--- Adds a body with its shapes to the list.
---@param world carom.World
---@param options table
---@param shapes? table[]
---@param bodies carom.Body[]
---@return carom.Body
function grid_bodies.add_body(world, options, shapes, bodies)
  local body = world:body(options)
  bodies[#bodies + 1] = body
  for _, shape in ipairs(shapes or {}) do
    body:shape(shape)
  end
  return body
end

---@param frame carom.import.Frame
---@return carom.import.GridBodies
function grid_bodies.new(frame)
  local fields = { frame = frame, grid = core.grid(), numbers = {}, kinds = {}, strips = {}, tops = {} }
  return setmetatable(fields, GridBodies)
end

---@param kind carom.import.Kind
---@param column integer
---@param row integer
function GridBodies:add_loose(kind, column, row)
  local strip = kind.joins == "row" and self.strips[#self.strips]
    or kind.joins == "column" and self.tops[column]
  if strip and strip.kind == kind then
    local gap = kind.joins == "row" and strip.row == row and column - strip.column
      or kind.joins == "column" and row - strip.row
    if gap == strip.length then
      strip.length = strip.length + 1
      return
    end
  end
  if #self.strips == MAX_LOOSE_BODIES then
    input.refuse("more than %d tiles would be bodies of their own", MAX_LOOSE_BODIES)
  end
  strip = { kind = kind, column = column, row = row, length = 1 }
  self.strips[#self.strips + 1] = strip
  if kind.joins == "column" then self.tops[column] = strip end
end

--- Adds `count` cells of one kind. They come row by row from the bottom, and in a row from the left.
---@param kind carom.import.Kind
---@param column integer
---@param row integer
---@param count integer
function GridBodies:add(kind, column, row, count)
  if kind.joins ~= "region" then
    for i = column, column + count - 1 do
      self:add_loose(kind, i, row)
    end
    return
  end
  if not self.numbers[kind] then
    self.kinds[#self.kinds + 1] = kind
    self.numbers[kind] = #self.kinds
  end
  self.grid:add(column, row, count, self.numbers[kind])
end

---@param world carom.World
---@param strip carom.import.Strip
---@param bodies carom.Body[]
function GridBodies:build_strip(world, strip, bodies)
  local frame, kind = self.frame, strip.kind
  local columns, rows =
    kind.joins == "row" and strip.length or 1, kind.joins == "column" and strip.length or 1
  local x, y =
    frame.x + (strip.column + columns / 2) * frame.width, frame.y + (strip.row + rows / 2) * frame.height
  local options = input.merged(kind.options, { position = { x, y } })
  local shapes = kind.shapes
  if strip.length > 1 then
    shapes = shapes and { input.merged(shapes[1]) }
    local shape = shapes and shapes[1] or options
    local width, height = input.vector(shape, "box", input.size)
    shape.box = { width * columns, height * rows }
  end
  grid_bodies.add_body(world, options, shapes, bodies)
end

---@param world carom.World
---@param kind carom.import.Kind
---@return carom.Body
function GridBodies:build_region(world, kind)
  local frame, shape = self.frame, kind.shapes and kind.shapes[1] or {}
  local options = input.merged(shape, kind.options)
  options.name, options.box, options.offset = kind.options.name, nil, nil
  return self.grid:body(world, options, frame.x, frame.y, frame.width, frame.height, shape.name)
end

--- Adds the bodies to the list: regions, then the rest, each from the bottom up.
---@param world carom.World
---@param bodies carom.Body[]
function GridBodies:build(world, bodies)
  local grid = self.grid
  for number in grid.next, grid do
    bodies[#bodies + 1] =
      input.within(self.kinds[number].label, self.build_region, self, world, self.kinds[number])
  end
  for _, strip in ipairs(self.strips) do
    input.within(strip.kind.label, self.build_strip, self, world, strip, bodies)
  end
end

return grid_bodies
