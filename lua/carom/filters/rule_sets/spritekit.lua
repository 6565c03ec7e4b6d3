--- SpriteKit. One side is enough, to push or to be told, so a mask that works one way is no mistake.

local contact_test = require "carom.filters.rule_sets.contact_test"

---@type carom.filters.Engine
return {
  senses = true,
  reasons = contact_test.reasons "either side",
  lint = function(audit)
    audit:overriding_groups(contact_test.MASKS)
    audit:lonely_layers()
    audit:unused_categories(contact_test.MASKS)
  end,
  draft = function(draft)
    contact_test.draft(draft, draft.is_pushed)
  end,
}
