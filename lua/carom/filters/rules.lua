--- The rule sets as scripts and files spell them. Each joins its fields, from its file in src/filter, to its
--- words, lints and way of drafting a conversion, from its file in rule_sets/.

local core = require "carom.core"
local place = require "carom.filters.place"

--- A field's key in the core's filters: "category", "mask", or else the field's own name.
---@alias carom.filters.Slot string

--- What a file in rule_sets/ returns. It imports nothing from this folder: each function is handed its tools.
---@class carom.filters.Engine
---@field reasons? table<carom.core.Rule, carom.filters.Wording> Beside or in place of those in explain.lua.
---@field lint fun(audit: carom.filters.Audit)
---@field draft? fun(draft: carom.filters.Draft) Adds the layers of a conversion; by default,
--- `draft:by_masks()`.
---@field senses? boolean Whether any two solid layers can notify without pushing, so that none need be a
--- sensor.
---@field constants? table<string, [string, integer][]> By field: the names of bits that are not categories.
---@field numbered_layer? boolean Whether the category is one bit, written as its number from 0.
---@field has_matrix? boolean Whether masks are rows of a symmetric matrix, shared by all of a category.
---@field built_in? table<string, integer> The layers that every project has, with their numbers.
---@field version_3? carom.filters.Engine
---@field group_names? { limit: integer, default: string } Categories are names that exist by being used.

---@class carom.filters.RuleSet: carom.core.RuleSet, carom.filters.Engine
---@field names string[] The keys of its `filter` tables.
---@field slots carom.filters.Slot[]
---@field slot table<string, carom.filters.Slot> Where the core keeps each field.
---@field field table<carom.filters.Slot, carom.core.Field>
---@field all integer Every bit.

local rules = { names = core.rule_set_names() }

local KNOWN = {}
for _, name in ipairs(rules.names) do
  KNOWN[name] = true
end

---@param name carom.Rules
---@return carom.filters.RuleSet
local function load_set(name)
  local set = setmetatable(core.rule_set(name), { __index = require("carom.filters.rule_sets." .. name) })
  ---@cast set carom.filters.RuleSet
  set.names, set.slots, set.slot, set.field, set.all = {}, {}, {}, {}, ~(-1 << set.bits)
  for i, field in ipairs(set.fields) do
    set.names[i], set.slots[i], set.slot[field.name], set.field[field.slot] =
      field.name, field.slot, field.slot, field
  end
  return set
end

---@type table<string, carom.filters.RuleSet>
rules.sets = setmetatable({}, {
  __index = function(sets, name)
    if not KNOWN[name] then return nil end
    sets[name] = load_set(name)
    return sets[name]
  end,
})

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
