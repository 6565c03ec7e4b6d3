--- carom's own pair table.

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.pair_table(account, a, b)
  local setting = account:setting(a, b)
  local first, second = a.side.layer or "(none)", b.side.layer or "(none)"
  if setting then
    local origin = account.set_by(setting.place, setting.owner == first and second or first)
    account:say("layers %s and %s are under `%s`, %s", first, second, setting.kind, origin)
  else
    local declared = account.setup.source and " in " .. account.setup.source or ""
    account:say("layers %s and %s are under neither `collide` nor `sense`%s", first, second, declared)
  end
end

---@param draft carom.filters.Draft
local function draft_table(draft)
  local collide, sense = { kind = "collide" }, { kind = "sense" }
  for i, row in ipairs(draft.outcomes) do
    draft.new.settings[i] = {}
    for j, outcome in ipairs(row) do
      draft.new.settings[i][j] = outcome.solid and collide or outcome.notify and sense or nil
    end
  end
end

---@type carom.filters.Engine
return {
  senses = true,
  reasons = reasons,
  draft = draft_table,
  lint = function(audit)
    audit:lonely_layers "list it under `collide` or `sense`"
  end,
}
