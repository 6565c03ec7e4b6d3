--- Turns a `filter` table, in a rule set's own field names, into the core's slots, and back.

local bits = require "carom.filters.bits"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

--- The slot meant by each name that an engine or another rule set uses, in lower case without underscores.
---@type table<string, carom.filters.Slot>
local SPELLINGS = {}
for slot, names in pairs {
  category = "category categories categorybits categorybitmask layer layers collisionlayer memberships",
  mask = "mask maskbits collision collisionbitmask collisionmask layercollisionmask filter",
  contact_test = "contacttest contacttestbitmask contacttestmask",
  group = "group groupindex",
  types = "activecollisiontypes",
  events = "activeevents",
} do
  for name in names:gmatch "%S+" do
    SPELLINGS[name] = slot
  end
end

local fields = {}

---@param set carom.filters.RuleSet
---@param key any
---@return string
local function unknown_field(set, key)
  if #set.names == 0 then return "rule set pairs has no filter fields: give the shape a layer" end
  if type(key) ~= "string" then return "a filter takes named fields: " .. table.concat(set.names, ", ") end
  local slot = SPELLINGS[key:lower():gsub("_", "")]
  if not slot then return rules.unknown("filter field", key, set.names) end
  local start = ("rule set %s has no field %s; "):format(set.name, place.show(key))
  if set.field[slot] then return start .. 'write "' .. set.field[slot].name .. '"' end
  return start .. "it has " .. table.concat(set.names, ", ")
end

--- The first in sorted order, so that the message is the same in every run.
---@param set carom.filters.RuleSet
---@param filter table
---@return any
local function stray_key(set, filter)
  local stray
  for key in pairs(filter) do
    if type(key) ~= "string" then return key end
    if not set.slot[key] and (not stray or key < stray) then stray = key end
  end
  return stray
end

--- What names the bits of a field: the setup's categories, unless the engine has constants for it.
---@param scope carom.filters.Scope
---@param slot carom.filters.Slot
---@return carom.filters.Scope
function fields.scope(scope, slot)
  local constants = scope.set.constants and scope.set.constants[slot]
  if not constants then return scope end
  local own = { set = scope.set, categories = {}, category_bits = {} }
  for i, constant in ipairs(constants) do
    own.categories[i], own.category_bits[constant[1]] = constant[1], constant[2]
  end
  return own
end

--- Whether a field holds one category, and no union of them.
---@param set carom.filters.RuleSet
---@param slot carom.filters.Slot
---@return boolean
function fields.is_single(set, slot)
  return slot == "category" and (set.numbered_layer or set.group_names ~= nil)
end

---@param scope carom.filters.Scope
---@param value any
---@return integer?, string?, any
local function parse_single(scope, value)
  local set = scope.set
  local number = set.numbered_layer and type(value) == "number" and math.tointeger(value)
  if number and number >= 0 and number < set.bits then return 1 << number end
  if type(value) == "string" then
    local bit, message, word = bits.parse(scope, value)
    if not bit or bits.count(bit) == 1 or bit == 0 and set.group_names then return bit, message, word end
  end
  local numbers = set.numbered_layer and (", or a number from 0 to %d"):format(set.bits - 1) or ""
  return nil, ("expected one name%s, got %s"):format(numbers, place.show(value))
end

---@param scope carom.filters.Scope
---@param field carom.core.Field
---@param value any
---@return integer | boolean | nil, string?, any
local function parse_value(scope, field, value)
  if fields.is_single(scope.set, field.slot) then return parse_single(scope, value) end
  if field.kind == "bits" then return bits.parse(fields.scope(scope, field.slot), value) end
  if field.kind == "flag" then
    if type(value) == "boolean" then return value end
    return nil, "expected true or false, got " .. place.show(value)
  end
  local whole = type(value) == "number" and math.tointeger(value)
  if whole and whole >= field.min and whole <= field.max then return whole end
  local wording = "rule set %s takes a whole number from %d to %d, got %s"
  return nil, wording:format(scope.set.name, field.min, field.max, place.show(value))
end

--- Returns the slots given; or nil, a message, the key at fault, and the word in its value if there is one.
---@param scope carom.filters.Scope
---@param filter table
---@return carom.core.Filter?, string?, any, any
function fields.parse(scope, filter)
  local set, slots = scope.set, {}
  local stray = stray_key(set, filter)
  if stray ~= nil then return nil, unknown_field(set, stray), stray end
  for _, field in ipairs(set.fields) do
    if filter[field.name] ~= nil then
      local value, message, word = parse_value(scope, field, filter[field.name])
      if value == nil then return nil, message, field.name, word end
      slots[field.slot] = value
    end
  end
  return slots
end

--- A slot's value as the engine's own API has it: mostly a number, but a layer's index or a group's name.
---@param scope carom.filters.Scope
---@param slot carom.filters.Slot
---@param value any
---@return any
local function plain(scope, slot, value)
  local set = scope.set
  if set.numbered_layer and slot == "category" then return bits.count(value - 1) end
  if not set.group_names or set.field[slot].kind ~= "bits" then return value end
  local names, unnamed = bits.names(scope, value)
  if slot == "category" then return names[1] or value == 0 and "none" or bits.hex(set, value) end
  return unnamed == 0 and names or value
end

--- A side's filter under the rule set's field names.
---@param scope carom.filters.Scope
---@param side carom.core.Side
---@return carom.Filter
function fields.describe(scope, side)
  local filter = {}
  for _, field in ipairs(scope.set.fields) do
    filter[field.name] = plain(scope, field.slot, side[field.slot])
  end
  return filter
end

--- A slot's value as explanations show it, such as "0x0003 (world, crate)" or "false".
---@param scope carom.filters.Scope
---@param slot carom.filters.Slot
---@param value any
---@return string
function fields.show(scope, slot, value)
  local field = scope.set.field[slot]
  if not field or field.kind ~= "bits" then return tostring(value) end
  if slot ~= "category" or not scope.set.numbered_layer then
    return bits.describe(fields.scope(scope, slot), value)
  end
  local name = bits.names(scope, value)[1]
  return plain(scope, slot, value) .. (name and " (" .. name .. ")" or "")
end

return fields
