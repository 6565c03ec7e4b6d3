--- Reads one of a Tiled map's object layers, and makes the bodies of its objects.

local document = require "carom.import.tiled.document"
local files = require "carom.util.files"
local geometry = require "carom.import.tiled.geometry"
local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"
local parts = require "carom.import.tiled.parts"
local properties = require "carom.import.tiled.properties"
local tilesets = require "carom.import.tiled.tilesets"

---@class carom.import.Template
---@field object table
---@field tilesets carom.import.Tilesets

---@param map carom.import.Map
---@param path string
---@return carom.import.Template
local function template_at(map, path)
  map.templates[path] = map.templates[path]
    or document.read(path, "template", function(data, folder)
      local entries = { data.tileset and input.table(data, "tileset") or nil }
      return { object = input.table(data, "object"), tilesets = tilesets.read(map, entries, folder) }
    end)
  return map.templates[path]
end

--- An instance with what it leaves to its template. A name, a size or a tile that is empty is left to it.
---@param given table
---@param base table
---@return table
local function instance(given, base)
  local object = input.merged(base, given)
  object.name = document.word(given, "name") or base.name
  if input.number(given, "width", 0) <= 0 or input.number(given, "height", 0) <= 0 then
    object.width, object.height = base.width, base.height
  end
  if input.id(given, "gid", 0) == 0 then object.gid = base.gid end
  return object
end

--- The object with what it inherits from its template, its tile and its class, and that tile.
---@param map carom.import.Map
---@param given table
---@return table, carom.import.Tile?
local function completed(map, given)
  local source, project = document.word(given, "template"), map.project
  local template = source and template_at(map, files.join(map.folder, source))
  local base = template and template.object or {}
  local object = template and instance(given, base) or input.merged(given)
  local sets = template and input.id(given, "gid", 0) == 0 and template.tilesets or map.tilesets
  local tile = tilesets.tile(map, sets, input.id(object, "gid", 0))
  object.class = document.class(given) or document.class(base) or tile and tile.class
  object.properties = input.merged(
    tile and tile.properties or {},
    properties.of_class(project, object.class, "object"),
    tile and tile.own_properties or {},
    properties.own(project, base),
    properties.own(project, given)
  )
  return object, tile
end

--- A tile object hangs from its position by its tileset's alignment. Flipped diagonally, it keeps its
--- bottom-left corner.
---@param object table
---@param tile carom.import.Tile
---@return table figure
local function tile_figure(object, tile)
  local width, height = input.number(object, "width", 0), input.number(object, "height", 0)
  width, height = width ~= 0 and width or tile.width, height ~= 0 and height or tile.height
  local set, stretch_x, stretch_y = tile.set, geometry.stretch(tile, width, height)
  local x = (0.5 - set.anchor[1]) * width + set.offset[1] * stretch_x
  local y = (0.5 - set.anchor[2]) * height + set.offset[2] * stretch_y
  if tile.flip_diagonal then
    x, y, width, height = x + (height - width) / 2, y + (height - width) / 2, height, width
  end
  return { form = "tile", x = x, y = y, width = width, height = height }
end

---@param map carom.import.Map
---@param scope carom.import.Scope
---@param entry carom.MapObject
---@param figure carom.import.Figure
---@param tile? carom.import.Tile
---@return carom.Body?
local function body_of(map, scope, entry, figure, tile)
  local function upright(x, y)
    return x * map.scale, -y * map.scale
  end
  local made = parts.read(map, scope, entry, function(rules)
    if not tile then
      local shape = geometry.shape(figure, upright)
      return { shape and { geometry = shape, rules = rules } }
    end
    local width, height = figure.width, figure.height
    if tile.flip_diagonal then
      width, height = height, width
    end
    return parts.of_tile(map, tile, rules, geometry.tile_mapping(tile, width, height, upright))
  end)
  if not made then return nil end
  -- A one-way side is given as seen on the map, however the object is turned.
  local unturn = geometry.placing { rotation = -math.deg(entry.angle) }
  for _, own in ipairs(made.shapes) do
    own.name = own.name or entry.name and entry.class
    own.one_way = own.one_way and { unturn(input.vector(own, "one_way", input.number)) }
  end
  local options = made.body
  options.name = made.name or entry.name or made.layer_name or entry.class or scope.name
  options.position, options.angle = { entry.x, entry.y }, entry.angle
  if options.data == nil then options.data = entry end
  return grid_bodies.add_body(map.world, options, made.shapes, map.bodies)
end

---@param map carom.import.Map
---@param scope carom.import.Scope
---@param given table
---@return carom.MapObject
local function read_object(map, scope, given)
  local object, tile = completed(map, given)
  local figure, placing =
    tile and tile_figure(object, tile) or geometry.figure(object, geometry.form(given)),
    geometry.placing(object)
  local function in_world(x, y)
    x, y = placing(figure.x + x, figure.y + y)
    return (scope.x + x) * map.scale, (map.rows * map.tile_height - scope.y - y) * map.scale
  end
  local x, y = in_world(0, 0)
  ---@type carom.MapObject
  local entry = {
    id = input.id(object, "id", 0),
    name = document.word(object, "name"),
    class = object.class,
    map_layer = scope.name,
    layer_properties = scope.properties,
    tile = tile and tile.id,
    tileset = tile and tile.set.name,
    shape = figure.form,
    x = x,
    y = y,
    width = figure.width * map.scale,
    height = figure.height * map.scale,
    angle = 0 - math.rad(input.number(object, "rotation", 0)),
    points = figure.points and geometry.mapped(figure.points, in_world),
    properties = object.properties,
  }
  entry.body = scope.picked and body_of(map, scope, entry, figure, tile) or nil
  return entry
end

---@param map carom.import.Map
---@param scope carom.import.Scope
---@param layer table
return function(map, scope, layer)
  for i, object in ipairs(input.records(layer, "objects", {})) do
    local label = "object " .. input.show(tonumber(object.id) or i)
    if (object.name or "") ~= "" then label = label .. " " .. input.show(object.name) end
    local entry = input.within(label, read_object, map, scope, object)
    table.insert(map.objects, entry)
    if entry.name and not map.objects[entry.name] then map.objects[entry.name] = entry end
  end
end
