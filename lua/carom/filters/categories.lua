--- Gives names to the bits of a setup that is being made.

local bits = require "carom.filters.bits"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"

local MAX_CATEGORIES = 256

local categories = {}

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name string
---@param value integer
function categories.add(setup, at, name, value)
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

--- A name like this one that is free, and that would not be read as bits.
---@param setup carom.filters.Setup
---@param name string
---@return string
function categories.free_name(setup, name)
  while bits.named(setup, name) or bits.digits(name) do
    name = "_" .. name
  end
  return name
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

--- Gives a name the lowest free bit.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param name any
function categories.add_next(setup, at, name)
  layers.check_name(at, name)
  local bit = free_bit(setup)
  if bit == 0 then
    local wording = "no bit is left for %s: rule set %s has %d"
    at:refuse(wording:format(place.show(name), setup.set.name, setup.set.bits), name)
  end
  categories.add(setup, at, name, bit)
end

--- Reads a file's `categories`.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param given any
function categories.declare(setup, at, given)
  if place.is_list(given) then
    for _, name in ipairs(given) do
      if not (setup.set.group_names and setup.category_bits[name]) then
        categories.add_next(setup, at, name)
      end
    end
    return
  end
  local unnamed = { set = setup.set, categories = {}, category_bits = {} }
  for _, name in ipairs(at:keys(given, "a list of names, or bits for each name")) do
    local value, message = bits.parse(unnamed, given[name])
    layers.check_name(at:at(name), name)
    if not value then return at:at(name):refuse(message or "") end
    categories.add(setup, at:at(name), name, value)
  end
end

--- Where names exist by being used, the new ones in a filter, each with its field.
---@param setup carom.filters.Setup
---@param filter table
---@return { name: string, field: string }[]
function categories.new_in(setup, filter)
  local found, seen = {}, {}
  local function look(value, field, depth)
    if type(value) == "string" and not (seen[value] or bits.named(setup, value) or bits.digits(value)) then
      found[#found + 1], seen[value] = { name = value, field = field }, true
    elseif type(value) == "table" and depth < 2 then
      for _, item in ipairs(value.add and { value.add } or value) do
        look(item, field, depth + 1)
      end
    end
  end
  for _, field in ipairs(setup.set.group_names and setup.set.fields or {}) do
    if field.kind == "bits" then look(filter[field.name], field.name, 0) end
  end
  return found
end

--- Declares those names.
---@param setup carom.filters.Setup
---@param at carom.filters.Place The filter's.
---@param filter table
function categories.add_used(setup, at, filter)
  for _, new in ipairs(categories.new_in(setup, filter)) do
    categories.add_next(setup, at:at(new.field), new.name)
  end
end

return categories
