--- What Cocos2d-x and SpriteKit share: a second mask, `contact_test`, that asks for the game to be told.

local contact_test = { MASKS = { "mask", "contact_test" } }

--- The usual wording of masks and groups, followed by that of the second mask.
---@param need string Who must ask.
---@return table<carom.core.Rule, carom.filters.Wording>
function contact_test.reasons(need)
  local reasons = {}
  for _, rule in ipairs { "masks", "forcing_group" } do
    reasons[rule] = function(account, a, b)
      account.common[rule](account, a, b)
      local told = account.outcome.notify and "the game is told" or "the game is not told"
      account:say("%s (%s must ask): %s", told, need, account:both_ways(a, b, "contact_test"))
    end
  end
  return reasons
end

---@param draft carom.filters.Draft
---@param collides carom.filters.Test Which layers belong in a layer's `collision`.
function contact_test.draft(draft, collides)
  draft:by_masks()
  for _, layer in ipairs(draft.layers) do
    draft:set(layer, "mask", draft:where(layer, collides))
    draft:set(layer, "contact_test", draft:where(layer, draft.notifies))
  end
end

return contact_test
