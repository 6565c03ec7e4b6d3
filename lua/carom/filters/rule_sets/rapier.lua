--- Rapier 2D.

--- ActiveCollisionTypes.
local TYPES = {
  { "default", 0xf },
  { "dynamic_dynamic", 0x1 },
  { "dynamic_fixed", 0x2 },
  { "dynamic_kinematic", 0xc },
  { "kinematic_fixed", 0x2200 },
  { "kinematic_kinematic", 0xcc00 },
  { "fixed_fixed", 0x20 },
}

--- The name in TYPES for two body types.
---@param a carom.core.Side
---@param b carom.core.Side
---@return string
local function type_pair(a, b)
  local rank = { dynamic = 1, kinematic = 2, static = 3 }
  local first, second = a.type or "dynamic", b.type or "dynamic"
  local name = rank[first] <= rank[second] and first .. "_" .. second or second .. "_" .. first
  return (name:gsub("static", "fixed"))
end

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.active_types(account, a, b)
  local wording = "%s, and neither %s nor %s has %s"
  account:say(
    wording,
    account.types(a, b),
    account:value(a, "types"),
    account:value(b, "types"),
    type_pair(a.side, b.side)
  )
end

function reasons.masks(account, a, b)
  account.common.masks(account, a, b)
  if not (account.holds(a, b, "mask") and account.holds(b, a, "mask")) then return end
  local solid = not (a.side.sensor or b.side.sensor)
  if
    solid
    and not (
      account.holds(a, b, "solver_mask", "solver_category")
      and account.holds(b, a, "solver_mask", "solver_category")
    )
  then
    account:say(
      "the solver groups stop the push: %s",
      account:both_ways(a, b, "solver_mask", "solver_category")
    )
  elseif
    solid
    and a.side.dominance ~= b.side.dominance
    and type_pair(a.side, b.side) == "dynamic_dynamic"
  then
    account:say(
      "%s and %s, and the higher is not pushed",
      account:value(a, "dominance"),
      account:value(b, "dominance")
    )
  end
  local told = account.outcome.notify and "the game is told" or "the game is not told"
  account:say(
    "%s (either side must ask): %s and %s",
    told,
    account:value(a, "events"),
    account:value(b, "events")
  )
end

---@param audit carom.filters.Audit
local function lint(audit)
  audit:one_way_masks()
  audit:pairs("types", function(a, b, _, rule)
    local asked = a.origin.mask and b.origin.mask and a.mask & b.category ~= 0 and b.mask & a.category ~= 0
    local moves = a.type ~= "static" or b.type ~= "static"
    local heard = a ~= b and (a.events or b.events)
    return rule == "active_types" and asked and moves and heard and "inactive-types" or nil,
      a.events and a or b
  end, function(_, layer, other)
    local name = type_pair(layer, other)
    return ("%s and %s accept each other, but the `types` of neither has %s"):format(
      layer.name,
      other.name,
      name
    ),
      ("add %s to %s"):format(name, audit:field(layer, "types"))
  end)
  audit:lonely_layers()
  audit:unused_categories({ "mask" }, { "category", "solver_category" })
end

--- A pair that notifies without a push, and has no sensor, is kept from the solver.
---@param draft carom.filters.Draft
local function draft_groups(draft)
  draft:by_masks()
  local needs_solver_groups = false
  for _, layer in ipairs(draft.layers) do
    draft:set(layer, "events", draft:where(layer, draft.is_silent) == 0)
    for _, constant in ipairs(TYPES) do
      local function is_such(outcome, other)
        return outcome.meets and type_pair(layer, other) == constant[1]
      end
      if draft:where(layer, is_such) ~= 0 then draft:set(layer, "types", layer.types | constant[2]) end
    end
    local function is_sensed(outcome, other)
      local could_push = not (layer.sensor or other.sensor) and layer.type == "dynamic"
      return could_push and outcome.meets and not outcome.solid
    end
    needs_solver_groups = needs_solver_groups or draft:where(layer, is_sensed) ~= 0
  end
  for _, layer in ipairs(needs_solver_groups and draft.layers or {}) do
    draft:set(layer, "solver_category", layer.category)
    draft:set(
      layer,
      "solver_mask",
      draft:where(layer, function(outcome)
        return outcome.solid
      end)
    )
  end
end

---@type carom.filters.Engine
return { constants = { types = TYPES }, reasons = reasons, lint = lint, draft = draft_groups }
