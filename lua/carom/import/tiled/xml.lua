--- Reads Tiled's XML (maps, tilesets, templates, object types) into the form that its JSON has.

local input = require "carom.import.input"
local properties = require "carom.import.tiled.properties"

local MAX_DEPTH = 100

---@alias carom.import.Closer fun(element: table, parent: table, text: string, parent_tag: string)

---@param owner table
---@param key string
---@param item table
local function append(owner, key, item)
  owner[key] = input.table(owner, key, {})
  table.insert(owner[key], item)
end

---@param kind string
---@return carom.import.Closer
local function layer(kind)
  return function(element, parent, _, parent_tag)
    element.type = kind
    if parent_tag == "tile" then
      parent.objectgroup = element
    else
      append(parent, "layers", element)
    end
  end
end

---@param key string
---@return carom.import.Closer
local function listed(key)
  return function(element, parent)
    append(parent, key, element)
  end
end

---@param key string
---@return carom.import.Closer
local function single(key)
  return function(element, parent)
    parent[key] = element
  end
end

---@param key string
---@return carom.import.Closer
local function outline(key)
  return function(element, parent)
    parent[key] = {}
    for pair in input.text(element, "points"):gmatch "%S+" do
      local x, y = pair:match "^([^,]*),(.*)$"
      append(parent, key, { x = x or pair, y = y })
    end
  end
end

--- A property, or an item of a list. An object type calls the value its default.
---@type carom.import.Closer
local function property(element, parent, text)
  local members = input.records(element, "properties", {})
  ---@type any
  local value = properties.typed(element.value or element.default or text, element.type)
  if element.type == "list" then
    value = members
  elseif element.type == "class" then
    value = {}
    for _, member in ipairs(members) do
      value[input.text(member, "name")] = member.value
    end
  end
  append(parent, "properties", { name = element.name, propertytype = element.propertytype, value = value })
end

--- The oldest maps have an element for each cell.
---@param element table
---@param text string
---@return string|table
local function cell_data(element, text)
  if not element.tiles then return text end
  local gids = {}
  for i, tile in ipairs(input.records(element, "tiles")) do
    gids[i] = input.id(tile, "gid", 0)
  end
  return gids
end

--- What each element gives its parent. Others are skipped, as the format asks.
---@type table<string, carom.import.Closer>
local CLOSERS = {
  layer = layer "tilelayer",
  objectgroup = layer "objectgroup",
  imagelayer = layer "imagelayer",
  group = layer "group",
  tileset = listed "tilesets",
  tile = listed "tiles",
  object = listed "objects",
  objecttype = listed "objecttypes",
  tileoffset = single "tileoffset",
  ellipse = single "ellipse",
  capsule = single "capsule",
  point = single "point",
  text = single "text",
  polygon = outline "polygon",
  polyline = outline "polyline",
  property = property,
  item = property,
  properties = function(element, parent)
    parent.properties = element.properties
  end,
  image = function(element, parent)
    parent.image, parent.imagewidth, parent.imageheight = element.source, element.width, element.height
  end,
  chunk = function(element, parent, text)
    element.data = cell_data(element, text)
    append(parent, "chunks", element)
  end,
  data = function(element, parent, text)
    parent.encoding, parent.compression = element.encoding, element.compression
    parent.chunks, parent.data = element.chunks, cell_data(element, text)
  end,
}

---@param text string
---@return table
return function(text)
  local open, root = {}, {}
  local parser = require("lxp").new {
    StartElement = function(_, tag, attributes)
      if #open == MAX_DEPTH then input.refuse("its elements are nested more than %d deep", MAX_DEPTH) end
      open[#open + 1] = { tag = tag, element = attributes }
    end,
    CharacterData = function(_, piece)
      table.insert(open[#open], piece)
    end,
    EndElement = function(self, tag)
      local own = table.remove(open)
      local parent = open[#open]
      if not parent then
        root = own.element
        root.type = tag
      elseif CLOSERS[tag] then
        input.within(
          "line " .. self:pos(),
          CLOSERS[tag],
          own.element,
          parent.element,
          table.concat(own),
          parent.tag
        )
      end
    end,
  }
  local ok, problem, line = parser:parse(text)
  if ok then
    ok, problem, line = parser:parse()
  end
  if problem == "out of memory" then input.refuse "not enough memory" end
  if not ok then input.refuse("line %d: not valid XML: %s", line, problem) end
  parser:close()
  if root.type == "template" then
    root.object, root.tileset = input.records(root, "objects", {})[1], input.records(root, "tilesets", {})[1]
  end
  return root
end
