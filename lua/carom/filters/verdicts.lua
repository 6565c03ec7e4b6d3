--- Verdicts under a setup. Each comes from the function that the step uses.

local core = require "carom.core"

--- Equal outcomes are the same table, so `==` compares them.
---@class carom.filters.Outcome
---@field notify boolean
---@field told carom.Pushes
---@field pushes carom.Pushes
---@field solid boolean
---@field meets boolean Whether it is a contact at all.
---@field words string Such as "push, notify".

local SIDES = { "none", "a", "b", "both" }
local PUSH_WORDS = { both = "push", a = "push the first only", b = "push the second only" }
local TOLD_WORDS = { both = "notify", a = "notify the first", b = "notify the second", none = "silent" }

--- By who is told, and who is pushed.
---@type table<carom.Pushes, table<carom.Pushes, carom.filters.Outcome>>
local OUTCOMES = {}
for _, told in ipairs(SIDES) do
  OUTCOMES[told] = {}
  for _, pushes in ipairs(SIDES) do
    local notify, solid = told ~= "none", pushes ~= "none"
    local words = solid and PUSH_WORDS[pushes] .. ", " .. TOLD_WORDS[told]
      or (notify and TOLD_WORDS[told] .. " only" or "nothing")
    OUTCOMES[told][pushes] =
      { notify = notify, told = told, pushes = pushes, solid = solid, meets = notify or solid, words = words }
  end
end

local verdicts = { nothing = OUTCOMES.none.none }

--- The pair table's entry for two sides, if it has one.
---@param setup carom.filters.Setup
---@param a carom.core.Side
---@param b carom.core.Side
---@return carom.filters.Setting?
function verdicts.setting(setup, a, b)
  local row = setup.settings[setup.index[a.layer]]
  return row and row[setup.index[b.layer]]
end

---@param setup carom.filters.Setup
---@param a carom.core.Side
---@param b carom.core.Side
---@param link? carom.core.Link
---@return carom.filters.Outcome, carom.core.Rule
function verdicts.judge(setup, a, b, link)
  local setting = verdicts.setting(setup, a, b)
  local told, pushes, rule = core.judge(setup.rules, a, b, link, setting and setting.relation)
  return OUTCOMES[told][pushes], rule
end

--- Calls `visit` for every pair of layers once, a layer with itself included, in the order declared.
---@param setup carom.filters.Setup
---@param visit fun(a: carom.filters.Layer, b: carom.filters.Layer, outcome: carom.filters.Outcome, rule: any)
function verdicts.each_pair(setup, visit)
  for i, a in ipairs(setup.layers) do
    for j = i, #setup.layers do
      local b = setup.layers[j]
      visit(a, b, verdicts.judge(setup, a, b))
    end
  end
end

---@class carom.filters.Change
---@field a string
---@field b string
---@field before carom.filters.Outcome Nothing, where a layer is new.
---@field after carom.filters.Outcome

--- The layer pairs whose verdict differs from that in another setup: by default, the one before any mod.
---@param setup carom.filters.Setup
---@param old? carom.filters.Setup
---@return carom.filters.Change[]
function verdicts.changes(setup, old)
  local changes = {}
  old = old or setup.base
  if not old then return changes end
  verdicts.each_pair(setup, function(a, b, after)
    local old_a, old_b = old.layers[old.index[a.name]], old.layers[old.index[b.name]]
    local before = old_a and old_b and verdicts.judge(old, old_a, old_b) or verdicts.nothing
    if before ~= after then
      changes[#changes + 1] = { a = a.name, b = b.name, before = before, after = after }
    end
  end)
  return changes
end

return verdicts
