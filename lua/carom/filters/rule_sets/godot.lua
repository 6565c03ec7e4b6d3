--- Godot 4, and all that Godot 3 shares with it. A mask that works one way is normal here, and scripts often
--- set masks, so the lints name only what no reading of the project explains.

--- The most layers that a mask is taken to name one by one. Godot 3's editor shows 20.
local MOST_PICKED = 9

---@param party carom.filters.Party
---@return boolean
local function is_rigid(party)
  return (party.side.type or "dynamic") == "dynamic" and not party.side.character
end

--- Why an area that its mask has shown something still does not detect it; nil if it does.
---@param account carom.filters.Account
---@param area carom.filters.Party
---@param other carom.filters.Party
---@return string?
local function blindness(account, area, other)
  if not area.side.monitoring then return account:value(area, "monitoring") end
  if other.side.sensor then
    return not other.side.monitorable and account:value(other, "monitorable") or nil
  end
  if other.side.type ~= "static" or area.side.monitorable then return nil end
  return account:value(area, "monitorable") .. ", and such an area misses static bodies"
end

--- What the lints need to know of all the layers together: unions of their layers, and of their masks.
---@class carom.filters.godot.Census
---@field moving { category: integer, mask: integer } Bodies that are not static, and monitorable areas.
---@field static { category: integer, mask: integer }
---@field occupied integer Layers that anything is on, or that a script or an animation may put it on.
---@field watched integer Layers that a monitoring area or a ray looks at.

---@param setup carom.filters.Setup
---@return carom.filters.godot.Census
local function census_of(setup)
  local project = setup.project
  local scripted = project and project.scripted.layers or 0
  local census = {
    moving = { category = scripted, mask = 0 },
    static = { category = 0, mask = 0 },
    occupied = scripted,
    watched = 0,
  }
  for _, layer in ipairs(setup.layers) do
    local kind = not layer.sensor and layer.type == "static" and census.static
      or (not layer.sensor or layer.monitorable) and census.moving
    if kind then
      kind.category, kind.mask = kind.category | layer.category, kind.mask | layer.mask
    end
    census.occupied = census.occupied | layer.category
    if layer.sensor and layer.monitoring then census.watched = census.watched | layer.mask end
  end
  for _, query in ipairs(project and project.queries or {}) do
    census.watched = census.watched | query.mask
  end
  return census
end

--- Such as "layer 3 (coins)", as the editor numbers it.
---@param setup carom.filters.Setup
---@param number integer
---@return string
local function layer_words(setup, number)
  for _, name in ipairs(setup.categories) do
    if setup.category_bits[name] == 1 << number - 1 then return ("layer %d (%s)"):format(number, name) end
  end
  return "layer " .. number
end

