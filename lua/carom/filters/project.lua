--- Makes a setup of a game's project, and finds the side of each of its objects.

local categories = require "carom.filters.categories"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"
local projects = require "carom.projects"
local rules = require "carom.filters.rules"
local session = require "carom.util.session"
local setups = require "carom.filters.setup"
local text = require "carom.util.text"

local MAX_NAME_CHARACTERS = 60
local MAX_OBJECTS_SHOWN = 2

--- What was read, and what the setup made of it.
---@class carom.filters.Project: carom.projects.Project
---@field members table<string, carom.projects.Object[]> By layer.
---@field layer_of table<string, string> By `key_of` a filter.
---@field group_bits table<string, integer> By the project's own spelling of a name.

local project = {}

--- A name from a project, as one that a filter file can hold.
---@param name string
---@return string
local function usable(name)
  name = text.safe(name)
  name = name:sub(1, (utf8.offset(name, MAX_NAME_CHARACTERS + 1) or 0) - 1)
  return (name == "" or name == "*") and "_" .. name or name
end

---@param spot carom.projects.Spot
---@return carom.filters.Place
local function place_of(spot)
  return place.fixed(spot.file, spot.line)
end

--- A slot of an object's filter. A list of group names becomes their bits.
---@param setup carom.filters.Setup
---@param object carom.projects.Object
---@param slot carom.filters.Slot
---@return any
local function value_of(setup, object, slot)
  local value = object.values[slot]
  if value == nil then return setup.set.defaults[slot] end
  if type(value) ~= "table" then return value end
  local union = 0
  for _, name in ipairs(value) do
    union = union | setup.project.group_bits[name]
  end
  return union
end

--- Objects with one key share a layer.
---@param setup carom.filters.Setup
---@param object carom.projects.Object
---@return string
local function key_of(setup, object)
  local parts = { object.values.type or "dynamic", tostring(object.values.sensor == true) }
  for i, slot in ipairs(setup.set.slots) do
    parts[i + 2] = tostring(value_of(setup, object, slot))
  end
  return table.concat(parts, " ")
end

---@param object carom.projects.Object
---@return table<carom.filters.Slot, carom.filters.Place>
local function origins_of(object)
  local origins = {}
  for slot, spot in pairs(object.origins) do
    origins[slot] = place_of(spot)
  end
  return origins
end

--- The first of an object's names that is free, or else the last with a number.
---@param setup carom.filters.Setup
---@param object carom.projects.Object
---@param numbers table<string, integer> The last number given to each name.
---@return string
local function free_name(setup, object, numbers)
  local name
  for _, choice in ipairs(object.names) do
    name = usable(choice)
    if not setup.index[name] then return name end
  end
  repeat
    numbers[name] = (numbers[name] or 1) + 1
  until not setup.index[name .. " " .. numbers[name]]
  return name .. " " .. numbers[name]
end

---@param setup carom.filters.Setup
---@param object carom.projects.Object
---@param name string
local function add_layer(setup, object, name)
  local layer = layers.add(setup, place_of(object), name)
  for slot in pairs(object.values) do
    layer[slot] = value_of(setup, object, slot)
  end
  layer.origin = origins_of(object)
end

---@param setup carom.filters.Setup
---@param read carom.filters.Project
local function add_categories(setup, read)
  for _, category in ipairs(read.categories) do
    local is_default = setup.set.group_names and category.name == setup.set.group_names.default
    local name = is_default and category.name or categories.free_name(setup, usable(category.name))
    if category.bit then
      categories.add(setup, place_of(category), name, category.bit)
    elseif not is_default then
      categories.add_next(setup, place_of(category), name)
    end
    read.group_bits[category.name], setup.category_places[name] =
      setup.category_bits[name], place_of(category)
  end
end

--- Reads a project's folder, or refuses it. Warns of each file that could not be read.
---@param folder string
---@return carom.filters.Setup
function project.read(folder)
  local read, problem = projects.read(folder)
  if not read then return place.refuse(problem or "") end
  ---@cast read carom.filters.Project
  for _, note in ipairs(read.notes) do
    session.warn(("%s%s: %s"):format(note.file, note.line and ":" .. note.line or "", note.message))
  end
  local setup, numbers = setups.empty(rules.sets[read.rules]), {}
  setup.name, setup.source, setup.project = read.name and usable(read.name), folder, read
  read.members, read.layer_of, read.group_bits = {}, {}, {}
  add_categories(setup, read)
  for _, list in ipairs { read.layers, read.objects } do
    for _, object in ipairs(list) do
      local key = key_of(setup, object)
      if not read.layer_of[key] then
        local name = free_name(setup, object, numbers)
        add_layer(setup, object, name)
        read.layer_of[key], read.members[name] = name, {}
      end
      if list == read.objects then table.insert(read.members[read.layer_of[key]], object) end
    end
  end
  if setup.set.has_matrix then layers.share_rows(setup) end
  return setup
end

--- An object as `why` takes it, such as "player.tscn:HurtBox".
---@param object carom.projects.Object
---@return string
function project.label(object)
  return object.path .. ":" .. object.node .. (object.part and "[" .. object.part .. "]" or "")
end

--- Some of the objects in a layer, in words; nil if it has none.
---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@return string?
function project.members(setup, layer)
  local labels = {}
  for i, object in ipairs(setup.project.members[layer.name] or {}) do
    labels[i] = project.label(object)
  end
  return labels[1] and text.some(labels, MAX_OBJECTS_SHOWN)
end

--- An object's layer as mods have left it, but with the object's own lines as its origins.
---@param setup carom.filters.Setup
---@param object carom.projects.Object
---@return carom.filters.Layer
local function side_of(setup, object)
  local layer = setup.layers[setup.index[setup.project.layer_of[key_of(setup, object)]]]
  local side = layers.copy(layer)
  side.name, side.place, side.origin = project.label(object), place_of(object), origins_of(object)
  side.short_name = object.names[1]
  for slot, value in pairs(object.own or {}) do
    side[slot] = value
  end
  for slot, at in pairs(layer.origin) do
    if at.source.mod then side.origin[slot] = at end
  end
  return side
end

--- The sides that FILE:NODE stands for: several where a node has several filters, unless "[PART]" picks one.
--- Returns nil and a message if there is none.
---@param setup carom.filters.Setup
---@param label string
---@return carom.filters.Layer[]?, string?
function project.sides(setup, label)
  local path, node = label:gsub("^res://", ""):gsub("^%.?/", ""):match "^(.-%.%a+):(.*)$"
  if not path then return nil end
  local whole, part = node:match "^(.*)%[(.*)%]$"
  local objects, sides, known = setup.project.find(path, node), {}, {}
  for _, object in ipairs(objects[1] and objects or whole and setup.project.find(path, whole) or {}) do
    if objects[1] or object.part == part then sides[#sides + 1] = side_of(setup, object) end
  end
  if sides[1] then return sides end
  for _, object in ipairs(setup.project.objects) do
    if object.path == path then known[#known + 1] = object.node end
  end
  if not known[1] then return nil, ("no file %s with anything that collides"):format(place.show(path)) end
  return nil, path .. ": " .. rules.unknown("collision object", node, known)
end

return project
