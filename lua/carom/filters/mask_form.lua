--- The form of a setup or a mod that uses an engine's own masks: `categories`, and a filter for each layer.

local bits = require "carom.filters.bits"
local categories = require "carom.filters.categories"
local edits = require "carom.filters.edits"
local fields = require "carom.filters.fields"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

local EXPECTED_LAYERS = "a filter for each layer, such as { player = { group = 1 } }"

local form = {}

--- The keys that a file of this form may have.
---@param set carom.filters.RuleSet
---@param mod? boolean
---@return string[]
function form.keys(set, mod)
  local keys = { "categories", "layers", mod and "add_layers" or nil }
  if set.has_matrix then table.move({ "collide", "ignore" }, 1, 2, #keys + 1, keys) end
  return keys
end

--- What `{ add = ..., remove = ... }` makes of a value, and the bits that it names.
---@param scope carom.filters.Scope
---@param at carom.filters.Place
---@param edit table
---@param old integer
---@return integer value, integer named
local function edited(scope, at, edit, old)
  local named = { add = 0, remove = 0 }
  for _, key in ipairs(at:keys(edit, "{ add = ..., remove = ... }")) do
    if not named[key] then at:refuse(rules.unknown("key", key, { "add", "remove" }), key) end
    local value, message, word = bits.parse(scope, edit[key])
    named[key] = value or at:at(key):refuse(message or "", word)
  end
  local both = named.add & named.remove
  if both ~= 0 then at:refuse("this both adds and removes " .. bits.list(scope, both)) end
  return (old | named.add) & ~named.remove, named.add | named.remove
end

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param layer carom.filters.Layer
---@param given any
local function set_fields(setup, at, layer, given)
  if type(given) ~= "table" then at:refuse("expected a table of filter fields, got " .. place.show(given)) end
  local filter, named = layers.take_defaults(setup, at, layer, given), {}
  categories.add_used(setup, at, filter)
  for _, field in ipairs(at.source.mod and setup.set.fields or {}) do
    local name, slot = field.name, field.slot
    if field.kind == "bits" and not fields.is_single(setup.set, slot) and bits.is_edit(filter[name]) then
      filter[name], named[slot] = edited(fields.scope(setup, slot), at:at(name), filter[name], layer[slot])
    end
  end
  local slots, message, key, word = fields.parse(setup, filter)
  if not slots then return (type(key) == "string" and at:at(key) or at):refuse(message or "", word) end
  for _, field in ipairs(setup.set.fields) do
    local slot = field.slot
    if slots[slot] ~= nil then edits.set(setup, layer, slot, slots[slot], at:at(field.name), named[slot]) end
  end
  for pair in pairs(slots.mask and setup.boxes or {}) do
    local other = pair == layer.category and pair or pair & ~layer.category
    if pair & layer.category ~= 0 and other & (named.mask or -1) ~= 0 then setup.boxes[pair] = nil end
  end
end

--- Ticks or clears a box of the matrix, in the rows of both layers.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param kind "collide" | "ignore"
---@param names [string, string]
local function set_box(setup, at, kind, names)
  local a, b = layers.find(setup, at, names[1]), layers.find(setup, at, names[2])
  local was_set, idle, conflicts = true, #setup.idle, #setup.conflicts
  for _, ends in ipairs { { a, b }, { b, a } } do
    local row = layers.own(setup, layers.first_in(setup, setup.layers[ends[1]].category) or ends[1])
    local bit = setup.layers[ends[2]].category
    local mask = kind == "collide" and row.mask | bit or row.mask & ~bit
    local origin = row.origin.mask
    was_set = was_set and mask == row.mask
    edits.set(setup, row, "mask", mask, at, bit)
    row.origin.mask = origin
  end
  setup.boxes[setup.layers[a].category | setup.layers[b].category] = { place = at, word = names[2] }
  -- The two rows have said the same thing twice.
  setup.conflicts[conflicts + 2], setup.idle[idle + 1], setup.idle[idle + 2] = nil, nil, nil
  if was_set and at.source.mod then edits.idle_pair(setup, at, names, kind) end
end

--- Writes a setup's or a mod's data into a setup that is being made.
---@param setup carom.filters.Setup
---@param data table
---@param at carom.filters.Place
function form.apply(setup, data, at)
  if data.categories ~= nil then categories.declare(setup, at:at "categories", data.categories) end
  local key = at.source.mod and "add_layers" or "layers"
  for _, name in ipairs(data[key] == nil and {} or at:at(key):keys(data[key], EXPECTED_LAYERS)) do
    local here = at:at(key):at(name)
    set_fields(setup, here, layers.add(setup, here, name), data[key][name])
  end
  local changed = at.source.mod and data.layers ~= nil and at:at("layers"):keys(data.layers, EXPECTED_LAYERS)
  for _, name in ipairs(changed or {}) do
    local here = at:at("layers"):at(name)
    set_fields(setup, here, layers.own(setup, layers.find(setup, here, name)), data.layers[name])
  end
  if not setup.set.has_matrix then return end
  for _, kind in ipairs { "collide", "ignore" } do
    layers.each_listed(setup, at:at(kind), data[kind], function(here, owner, other)
      set_box(setup, here, kind, { owner, other })
    end)
  end
  layers.share_rows(setup)
end

return form