--- The masks that someone wrote and that do something: a static body of Godot 4 has no use for its own.
---@param audit carom.filters.Audit
---@param either_way boolean
---@return { name: string, mask: integer, place: carom.filters.Place, layer: boolean? }[]
local function written_masks(audit, either_way)
  local masks, project = {}, audit.setup.project
  for _, layer in ipairs(audit.setup.layers) do
    if layer.origin.mask and (either_way or layer.sensor or layer.type == "dynamic") then
      masks[#masks + 1] = { name = layer.name, mask = layer.mask, place = layer.origin.mask, layer = true }
    end
  end
  for _, query in ipairs(project and project.queries or {}) do
    if query.origin then
      masks[#masks + 1] =
        { name = query.name, mask = query.mask, place = audit.place(query.origin.file, query.origin.line) }
    end
  end
  return masks
end

--- Finds each layer that a mask names and nothing is on.
---@param audit carom.filters.Audit
---@param census carom.filters.godot.Census
---@param either_way boolean
local function check_empty_layers(audit, census, either_way)
  local masks = written_masks(audit, either_way)
  for number = 1, audit.setup.set.bits do
    local bit, names, layers, seen, first = 1 << number - 1 & ~census.occupied, {}, {}, {}, nil
    for _, mask in ipairs(masks) do
      if mask.mask & bit ~= 0 and audit.count(mask.mask) <= MOST_PICKED and not seen[mask.name] then
        names[#names + 1], layers[#layers + 1], seen[mask.name], first =
          mask.name, mask.layer and mask.name, true, first or mask
      end
    end
    if first then
      local message = ("%s masks %s, which nothing is on"):format(
        first.name,
        layer_words(audit.setup, number)
      )
      local fix = "put what it should meet on that layer, or take the layer out of the mask"
      audit:report("empty-layer", first.place, layers, message .. audit.likewise(names, 2), fix)
    end
  end
end

--- Whether an area is there to see, as far as the project shows: it has a signal connected, or else it is no
--- target for others and takes no clicks. Not if a script or an animation may yet change its mask.
---@param audit carom.filters.Audit
---@param area carom.filters.Layer
---@param is_target boolean
---@return boolean
local function waits(audit, area, is_target)
  local project = audit.setup.project
  local members = project and project.members[area.name]
  for _, object in ipairs(members or { {} }) do
    local unsettled = object.mask_may_change and area.mask == 0 or object.mask_animated
    if not unsettled and (object.listens or not (is_target or object.takes_input)) then return true end
  end
  return false
end

---@param audit carom.filters.Audit
---@param census carom.filters.godot.Census
---@param area carom.filters.Layer
---@param either_way boolean
local function check_area(audit, census, area, either_way)
  local function reaches(kind)
    return area.mask & kind.category ~= 0 or either_way and area.category & kind.mask ~= 0
  end
  local only_static = audit.count(area.mask) <= MOST_PICKED
      and area.mask & census.static.category & ~census.moving.category
    or 0
  if not area.monitorable and only_static ~= 0 then
    local message =
      "%s masks %s, which only static bodies are on, but an area that is not monitorable misses those"
    local lowest = audit.count(only_static ~ only_static - 1)
    local at = area.origin.monitorable or area.place
    audit:report(
      "misses-static",
      at,
      { area.name },
      message:format(area.name, layer_words(audit.setup, lowest)),
      "turn monitorable on"
    )
  elseif not (reaches(census.moving) or area.monitorable and reaches(census.static)) then
    local is_target = area.monitorable and area.category & census.watched ~= 0
    if not waits(audit, area, is_target) then return end
    local message = ("the area %s can see nothing: %s holds no layer of a body or a monitorable area"):format(
      area.name,
      audit:value(area, "mask")
    )
    local fix = "put the layer of what it should detect in its mask, or turn monitoring off"
    audit:report("sees-nothing", area.origin.mask or area.place, { area.name }, message, fix)
  end
end

--- Each area looks for what it is to tell of. A body asks for contacts only if none of them is to be silent.
---@param draft carom.filters.Draft
local function draft_masks(draft)
  draft:by_masks()
  for i, layer in ipairs(draft.layers) do
    local function with_bodies(test)
      return draft:where(layer, function(outcome, other)
        return not other.sensor and test(outcome, other)
      end)
    end
    if not layer.sensor then
      draft:set(layer, "mask", with_bodies(layer.type == "dynamic" and draft.is_pushed or draft.meets))
    end
    if draft.old.layers[i].character then
      draft:set(layer, "character", true)
      if draft.new.set.field.infinite_inertia then draft:set(layer, "infinite_inertia", false) end
    elseif not layer.sensor and layer.type == "dynamic" then
      draft:set(
        layer,
        "contact_monitor",
        with_bodies(draft.is_silent) == 0 and with_bodies(draft.notifies) ~= 0
      )
    end
  end
end

---@param either_way boolean Whether one side's mask counts for both, as in Godot 3.
---@return carom.filters.Engine
local function engine(either_way)
  ---@type table<carom.core.Rule, carom.filters.Wording>
  local reasons = {}

  --- Says what the masks decide for these sides, and returns whether each reacts to the other.
  ---@return boolean, boolean
  local function say_masks(account, a, b, both_matter)
    local forth, back = account.holds(a, b, "mask"), account.holds(b, a, "mask")
    if either_way or both_matter then
      account:say("%s%s", either_way and "either mask is enough: " or "", account:one_way(a, b, "mask"))
      if a.name ~= b.name then account:say("%s", account:one_way(b, a, "mask")) end
    else
      account:say("%s", account:one_way(a, b, "mask"))
    end
    return forth or either_way and back, back or either_way and forth
  end

  function reasons.areas(account, a, b)
    if not a.side.sensor then return reasons.areas(account, b, a) end
    local a_reacts, b_reacts = say_masks(account, a, b, b.side.sensor)
    for _, ends in ipairs { { a, b, a_reacts }, { b, a, b_reacts and b.side.sensor and a.name ~= b.name } } do
      local cause = ends[3] and blindness(account, ends[1], ends[2])
      if cause then account:say("%s does not detect %s: %s", ends[1].name, ends[2].name, cause) end
    end
    if not b.side.sensor and account.outcome.notify then
      account:say("%s is a body, and only areas are told of areas", b.name)
    end
  end

  function reasons.bodies(account, a, b)
    if (a.side.type or "dynamic") ~= "dynamic" then return reasons.bodies(account, b, a) end
    local could_tell = is_rigid(a) and a.side.contact_monitor and not account.holds(a, b, "mask")
    local a_reacts, b_reacts = say_masks(account, a, b, could_tell or (b.side.type or "dynamic") == "dynamic")
    if not (a_reacts or b_reacts) then return end
    for _, ends in ipairs(a.name == b.name and { { a, b } } or { { a, b }, { b, a } }) do
      local body, other = ends[1], ends[2]
      if is_rigid(body) then
        account:say(
          "%s, so it is %s",
          account:value(body, "contact_monitor"),
          body.side.contact_monitor and "told" or "not told"
        )
      elseif body.side.character and body.side.infinite_inertia and is_rigid(other) then
        account:say("%s, so a rigid body does not stop it", account:value(body, "infinite_inertia"))
      elseif body.side.character then
        account:say("%s is a character: it gets no signal, and to push it is to stop it", body.name)
      end
    end
  end

  ---@param audit carom.filters.Audit
  local function lint(audit)
    local census = census_of(audit.setup)
    check_empty_layers(audit, census, either_way)
    for _, layer in ipairs(audit.setup.layers) do
      if layer.sensor and layer.monitoring then check_area(audit, census, layer, either_way) end
    end
  end

  return { reasons = reasons, lint = lint, draft = draft_masks }
end

local godot = engine(false)
godot.version_3 = engine(true)
return godot
