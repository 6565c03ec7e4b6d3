--- A map's tilesets, and the tile that a global number stands for.

local core = require "carom.core"
local document = require "carom.import.tiled.document"
local files = require "carom.util.files"
local input = require "carom.import.input"
local properties = require "carom.import.tiled.properties"

local FLIP_X, FLIP_Y, FLIP_DIAGONAL, NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1

--- Where a tile object's position lies on it, in parts of its size from the top left.
local ANCHORS = {
  unspecified = { 0, 1 },
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

---@class carom.import.Tileset
---@field name string
---@field folder string
---@field data table As in the file.
---@field width number
---@field height number
---@field count integer As the file states it.
---@field tiles table<integer, table> By id, those that the file says more of.
---@field properties table<string, any>
---@field offset number[]
---@field anchor number[]
---@field fits_grid boolean Whether tile layers draw its tiles at the size of a cell.
---@field keeps_aspect boolean

---@class carom.import.Tile
---@field label string
---@field id integer
---@field set carom.import.Tileset
---@field width number
---@field height number
---@field class? string
---@field properties table<string, any>
---@field own_properties table<string, any> Without those of its class and its tileset.
---@field objects table[] Its collision shapes.
---@field flip_x boolean
---@field flip_y boolean
---@field flip_diagonal boolean

---@alias carom.import.Tilesets { first: integer, set: carom.import.Tileset }[]

--- Before Tiled 1.2, JSON had the tiles in one table and their properties in another, each by id as text.
---@param data table
---@return table<integer, table>
local function tiles_of(data)
  local tiles, given = {}, input.table(data, "tiles", {})
  if given[1] then
    for _, tile in ipairs(input.records(data, "tiles")) do
      tiles[input.id(tile, "id")] = tile
    end
    return tiles
  end
  local values, types = input.table(data, "tileproperties", {}), input.table(data, "tilepropertytypes", {})
  for _, key in ipairs(input.keys(input.merged(given, values))) do
    tiles[input.id({ ["a tile's id"] = key }, "a tile's id")] =
      input.merged(input.table(given, key, {}), { properties = values[key], propertytypes = types[key] })
  end
  return tiles
end

---@param map carom.import.Map
---@param data table
---@param folder string
---@return carom.import.Tileset
local function read_set(map, data, folder)
  local offset, alignment =
    input.table(data, "tileoffset", {}), input.text(data, "objectalignment", "unspecified")
  return {
    folder = folder,
    data = data,
    name = input.text(data, "name", ""),
    width = input.number(data, "tilewidth"),
    height = input.number(data, "tileheight"),
    count = input.count(data, "tilecount", NUMBER),
    tiles = tiles_of(data),
    properties = properties.of(map.project, data, document.word(data, "class"), "tileset"),
    offset = { input.number(offset, "x", 0), input.number(offset, "y", 0) },
    anchor = ANCHORS[alignment] or input.refuse_unknown("objectalignment", alignment, input.keys(ANCHORS)),
    fits_grid = data.tilerendersize == "grid",
    keeps_aspect = data.fillmode == "preserve-aspect-fit",
  }
end

--- A Lua map names its tileset's source and, where there is one, its export. A game may ship either.
---@param entry table
---@param folder string
---@return string?
local function path_of(entry, folder)
  if entry.tilewidth then return nil end
  local path = files.join(folder, input.text(entry, entry.filename and "filename" or "source"))
  local export = document.word(entry, "exportfilename")
  return export and not files.kind(path) and files.join(folder, export) or path
end

local tilesets = {}

---@param map carom.import.Map
---@param entries table[] As a map or a template lists them.
---@param folder string
---@return carom.import.Tilesets
function tilesets.read(map, entries, folder)
  local list, loaded = {}, map.loaded
  local function read_file(data, own_folder)
    return read_set(map, data, own_folder)
  end
  for i, entry in ipairs(entries) do
    input.within("tileset " .. i, function()
      local path, first = path_of(entry, folder), input.id(entry, "firstgid")
      if i > 1 and first < list[i - 1].first then input.refuse "its firstgid is below the one before" end
      if path then loaded[path] = loaded[path] or document.read(path, "tileset", read_file) end
      list[i] = { first = first, set = loaded[path] or read_set(map, entry, folder) }
    end)
  end
  return list
end

--- As in Tiled, it is the image that counts, where it can be read, and not the size that was saved with it.
---@param map carom.import.Map
---@param set carom.import.Tileset
---@param owner table The data of the tileset or of a tile.
---@return number? width
---@return number? height
local function image_size(map, set, owner)
  local source = document.word(owner, "image")
  if not source then return end
  local path = files.join(set.folder, source)
  map.images[path] = map.images[path] or files.kind(path) == "file" and { core.image_size(path) } or {}
  return map.images[path][1], map.images[path][2]
end

--- Whether a tile lies on the tileset's image, which may have grown since the file was saved.
---@param map carom.import.Map
---@param set carom.import.Tileset
---@param id integer
---@return boolean
local function is_on_image(map, set, id)
  local width, height = image_size(map, set, set.data)
  if not width or set.width <= 0 or set.height <= 0 then return false end
  local margin, spacing = input.count(set.data, "margin", 0), input.count(set.data, "spacing", 0)
  local columns = (width - margin + spacing) // (set.width + spacing)
  return columns > 0 and id < columns * ((height - margin + spacing) // (set.height + spacing))
end

--- A tile with an image of its own is that image, or the part of it that its `width` and `height` give.
---@param map carom.import.Map
---@param set carom.import.Tileset
---@param data table
---@return number, number
local function size_of(map, set, data)
  if input.number(data, "width", 0) ~= 0 or input.number(data, "height", 0) ~= 0 then
    return input.size(data, "width", set.width), input.size(data, "height", set.height)
  end
  local width, height = image_size(map, set, data)
  return width or input.size(data, "imagewidth", set.width),
    height or input.size(data, "imageheight", set.height)
end

--- Before Tiled 1.1, the group of a tile's collision shapes could have properties, which are the tile's.
---@param map carom.import.Map
---@param set carom.import.Tileset
---@param id integer
---@param gid integer
---@return carom.import.Tile
local function read_tile(map, set, id, gid)
  local data, project = set.tiles[id] or {}, map.project
  local group = input.table(data, data.objectGroup and "objectGroup" or "objectgroup", {})
  local class, width, height = document.class(data), size_of(map, set, data)
  local own = input.merged(properties.own(project, group), properties.own(project, data))
  return {
    id = id,
    set = set,
    width = width,
    height = height,
    class = class,
    properties = input.merged(set.properties, properties.of_class(project, class, "tile"), own),
    own_properties = own,
    objects = input.records(group, "objects", {}),
    flip_x = gid & FLIP_X ~= 0,
    flip_y = gid & FLIP_Y ~= 0,
    flip_diagonal = gid & FLIP_DIAGONAL ~= 0,
    label = "",
  }
end

--- Nil for an empty cell.
---@param map carom.import.Map
---@param list carom.import.Tilesets
---@param gid integer
---@return carom.import.Tile?
function tilesets.tile(map, list, gid)
  local number, low, high = gid & NUMBER, 0, #list
  if number == 0 then return nil end
  while low < high do
    local middle = (low + high + 1) // 2
    if list[middle].first <= number then
      low = middle
    else
      high = middle - 1
    end
  end
  local set, id = low > 0 and list[low].set, low > 0 and number - list[low].first or 0
  if not set or id >= set.count and not set.tiles[id] and not is_on_image(map, set, id) then
    return input.refuse("tile number %d is in none of the tilesets", number)
  end
  local label = ("tile %d of tileset %s"):format(id, input.show(set.name))
  local tile = input.within(label, read_tile, map, set, id, gid)
  if tile.width <= 0 or tile.height <= 0 then input.refuse("%s has no size", label) end
  tile.label = label
  return tile
end

return tilesets
