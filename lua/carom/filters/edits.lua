--- What a mod does to a layer's fields, with two things noted on the way: lines that change nothing, and
--- lines that undo what an earlier mod did.

local bits = require "carom.filters.bits"
local fields = require "carom.filters.fields"

--- A line of a mod that set what was already so.
---@class carom.filters.Idle
---@field place carom.filters.Place
---@field layers string[] One layer, or a pair.
---@field fact string

--- A line of a mod that undoes a line of an earlier one.
---@class carom.filters.Conflict
---@field place carom.filters.Place
---@field layers string[] One layer, or a pair.
---@field message string
---@field fix string

--- What a mod wants of one field.
---@class carom.filters.Claim
---@field place carom.filters.Place
---@field value any
---@field bits? integer Of a bit value, those that the mod cares about: the ones it named or changed.

local edits = {}

local CHOOSE = "drop one of the two lines, or give the mod that should win last"

--- Notes that the line at `at` overrules an earlier mod's.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param names string[] The layer; or the pair, whose second is the word to point at.
---@param deed string What this line does.
---@param earlier string The "file:line" of the other.
---@param earlier_deed string
---@param fix? string
function edits.conflict(setup, at, names, deed, earlier, earlier_deed, fix)
  local message = ("%s %s, but %s %s; %s wins, as it comes later"):format(
    earlier,
    earlier_deed,
    at:where(names[2]),
    deed,
    at.source.name
  )
  table.insert(setup.conflicts, { place = at, layers = names, message = message, fix = fix or CHOOSE })
end

local ALREADY =
  { collide = "already collide", sense = "already sense each other", ignore = "already never meet" }

--- Notes that a mod lists a pair under the relation that it already has.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param names string[]
---@param kind "collide" | "sense" | "ignore"
function edits.idle_pair(setup, at, names, kind)
  table.insert(
    setup.idle,
    { place = at, layers = names, fact = table.concat(names, " and ") .. " " .. ALREADY[kind] }
  )
end

--- Such as "adds shot to player.mask".
---@param scope carom.filters.Scope
---@param subject string
---@param value integer
---@param changed integer
---@return string
local function deed_of(scope, subject, value, changed)
  local deeds = {}
  if value & changed ~= 0 then
    deeds[1] = ("adds %s to %s"):format(bits.list(scope, value & changed), subject)
  end
  if ~value & changed ~= 0 then
    deeds[#deeds + 1] = ("takes %s out of %s"):format(bits.list(scope, ~value & changed), subject)
  end
  return table.concat(deeds, " and ")
end

--- Such as "player.mask".
---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@return string
local function subject_of(setup, layer, slot)
  local field = setup.set.field[slot]
  return layer.name .. "." .. (field and field.name or slot)
end

--- Notes a conflict if the new claim contradicts the old. Returns what is left of the old one.
---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@param old carom.filters.Claim
---@param new carom.filters.Claim
---@param replaces boolean Whether the new one gives a whole value.
---@return carom.filters.Claim?
local function overrule(setup, layer, slot, old, new, replaces)
  local subject = subject_of(setup, layer, slot)
  local function note(deed, earlier_deed, fix)
    if old.place.source == new.place.source then return end
    edits.conflict(setup, new.place, { layer.name }, deed, old.place:where(), earlier_deed, fix)
  end
  if not old.bits then
    local start = "sets " .. subject .. " to "
    if old.value ~= new.value then
      note(start .. fields.show(setup, slot, new.value), start .. fields.show(setup, slot, old.value))
    end
    return nil
  end
  local scope, undone = fields.scope(setup, slot), (old.value ~ new.value) & old.bits
  if undone ~= 0 then
    local deed = deed_of(scope, subject, new.value, undone)
    local fix = replaces and "write { add = ... } or { remove = ... } here, so that both mods hold" or nil
    note(
      replaces and "replaces the value and so " .. deed or deed,
      deed_of(scope, subject, old.value, undone),
      fix
    )
  end
  local left = old.bits & ~undone & ~new.bits
  return left ~= 0 and { place = old.place, value = old.value, bits = left } or nil
end

--- Sets a slot of a layer, or its `sensor` or `type`.
---@param setup carom.filters.Setup
---@param layer carom.filters.Layer One that this setup does not share with an older one.
---@param slot carom.filters.Slot
---@param value any
---@param at carom.filters.Place The field's.
---@param named? integer The bits that `add` and `remove` named, if the value came from those.
function edits.set(setup, layer, slot, value, at, named)
  local old, field = layer[slot], setup.set.field[slot]
  local is_new = layer.place.source == at.source
  if at.source.mod then
    local claim, claims = { place = at, value = value }, {}
    if field and field.kind == "bits" and not fields.is_single(setup.set, slot) then
      claim.bits = named or is_new and value or old ~ value
    end
    for _, earlier in ipairs(layer.claims[slot] or {}) do
      claims[#claims + 1] = overrule(setup, layer, slot, earlier, claim, not named)
    end
    claims[#claims + 1], layer.claims[slot] = claim, claims
  end
  if value == old and not is_new then
    local fact = subject_of(setup, layer, slot) .. " already has this value"
    table.insert(setup.idle, { place = at, layers = { layer.name }, fact = fact })
  else
    layer[slot], layer.origin[slot] = value, at
  end
end

return edits
