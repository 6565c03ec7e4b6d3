--- What both forms of setup do with layers: declare them and look them up.

local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

local MAX_LAYERS = 256
local MAX_NAME_BYTES = 255

--- Also the side of a solid shape on a dynamic body in that layer.
---@class carom.filters.Layer: carom.core.Layer, carom.core.Side
---@field place carom.filters.Place Where it was declared.
---@field origin table<carom.filters.Slot, carom.filters.Place> Who set each slot that is not the default.

local layers = {}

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

--- Adds a layer with the rule set's defaults.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name any
---@return carom.filters.Layer
function layers.add(setup, at, name)
  layers.check_name(at, name)
  if name == "*" then at:refuse('"*" cannot name a layer: as a selector it matches anything', name) end
  if setup.index[name] then at:refuse("the layer " .. place.show(name) .. " is already declared", name) end
  if #setup.layers == MAX_LAYERS then
    at:refuse(("a setup may have at most %d layers"):format(MAX_LAYERS), name)
  end
  local layer = { name = name, layer = name, place = at, origin = {} }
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

return layers
