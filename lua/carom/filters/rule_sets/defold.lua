--- Defold, whose groups are names. A mask often lists more than lists it back, so that is no finding.

local core = require "carom.core"

local LIMIT = 16

---@type table<carom.core.Rule, carom.filters.Wording>
local reasons = {}

function reasons.masks(account, a, b)
  account.common.masks(account, a, b)
  if not (account.holds(a, b, "mask") and account.holds(b, a, "mask")) then return end
  local second = (a.side.sensor or b.side.sensor) and "event_trigger" or "event_contact"
  for _, party in ipairs(a.name == b.name and { a } or { a, b }) do
    if not (party.side.event_collision or party.side[second]) then
      account:say(
        "%s is not told: %s and %s",
        party.name,
        account:value(party, "event_collision"),
        account:value(party, second)
      )
    end
  end
end

--- The names of the layers whose slot holds a group's bit.
---@param setup carom.filters.Setup
---@param slot carom.filters.Slot
---@param group string
---@return string[]
local function holders(setup, slot, group)
  local names = {}
  for _, layer in ipairs(setup.layers) do
    if layer[slot] ~= setup.set.all and layer[slot] & setup.category_bits[group] ~= 0 then
      names[#names + 1] = layer.name
    end
  end
  return names
end

--- A name that this one is a slip of the fingers away from. "shot" is not a slip for "shotgun".
---@param name string
---@param others string[]
---@return string?
local function slip_for(name, others)
  local alike = {}
  for _, other in ipairs(others) do
    if other ~= name and math.abs(#other - #name) <= 2 then alike[#alike + 1] = other end
  end
  return core.suggest(name, alike)
end

--- Finds names that stand only in masks, or only as groups: a pair needs both.
---@param audit carom.filters.Audit
local function check_names(audit)
  local setup, had, masked, in_use = audit.setup, {}, {}, {}
  local scripted = setup.project and setup.project.scripted.names or {}
  for _, name in ipairs(setup.categories) do
    local is_had, is_masked =
      holders(setup, "category", name)[1] or scripted[name], holders(setup, "mask", name)[1] or scripted[name]
    had[#had + 1] = is_had and name or nil
    in_use[#in_use + 1] = is_had and is_masked and name or nil
    masked[name] = is_masked
  end
  for _, name in ipairs(setup.categories) do
    local at, owners, maskers =
      setup.category_places[name], holders(setup, "category", name), holders(setup, "mask", name)
    if at and not scripted[name] and maskers[1] and not owners[1] then
      local meant = slip_for(name, had)
      local message = ('%s masks "%s", a group that nothing has'):format(maskers[1], name)
        .. audit.likewise(maskers, 2)
      local fix = meant and ('write "%s"'):format(meant)
        or "give an object that group, or take it out of the mask"
      audit:report(meant and "misspelt-group" or "empty-layer", at, maskers, message, fix, name)
    elseif at and owners[1] and not masked[name] and slip_for(name, in_use) then
      local message = ('%s has the group "%s", which no mask names'):format(owners[1], name)
        .. audit.likewise(owners, 2)
      audit:report("misspelt-group", at, owners, message, ('write "%s"'):format(slip_for(name, in_use)), name)
    end
  end
end

--- Finds a list that was typed into `group`, which takes one name.
---@param audit carom.filters.Audit
local function check_lists(audit)
  local project = audit.setup.project
  for _, group in ipairs(project and project.listed_groups or {}) do
    local message = ('the group "%s" is one name, not a list'):format(group.name)
    local fix = group.unused
        and "give it one name: a tile map's groups are those of its tile source, and this one is not used"
      or "give it one name: an object has one group"
    audit:report("misspelt-group", audit.place(group.file, group.line), {}, message, fix)
  end
end

--- Each world, as the names in it with their places. A filter file is one world.
---@param audit carom.filters.Audit
---@return { title: string, names: string[], places: carom.filters.Place[] }[]
local function worlds_of(audit)
  local setup, worlds = audit.setup, {}
  for i, world in ipairs(setup.project and setup.project.worlds or {}) do
    worlds[i] = { title = world.title, names = {}, places = {} }
    for n, group in ipairs(world.groups) do
      worlds[i].names[n], worlds[i].places[n] = group.name, audit.place(group.file, group.line)
    end
  end
  if setup.project then return worlds end
  local world = { title = "this setup", names = {}, places = {} }
  for _, name in ipairs(setup.categories) do
    if holders(setup, "category", name)[1] or holders(setup, "mask", name)[1] then
      table.insert(world.names, name)
      table.insert(world.places, setup.category_places[name] or setup.layers[1].place)
    end
  end
  return { world }
end

---@param audit carom.filters.Audit
local function check_limit(audit)
  for _, world in ipairs(worlds_of(audit)) do
    if #world.names > LIMIT then
      local wording = "%s uses %d group names, and a world holds %d: "
        .. "those that Defold meets last match nothing, such as %s"
      local message =
        wording:format(world.title, #world.names, LIMIT, audit.likewise(world.names, LIMIT + 1, ""))
      local fix = "merge groups; misspelt names and names that stand only in masks count too"
      audit:report("too-many-groups", world.places[LIMIT + 1], {}, message, fix, world.names[LIMIT + 1])
    end
  end
end

---@param draft carom.filters.Draft
local function draft_groups(draft)
  draft:by_masks()
  for _, layer in ipairs(draft.layers) do
    for _, slot in ipairs { "event_collision", "event_contact", "event_trigger" } do
      draft:set(layer, slot, draft:where(layer, draft.is_silent) == 0)
    end
  end
end

---@type carom.filters.Engine
return {
  group_names = { limit = LIMIT, default = "default" },
  reasons = reasons,
  draft = draft_groups,
  lint = function(audit)
    check_names(audit)
    check_lists(audit)
    check_limit(audit)
  end,
}
