--- Chipmunk 6, which has no masks: shapes meet if they share a layer bit.

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.layer_bits(account, a, b)
  local shared = a.side.category & b.side.category
  local words = shared == 0 and "no bit" or account:show("category", shared)
  account:say("%s and %s share %s", account:value(a, "category"), account:value(b, "category"), words)
end

---@param audit carom.filters.Audit
local function lint(audit)
  audit:overriding_groups({ "category" }, true)
  audit:lonely_layers "give it a layer bit that a layer of another group has"
  audit:unused_categories {}
end

--- Two layers that meet, and as many more as meet all of those.
---@param outcomes carom.filters.Outcome[][]
---@param i integer
---@param j integer
---@return integer[]
local function clique_around(outcomes, i, j)
  local members = { i, j }
  for k = 1, #outcomes do
    local fits = k ~= i and k ~= j
    for _, member in ipairs(members) do
      fits = fits and outcomes[member][k].meets
    end
    if fits then members[#members + 1] = k end
  end
  return members
end

--- Each bit goes to a set of layers that all meet each other, and a layer that must not meet itself gets a
--- group of its own.
---@param draft carom.filters.Draft
local function draft_layers(draft)
  local layers, set, used = draft.layers, draft.new.set, 0
  for _, layer in ipairs(layers) do
    draft:set(layer, "category", 0)
  end
  for i, layer in ipairs(layers) do
    for j = #layers, i, -1 do
      if draft.outcomes[i][j].meets and layer.category & layers[j].category == 0 then
        if used == set.bits then
          local wording = "%s has %d layer bits, and they run out at the pair %s and %s"
          draft.refuse(wording:format(set.name, set.bits, layer.name, layers[j].name))
        end
        for _, member in ipairs(clique_around(draft.outcomes, i, j)) do
          layers[member].category = layers[member].category | 1 << used
        end
        used = used + 1
      end
    end
  end
  for i, layer in ipairs(layers) do
    if not draft.outcomes[i][i].meets and layer.category ~= 0 then draft:set(layer, "group", i) end
  end
end

---@type carom.filters.Engine
return { reasons = reasons, lint = lint, draft = draft_layers }
