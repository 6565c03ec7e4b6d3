--- Box2D 3.1.

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.body_types(account, a, b)
  account:say("%s, and such bodies never meet, unless one is a sensor", account.types(a, b))
end

function reasons.no_category(account, a, b)
  local wording = "%s and %s are both 0, and even a positive group cannot make such shapes meet"
  account:say(wording, account:field(a, "category", true), account:field(b, "category", true))
end

function reasons.sensor_mask(account, a, b)
  account:say "a sensor finds only what its own mask accepts, even in a positive group"
  for _, pair in ipairs { { a, b }, { b, a } } do
    if pair[1].side.sensor then account:say("%s", account:one_way(pair[1], pair[2], "mask")) end
  end
end

---@type carom.filters.Engine
return {
  reasons = reasons,
  lint = function(audit)
    audit:masks_and_groups()
  end,
}
