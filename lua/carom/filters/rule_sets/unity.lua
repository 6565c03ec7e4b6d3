--- Unity 2D. A layer's mask is its row of the collision matrix.

--- Every project has these, at these indexes, whether it uses them or not.
local BUILT_IN = { Default = 0, TransparentFX = 1, ["Ignore Raycast"] = 2, Water = 4, UI = 5 }
--- Older versions of Unity reserve the last three.
-- stylua: ignore
local FREE = {
  8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 3, 6, 7,
}

--- What the matrix says, and each override that says otherwise.
---@type carom.filters.Wording
local function say_layers(account, a, b)
  local forth, back = account.holds(a, b, "mask"), account.holds(b, a, "mask")
  if forth ~= back then
    account:say("the matrix is not symmetric: %s", account:both_ways(a, b, "mask"))
  else
    local box = account.setup.boxes[a.side.category | b.side.category]
    local origin = box and account.set_by(box.place, box.word) or account:origin(a.side, "mask", true)
    local first, second = account:value(a, "category"), account:value(b, "category")
    account:say(
      "the matrix %s %s and %s%s",
      forth and "pairs" or "does not pair",
      first,
      second,
      origin and " (" .. origin .. ")" or ""
    )
  end
  for _, pair in ipairs { { a, b }, { b, a } } do
    for _, slot in ipairs { "exclude_layers", "include_layers" } do
      if account.holds(pair[1], pair[2], slot) then
        account:say("%s holds the layer of %s", account:value(pair[1], slot), pair[2].name)
      end
    end
  end
end

--- The masks that keep a force or a callback from a pair that the layers allow.
---@type carom.filters.Wording
local function say_withheld(account, a, b)
  local solid = not (a.side.sensor or b.side.sensor)
  for _, pair in ipairs(a.name == b.name and { { a, b } } or { { a, b }, { b, a } }) do
    local party, other = pair[1], pair[2]
    local function withhold(slot, effect)
      if not account.holds(party, other, slot) then
        account:say("%s, so %s", account:one_way(party, other, slot), effect)
      end
    end
    if solid then withhold("force_receive_layers", party.name .. " is not pushed") end
    if solid then withhold("force_send_layers", other.name .. " is not pushed") end
    withhold("callback_layers", party.name .. " is not told")
  end
end

---@param party carom.filters.Party
---@return boolean
local function has_overrides(party)
  return party.side.include_layers | party.side.exclude_layers ~= 0
end

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.body_types(account, a, b)
  local unless = "unless one is a trigger or has use_full_kinematic_contacts"
  local static = a.side.type == "static" and b.side.type == "static"
  account:say("%s, and such bodies never meet%s", account.types(a, b), static and "" or ", " .. unless)
end

function reasons.matrix(account, a, b)
  say_layers(account, a, b)
  say_withheld(account, a, b)
end

function reasons.sole_override(account, a, b)
  say_layers(account, a, b)
  account:say(
    "they disagree, and only %s has overrides, so it decides",
    has_overrides(a) and a.name or b.name
  )
  say_withheld(account, a, b)
end

function reasons.priority(account, a, b)
  local slot = "layer_override_priority"
  local effect = a.side[slot] == b.side[slot] and "a tie means no contact" or "the higher decides"
  say_layers(account, a, b)
  account:say("they disagree; %s and %s, and %s", account:value(a, slot), account:value(b, slot), effect)
  say_withheld(account, a, b)
end

---@param audit carom.filters.Audit
local function lint(audit)
  audit:one_way_masks("mask", function(outcome, rule)
    return rule == "matrix" and not outcome.meets and "one-way-mask" or nil
  end)
  audit:lonely_layers("tick it in the collision matrix, unless it serves only cameras and queries", BUILT_IN)
end

---@param draft carom.filters.Draft
local function draft_matrix(draft)
  local free, taken, used = {}, 0, 0
  for _, layer in ipairs(draft.layers) do
    taken = BUILT_IN[layer.name] and taken or taken + 1
    local index = BUILT_IN[layer.name] or FREE[taken]
    if not index then break end
    free[#free + 1], used = 1 << index, used | 1 << index
  end
  draft:by_masks(free)
  local all = draft.new.set.all
  for _, layer in ipairs(draft.layers) do
    local function is_spared(outcome, other)
      return outcome.meets and not (layer.sensor or other.sensor) and not draft.is_pushed(outcome, other)
    end
    local function needs_full_contacts(outcome, other)
      return is_spared(outcome, other) and other.type ~= "dynamic"
    end
    draft:set(layer, "mask", layer.mask | all & ~used)
    draft:set(layer, "callback_layers", all & ~draft:where(layer, draft.is_silent))
    if layer.type == "dynamic" then
      draft:set(layer, "force_receive_layers", all & ~draft:where(layer, is_spared))
    end
    if layer.type == "kinematic" then
      draft:set(layer, "use_full_kinematic_contacts", draft:where(layer, needs_full_contacts) ~= 0)
    end
  end
end

---@type carom.filters.Engine
return {
  numbered_layer = true,
  has_matrix = true,
  built_in = BUILT_IN,
  reasons = reasons,
  lint = lint,
  draft = draft_matrix,
}
