--- Makes the bodies of one of a Tiled map's tile layers.

local geometry = require "carom.import.tiled.geometry"
local gids_of = require "carom.import.tiled.gids"
local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"
local parts = require "carom.import.tiled.parts"
local tilesets = require "carom.import.tiled.tilesets"

local MAX_CELLS = 1 << 24

--- One row of a layer or of a chunk.
---@class carom.import.Line
---@field column integer
---@field row integer Counted upwards from the map's bottom.
---@field width integer
---@field before integer How many cells of its chunk come first.
---@field gid_at fun(cell: integer): any

--- Equal for equal options. A script's `data` may be anything, and equals only itself.
---@param value any
---@return string
local function signature(value)
  if type(value) == "number" then return ("%.10g"):format(value + 0.0) end
  if type(value) ~= "table" then return ("%q"):format(tostring(value)) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("%s=%s"):format(key, signature(key == "data" and tostring(field) or field))
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

--- From a tile's pixels to about its cell's centre. It is drawn up and right from the cell's bottom left.
---@param map carom.import.Map
---@param tile carom.import.Tile
---@return carom.import.Mapping
local function in_cell(map, tile)
  local width, height = tile.width, tile.height
  if tile.set.fits_grid then
    width, height = map.tile_width, map.tile_height
  end
  local stretch_x, stretch_y = geometry.stretch(tile, width, height)
  local across, up = tile.flip_diagonal and height or width, tile.flip_diagonal and width or height
  local centre_x = (across - map.tile_width) / 2 + tile.set.offset[1] * stretch_x
  local centre_y = (up - map.tile_height) / 2 - tile.set.offset[2] * stretch_y
  return geometry.tile_mapping(tile, width, height, function(x, y)
    return (centre_x + x) * map.scale, (centre_y - y) * map.scale
  end)
end

--- False for decoration.
---@param map carom.import.Map
---@param scope carom.import.Scope
---@param frame carom.import.Frame
---@param tile carom.import.Tile
---@return carom.import.Kind|false
local function kind_of(map, scope, frame, tile)
  local item = {
    class = tile.class,
    shape = "tile",
    tile = tile.id,
    tileset = tile.set.name,
    properties = tile.properties,
    map_layer = scope.name,
    layer_properties = scope.properties,
  }
  local made = parts.read(map, scope, item, function(rules)
    return parts.of_tile(map, tile, rules, in_cell(map, tile))
  end)
  if not made then return false end
  local options, first, merge = made.body, made.shapes[1], made.merge
  options.name = made.name or made.layer_name or tile.class or scope.name
  if merge == nil then merge = options.type == "static" and not grid_bodies.is_sensor(map.world, first) end
  local joins = merge and not made.shapes[2] and grid_bodies.joins(first, frame) or nil
  return { label = tile.label, options = options, shapes = made.shapes, joins = joins }
end

--- The kind of each tile number, worked out when first asked for. Tiles that act alike share one.
---@param map carom.import.Map
---@param scope carom.import.Scope
---@param frame carom.import.Frame
---@return table<any, carom.import.Kind|false>
local function kinds_by_gid(map, scope, frame)
  local alike = {}
  return setmetatable({}, {
    __index = function(kinds, gid)
      local tile = tilesets.tile(map, map.tilesets, input.id({ ["a tile number"] = gid }, "a tile number"))
      local kind = tile and input.within(tile.label, kind_of, map, scope, frame, tile) or false
      if kind and kind.joins then
        local key = signature { kind.options, kind.shapes }
        kind = alike[key] or kind
        alike[key] = kind
      end
      kinds[gid] = kind
      return kind
    end,
  })
end

--- From the bottom up, and in a row from the left.
---@param map carom.import.Map
---@param layer table
---@return carom.import.Line[]
local function lines_of(map, layer)
  local lines = {}
  for _, chunk in ipairs(input.records(layer, "chunks", map.infinite and {} or { layer })) do
    local width, height = input.count(chunk, "width"), input.count(chunk, "height")
    -- A row costs about as much as sixteen cells.
    map.cells = map.cells + math.max(width, 16) * height
    if map.cells > MAX_CELLS then input.refuse("the map's layers have more than %d cells", MAX_CELLS) end
    local gid_at = gids_of(layer, chunk.data, width * height)
    local left, top = input.cell(chunk, "x", 0), input.cell(chunk, "y", 0)
    for y = 0, height - 1 do
      local row = map.rows - 1 - top - y
      lines[#lines + 1] = { column = left, row = row, width = width, before = y * width, gid_at = gid_at }
    end
  end
  table.sort(lines, function(a, b)
    return a.row < b.row or a.row == b.row and a.column < b.column
  end)
  return lines
end

---@param grid carom.import.GridBodies
---@param kinds table<any, carom.import.Kind|false>
---@param line carom.import.Line
local function add_line(grid, kinds, line)
  local gid_at, before, start = line.gid_at, line.before + 1, 0
  ---@type carom.import.Kind|false
  local previous = false
  for x = 0, line.width do
    local kind = x < line.width and kinds[gid_at(before + x)]
    if kind ~= previous then
      if previous then grid:add(previous, line.column + start, line.row, x - start) end
      start, previous = x, kind
    end
  end
end

---@param map carom.import.Map
---@param scope carom.import.Scope
---@param layer table
return function(map, scope, layer)
  if not scope.picked then return end
  local frame = { width = map.tile_width * map.scale, height = map.tile_height * map.scale }
  frame.x, frame.y = scope.x * map.scale, -scope.y * map.scale
  local grid, kinds, lines = grid_bodies.new(frame), kinds_by_gid(map, scope, frame), lines_of(map, layer)
  for i, line in ipairs(lines) do
    local last = lines[i - 1]
    if last and last.row == line.row and last.column + last.width > line.column then
      input.refuse "two of its chunks overlap"
    end
    add_line(grid, kinds, line)
  end
  grid:build(map.world, map.bodies)
end
