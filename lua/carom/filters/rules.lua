--- The rule sets as scripts and files spell them. What they decide is in src/filter.

local core = require "carom.core"
local place = require "carom.filters.place"

---@alias carom.filters.Slot "category" | "mask" | "contact_test" | "group"

---@class carom.filters.RuleSet: carom.core.RuleSet
---@field fields string[] The keys of its `filter` tables.
---@field slots carom.filters.Slot[]
---@field slot table<string, carom.filters.Slot> Where the core keeps each field.
---@field field table<carom.filters.Slot, string> The reverse.
---@field all integer Every bit.
---@field group_min integer
---@field group_max integer

local rules = {
  ---@type carom.Rules[]
  names = {},
  ---@type table<string, carom.filters.RuleSet>
  sets = {},
}

for i, name in ipairs(core.rule_set_names()) do
  local set = core.rule_set(name) --[[@as table]]
  set.slots, set.slot, set.field, set.all = {}, {}, {}, ~(-1 << set.bits)
  for n, field in ipairs(set.fields) do
    set.fields[n], set.slot[field.name], set.field[field.slot] = field.name, field.slot, field.name
    set.slots[n] = field.slot
    if field.name == "group" then
      set.group_min, set.group_max = field.min, field.max
    end
  end
  for _, slot in ipairs { "category", "mask", "contact_test", "group" } do
    set.defaults[slot] = set.defaults[slot] or 0
  end
  rules.names[i], rules.sets[name] = name, set
end

--- Words a refusal of a name, with the nearest known one or else the first few.
---@param kind string Such as "layer".
---@param name any
---@param known string[]
---@return string
function rules.unknown(kind, name, known)
  local message = "unknown " .. kind .. " " .. place.show(name)
  local near = type(name) == "string" and core.suggest(name, known)
  if near then return message .. '; did you mean "' .. near .. '"?' end
  if #known == 0 then return message .. "; none is declared" end
  return message
    .. "; known: "
    .. table.concat(known, ", ", 1, math.min(#known, 12))
    .. (#known > 12 and ", ..." or "")
end

--- The rule set of this name, or nil and a message.
---@param name any
---@return carom.filters.RuleSet?, string?
function rules.find(name)
  if rules.sets[name] then return rules.sets[name] end
  return nil, rules.unknown("rule set", name, rules.names)
end

return rules
