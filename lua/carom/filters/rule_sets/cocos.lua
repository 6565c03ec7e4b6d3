--- Cocos2d-x, where both sides must agree: to push, and to be told.

local contact_test = require "carom.filters.rule_sets.contact_test"

local EFFECTS = {
  ["never-notifies"] = "they push, but the game is never told",
  ["one-way-mask"] = "the game is never told of them",
}

---@param audit carom.filters.Audit
local function lint(audit)
  audit:one_way_masks()
  audit:one_way_masks("contact_test", function(outcome, rule)
    return rule ~= "excluding_group" and (outcome.solid and "never-notifies" or "one-way-mask") or nil
  end, EFFECTS)
  audit:overriding_groups(contact_test.MASKS)
  audit:lonely_layers()
  audit:unused_categories(contact_test.MASKS)
end

---@type carom.filters.Engine
return {
  senses = true,
  reasons = contact_test.reasons "both sides",
  lint = lint,
  draft = function(draft)
    contact_test.draft(draft, function(outcome)
      return outcome.solid
    end)
  end,
}
