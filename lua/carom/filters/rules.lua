--- The rule sets as scripts and files spell them. What they decide is in src/filter.

local core = require "carom.core"
local place = require "carom.filters.place"

---@alias carom.filters.Slot "category" | "mask" | "contact_test" | "group"

---@class carom.filters.RuleSet: carom.core.RuleSet
---@field fields string[] The keys of its `filter` tables.
---@field slot table<string, carom.filters.Slot> Where the core keeps each field.
---@field field table<carom.filters.Slot, string> The reverse.
---@field all integer Every bit.

local MASKS = { "category", "mask", "group" }
local TWO_MASKS = { "category", "collision", "contact_test", "group" }
local FIELDS = {
  chipmunk = MASKS,
  chipmunk6 = { "layers", "group" },
  box2d = MASKS,
  box2d3 = MASKS,
  cocos = TWO_MASKS,
  spritekit = TWO_MASKS,
  pairs = {},
}
local SLOTS = { layers = "category", collision = "mask" }

local rules = {
  ---@type carom.Rules[]
  names = {},
  ---@type table<string, carom.filters.RuleSet>
  sets = {},
}

for i, set in ipairs(core.rule_sets()) do
  ---@cast set carom.filters.RuleSet
  set.fields, set.slot, set.field, set.all = FIELDS[set.name], {}, {}, ~(-1 << set.bits)
  for _, field in ipairs(set.fields) do
    local slot = SLOTS[field] or field
    set.slot[field], set.field[slot] = slot, field
  end
  rules.names[i], rules.sets[set.name] = set.name, set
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
