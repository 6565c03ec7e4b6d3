--- The form of a setup or a mod that uses an engine's own masks: `categories`, and a filter for each layer.

local bits = require "carom.filters.bits"
local layers = require "carom.filters.layers"
local parse_fields = require "carom.filters.fields"
local place = require "carom.filters.place"

local MAX_CATEGORIES = 256

local form = {
  setup_keys = { "categories", "layers" },
  mod_keys = { "categories", "layers", "add_layers" },
}

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name string
---@param value integer
local function add_category(setup, at, name, value)
  if bits.digits(name) then at:refuse(place.show(name) .. " reads as a number; pick another name", name) end
  local meaning = bits.named(setup, name)
  if meaning and meaning ~= value then
    local wording = "%s already stands for %s; pick another name"
    at:refuse(wording:format(place.show(name), bits.hex(setup.set, meaning)), name)
  end
  if meaning then return end
  if #setup.categories == MAX_CATEGORIES then
    at:refuse(("a setup may have at most %d categories"):format(MAX_CATEGORIES), name)
  end
  table.insert(setup.categories, name)
  setup.category_bits[name], setup.category_places[name] = value, at
end

--- The lowest bit that no category has, nor any layer by its number; 0 if there is none.
---@param setup carom.filters.Setup
---@return integer
local function free_bit(setup)
  local used = 0
  local function use(value)
    used = value == setup.set.all and used or used | value
  end
  for _, name in ipairs(setup.categories) do
    use(setup.category_bits[name])
  end
  for _, layer in ipairs(setup.layers) do
    use(layer.category)
  end
  return ~used & (used + 1) & setup.set.all
end

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param categories any
local function add_categories(setup, at, categories)
  if place.is_list(categories) then
    for _, name in ipairs(categories) do
      layers.check_name(at, name)
      local bit = free_bit(setup)
      if bit == 0 then
        local wording = "no bit is left for %s: rule set %s has %d"
        at:refuse(wording:format(place.show(name), setup.set.name, setup.set.bits), name)
      end
      add_category(setup, at, name, bit)
    end
    return
  end
  local unnamed = { set = setup.set, categories = {}, category_bits = {} }
  for _, name in ipairs(at:keys(categories, "a list of names, or bits for each name")) do
    local value, message = bits.parse(unnamed, categories[name])
    layers.check_name(at:at(name), name)
    if not value then return at:at(name):refuse(message or "") end
    add_category(setup, at:at(name), name, value)
  end
end

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param layer carom.filters.Layer
---@param filter any
---@param existing boolean Whether the layer was there before this file.
local function set_fields(setup, at, layer, filter, existing)
  if type(filter) ~= "table" then
    at:refuse("expected a table of filter fields, got " .. place.show(filter))
  end
  local slots, message, key, word = parse_fields(setup, filter)
  if not slots then return (type(key) == "string" and at:at(key) or at):refuse(message or "", word) end
  for _, field in ipairs(setup.set.fields) do
    local slot = setup.set.slot[field]
    if existing and slots[slot] == layer[slot] then
      table.insert(setup.idle, { place = at:at(field), layer = layer.name, field = field })
    elseif slots[slot] then
      layer[slot], layer.origin[slot] = slots[slot], at:at(field)
    end
  end
end

local EXPECTED_LAYERS = "a filter for each layer, such as { player = { group = 1 } }"

--- Writes a setup's or a mod's data into a setup that is being made.
---@param setup carom.filters.Setup
---@param data table
---@param at carom.filters.Place
function form.apply(setup, data, at)
  if data.categories ~= nil then add_categories(setup, at:at "categories", data.categories) end
  local key = at.source.mod and "add_layers" or "layers"
  for _, name in ipairs(data[key] == nil and {} or at:at(key):keys(data[key], EXPECTED_LAYERS)) do
    local here = at:at(key):at(name)
    set_fields(setup, here, layers.add(setup, here, name), data[key][name], false)
  end
  if not at.source.mod or data.layers == nil then return end
  for _, name in ipairs(at:at("layers"):keys(data.layers, EXPECTED_LAYERS)) do
    local here = at:at("layers"):at(name)
    local i = layers.find(setup, here, name)
    local layer = layers.copy(setup.layers[i])
    setup.layers[i], layer.origin = layer, layers.copy(layer.origin)
    set_fields(setup, here, layer, data.layers[name], true)
  end
end

return form
