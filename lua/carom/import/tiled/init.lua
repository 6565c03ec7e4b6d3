--- `world:tiled`: an orthogonal map as the Tiled editor saves it.

local core = require "carom.core"
local document = require "carom.import.tiled.document"
local files = require "carom.util.files"
local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"
local physics = require "carom.import.tiled.physics"
local project_of = require "carom.import.tiled.project"
local properties = require "carom.import.tiled.properties"
local tilesets = require "carom.import.tiled.tilesets"

local KEYS = { "layers", "choose", "project", "scale" }
local MAX_GROUP_DEPTH = 32

--- A map while it loads. Its lengths are Tiled's pixels, with y down.
---@class carom.import.Map
---@field world carom.World
---@field folder string
---@field scale number
---@field rows integer
---@field tile_width number
---@field tile_height number
---@field infinite boolean
---@field tilesets carom.import.Tilesets
---@field loaded table<string, carom.import.Tileset>
---@field images table<string, number[]> Their sizes, by path; empty for one that cannot be read.
---@field project carom.import.Project
---@field choose? fun(item: carom.MapItem): any
---@field templates table<string, carom.import.Template>
---@field picks table<string, table> The script's options, by layer name.
---@field names table<string, true> Of the layers seen.
---@field cells integer How many have been read.
---@field bodies carom.Body[]
---@field objects carom.MapObjects

--- What a layer has from the groups that it is in, and from itself.
---@class carom.import.Scope
---@field name? string
---@field x number Its offset.
---@field y number
---@field depth integer
---@field picked boolean Whether it makes bodies.
---@field properties table<string, any>
---@field physics carom.import.Physics

---@type table<string, fun(map: carom.import.Map, scope: carom.import.Scope, layer: table)>
local READERS = {
  tilelayer = require "carom.import.tiled.tile_layer",
  objectgroup = require "carom.import.tiled.object_layer",
  imagelayer = function() end,
}

---@param map carom.import.Map
---@param outer carom.import.Scope
---@param layer table
local function read_layer(map, outer, layer)
  local name, kind = document.word(layer, "name"), input.text(layer, "type")
  local pick, own = map.picks[name], properties.of(map.project, layer, document.word(layer, "class"), "layer")
  local scope = {
    name = name,
    x = outer.x + input.number(layer, "offsetx", 0),
    y = outer.y + input.number(layer, "offsety", 0),
    depth = outer.depth + 1,
    picked = outer.picked or pick ~= nil,
    properties = input.merged(outer.properties, own),
    physics = physics.with_properties(outer.physics, own),
  }
  if pick then scope.physics = physics.with_options(scope.physics, pick) end
  if name then map.names[name] = true end
  if not READERS[kind] then input.refuse_unknown("layer type", kind, input.keys(READERS)) end
  READERS[kind](map, scope, layer)
end

function READERS.group(map, scope, group)
  if scope.depth > MAX_GROUP_DEPTH then
    input.refuse("groups are nested more than %d deep", MAX_GROUP_DEPTH)
  end
  for i, layer in ipairs(input.records(group, "layers", {})) do
    input.within("layer " .. input.show(layer.name or i), read_layer, map, scope, layer)
  end
end

---@param options table
---@return table<string, table>
local function picks_of(options)
  local picks = input.table(options, "layers", {})
  if picks[1] then input.refuse "layers gives each name its options: { Ground = {} }" end
  for _, name in ipairs(input.keys(picks)) do
    if grid_bodies.geometry_of(input.within("layers", input.table, picks, name)) then
      input.refuse("layers: %s: the map gives the geometry", name)
    end
  end
  return picks
end

---@param map carom.import.Map With the fields that do not come from the file.
---@param data table
---@param everything boolean Whether all layers make bodies.
---@return carom.MapInfo
local function read_map(map, data, everything)
  local orientation = input.text(data, "orientation")
  if orientation ~= "orthogonal" then
    input.refuse("its orientation is %s; only orthogonal maps are supported", input.show(orientation))
  end
  map.rows, map.infinite = input.count(data, "height"), input.flag(data, "infinite", false)
  map.tile_width, map.tile_height = input.size(data, "tilewidth"), input.size(data, "tileheight")
  map.tilesets = tilesets.read(map, input.records(data, "tilesets", {}), map.folder)
  local rules = { world = map.world, options = {} }
  READERS.group(map, { x = 0, y = 0, depth = 0, picked = everything, properties = {}, physics = rules }, data)
  for _, name in ipairs(input.keys(map.picks)) do
    if not map.names[name] then input.refuse_unknown("map layer", name, input.keys(map.names)) end
  end
  return {
    width = input.count(data, "width") * map.tile_width * map.scale,
    height = map.rows * map.tile_height * map.scale,
    properties = properties.of(map.project, data, document.word(data, "class"), "map"),
    bodies = map.bodies,
  }
end

---@param world carom.World
---@param path string
---@param options? carom.TiledOptions
---@return carom.MapObjects, carom.MapInfo
return function(world, path, options)
  local _, source = core.where()
  return input.all_or_nothing("tiled", function(bodies)
    options = options or {}
    input.options(options, KEYS)
    local map = { world = world, bodies = bodies, objects = {}, names = {}, cells = 0 }
    map.loaded, map.templates, map.images = {}, {}, {}
    map.picks, map.scale, map.choose = picks_of(options), input.size(options, "scale", 1), options.choose
    if map.choose ~= nil and type(map.choose) ~= "function" then
      input.refuse("choose must be a function, got %s", input.show(map.choose))
    end
    local file = files.beside(source, input.text({ path = path }, "path"))
    map.folder = files.folder(file)
    map.project =
      project_of(map.folder, options.project and files.beside(source, input.text(options, "project")))
    return document.read(file, "map", function(data)
      return map.objects, read_map(map, data, options.layers == nil)
    end)
  end)
end
