--- What both forms of setup do with layers: declare them and look them up.

local edits = require "carom.filters.edits"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

local MAX_NAME_BYTES = 255
local TYPES = { "dynamic", "kinematic", "static", dynamic = true, kinematic = true, static = true }

--- Also the side of a shape in that layer: solid, and on a dynamic body, unless the layer says otherwise.
---@class carom.filters.Layer: carom.core.Layer, carom.core.Side
---@field place carom.filters.Place Where it was declared.
---@field origin table<carom.filters.Slot, carom.filters.Place> Who set each slot that is not the default.
---@field short_name? string Of an object of a project, whose `name` is FILE:NODE.
---@field shared_row? carom.filters.Place The origin of the mask, if that came from another layer.
---@field claims table<carom.filters.Slot, carom.filters.Claim[]> What mods have done to each, and still
--- holds.

local layers = { MAX = 256 }

--- Refuses what cannot name a layer, a category or a setup.
---@param at carom.filters.Place
---@param name any
function layers.check_name(at, name)
  if type(name) ~= "string" then at:refuse("a name must be a string, got " .. place.show(name)) end
  if #name == 0 or #name > MAX_NAME_BYTES or name:find("\0", 1, true) then
    at:refuse(("a name must have 1 to %d bytes, none of them zero"):format(MAX_NAME_BYTES), name)
  end
  if at.source.index and not utf8.len(name) then
    at:refuse("the name " .. place.show(name) .. " is not UTF-8; save the file as UTF-8", name)
  end
end

--- Adds a layer with the rule set's defaults. Only a project may bring more than a world can hold.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name any
---@return carom.filters.Layer
function layers.add(setup, at, name)
  layers.check_name(at, name)
  if name == "*" then at:refuse('"*" cannot name a layer: as a selector it matches anything', name) end
  if setup.index[name] then at:refuse("the layer " .. place.show(name) .. " is already declared", name) end
  if #setup.layers >= layers.MAX and not at.fixed_line then
    at:refuse(("a setup may have at most %d layers"):format(layers.MAX), name)
  end
  local layer =
    { name = name, layer = name, place = at, origin = {}, claims = {}, sensor = false, type = "dynamic" }
  for slot, value in pairs(setup.set.defaults) do
    layer[slot] = value
  end
  table.insert(setup.layers, layer)
  setup.index[name] = #setup.layers
  return layer
end

---@param setup carom.filters.Setup
---@return string[]
function layers.names(setup)
  local names = {}
  for i, layer in ipairs(setup.layers) do
    names[i] = layer.name
  end
  return names
end

--- The position of a layer that a file names.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name any
---@return integer
function layers.find(setup, at, name)
  if not setup.index[name] then
    local hint = at.source.mod and " (a mod adds layers through add_layers)" or ""
    at:refuse(rules.unknown("layer", name, layers.names(setup)) .. hint, name)
  end
  return setup.index[name]
end

--- A shallow copy, for a mod to change.
---@generic T: table
---@param original T
---@return T
function layers.copy(original)
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  return copy
end

--- A layer that is to be changed. Until now it may have been shared with an older setup.
---@param setup carom.filters.Setup
---@param i integer
---@return carom.filters.Layer
function layers.own(setup, i)
  local layer = layers.copy(setup.layers[i])
  setup.layers[i], layer.origin, layer.claims = layer, layers.copy(layer.origin), layers.copy(layer.claims)
  return layer
end

--- Sets a layer's `sensor` and `type` from a file's table, and returns the rest of that table.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param layer carom.filters.Layer
---@param given table
---@return table
function layers.take_defaults(setup, at, layer, given)
  local rest, sensor, kind = layers.copy(given), given.sensor, given.type
  if sensor ~= nil and type(sensor) ~= "boolean" then
    at:at("sensor"):refuse("expected true or false, got " .. place.show(sensor))
  end
  if kind ~= nil and TYPES[kind] ~= true then
    at:at("type"):refuse(rules.unknown("body type", kind, TYPES))
  end
  for _, key in ipairs { "sensor", "type" } do
    if rest[key] ~= nil then edits.set(setup, layer, key, rest[key], at:at(key)) end
    rest[key] = nil
  end
  return rest
end

--- Calls `visit` for each pair in a table such as `collide`, with the place of its list.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param lists any
---@param visit fun(at: carom.filters.Place, owner: string, other: any)
function layers.each_listed(setup, at, lists, visit)
  if lists == nil then return end
  for _, owner in ipairs(at:keys(lists, 'a list for each layer, such as { shot = { "enemy" } }')) do
    local here, others = at:at(owner), type(lists[owner]) == "string" and { lists[owner] } or lists[owner]
    layers.find(setup, here, owner)
    if not place.is_list(others) then here:refuse "expected a list of layer names" end
    for _, other in ipairs(others) do
      visit(here, owner, other)
    end
  end
end

--- The position of the first layer of a category. Under a matrix, its mask is the category's row.
---@param setup carom.filters.Setup
---@param category integer
---@return integer?
function layers.first_in(setup, category)
  for i, layer in ipairs(setup.layers) do
    if layer.category == category then return i end
  end
end

--- Under a matrix, gives each layer that has no mask of its own the row of its category.
---@param setup carom.filters.Setup
function layers.share_rows(setup)
  for i, layer in ipairs(setup.layers) do
    local first = setup.layers[layers.first_in(setup, layer.category)]
    if first ~= layer and (not layer.origin.mask or layer.origin.mask == layer.shared_row) then
      layer = layers.own(setup, i)
      layer.mask, layer.origin.mask, layer.shared_row = first.mask, first.origin.mask, first.origin.mask
    end
  end
end

return layers
