--- Turns a `filter` table, in a rule set's own field names, into the core's slots.

local bits = require "carom.filters.bits"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

--- The slot meant by each name that an engine or another rule set uses, in lower case without underscores.
---@type table<string, carom.filters.Slot>
local SPELLINGS = {}
for slot, names in pairs {
  category = "category categories categorybits categorybitmask layers collisionlayer",
  mask = "mask maskbits collision collisionbitmask collisionmask",
  contact_test = "contacttest contacttestbitmask contacttestmask",
  group = "group groupindex",
} do
  for name in names:gmatch "%S+" do
    SPELLINGS[name] = slot
  end
end

---@param set carom.filters.RuleSet
---@param key any
---@return string
local function unknown_field(set, key)
  if #set.fields == 0 then return "rule set pairs has no filter fields: give the shape a layer" end
  if type(key) ~= "string" then return "a filter takes named fields: " .. table.concat(set.fields, ", ") end
  local slot = SPELLINGS[key:lower():gsub("_", "")]
  if not slot then return rules.unknown("filter field", key, set.fields) end
  local start = ("rule set %s has no field %s; "):format(set.name, place.show(key))
  if set.field[slot] then return start .. 'write "' .. set.field[slot] .. '"' end
  return start .. "it has " .. table.concat(set.fields, ", ")
end

---@param set carom.filters.RuleSet
---@param value any
---@return integer?, string?
local function parse_group(set, value)
  local group = type(value) == "number" and math.tointeger(value)
  if group and group >= set.group_min and group <= set.group_max then return group end
  local wording = "rule set %s takes a whole number from %d to %d, got %s"
  return nil, wording:format(set.name, set.group_min, set.group_max, place.show(value))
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

--- Returns the slots given; or nil, a message, the key at fault, and the word in its value if there is one.
---@param scope carom.filters.Scope
---@param filter table
---@return carom.core.Filter?, string?, any, any
return function(scope, filter)
  local set, slots = scope.set, {}
  local stray = stray_key(set, filter)
  if stray ~= nil then return nil, unknown_field(set, stray), stray end
  for _, field in ipairs(set.fields) do
    local value = filter[field]
    if value ~= nil then
      local message, word
      if field == "group" then
        value, message = parse_group(set, value)
      else
        value, message, word = bits.parse(scope, value)
      end
      if not value then return nil, message, field, word end
      slots[set.slot[field]] = value
    end
  end
  return slots
end
