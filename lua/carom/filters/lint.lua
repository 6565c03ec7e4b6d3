--- Finds likely mistakes in a setup and its mods. Each finding says where it is and how to fix it.

local bits = require "carom.filters.bits"
local verdicts = require "carom.filters.verdicts"

--- One wrong mask can spoil a pair with every layer. Past this many, its findings are folded into one.
local MAX_ALIKE = 3
local MAX_NAMES = 8

---@class carom.filters.Finding
---@field kind string
---@field file string
---@field line? integer
---@field layers string[]
---@field message string
---@field fix string

--- Layers that share one kind of trouble with one field of another.
---@class carom.filters.Trouble
---@field kind string
---@field layer carom.filters.Layer
---@field slot carom.filters.Slot
---@field others carom.filters.Layer[]

---@param kind string
---@param at carom.filters.Place
---@param names string[]
---@param message string
---@param fix string
---@param word? string
---@return carom.filters.Finding
local function finding(kind, at, names, message, fix, word)
  return {
    kind = kind,
    file = at.source.name,
    line = at:line(word),
    layers = names,
    message = message,
    fix = fix,
  }
end

---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@return string
local function field(setup, layer, slot)
  return layer.name .. "." .. setup.set.field[slot]
end

---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@return string
local function value(setup, layer, slot)
  return field(setup, layer, slot) .. " " .. bits.describe(setup, layer[slot])
end

--- The message and the fix for one pair.
---@param setup carom.filters.Setup
---@param trouble carom.filters.Trouble
---@param other carom.filters.Layer
---@return string, string
local function word_pair(setup, trouble, other)
  local layer, slot = trouble.layer, trouble.slot
  if slot == "group" then
    local effect = verdicts.judge(setup, layer, other).solid and "makes %s and %s collide"
      or "keeps %s and %s apart"
    local message = ("group %d " .. effect .. ", though their masks say otherwise"):format(
      layer.group,
      layer.name,
      other.name
    )
    return message,
      ("set %s to 0 if the masks are right; if the group is, make the masks agree with it"):format(
        field(setup, layer, slot)
      )
  end
  local asks, refuses = field(setup, layer, slot), field(setup, other, slot)
  local category = value(setup, layer, "category")
  local facts = "%s accepts %s, but %s still refuses %s: it lacks %s"
  facts = facts:format(asks, other.name, value(setup, other, slot), layer.name, category)
  local effect = trouble.kind == "never-notifies" and "they push, but the game is never told"
    or slot == "contact_test" and "the game is never told of them"
    or "they pass through each other"
  local add = layer.category == 0 and "give " .. layer.name .. " a category that is in " .. refuses
    or ("add %s's category to %s"):format(layer.name, refuses)
  return effect .. ": " .. facts, ("%s, or take %s's out of %s"):format(add, other.name, asks)
end

---@param setup carom.filters.Setup
---@param trouble carom.filters.Trouble
---@param findings carom.filters.Finding[]
local function report_trouble(setup, trouble, findings)
  local layer, others = trouble.layer, trouble.others
  local at = layer.origin[trouble.slot] or layer.place
  for i = 1, #others > MAX_ALIKE and 1 or #others do
    local message, fix = word_pair(setup, trouble, others[i])
    findings[#findings + 1] = finding(trouble.kind, at, { layer.name, others[i].name }, message, fix)
  end
  if #others <= MAX_ALIKE then return end
  local folded = findings[#findings]
  for i = 2, #others do
    folded.layers[i + 1] = others[i].name
  end
  local shown = table.concat(folded.layers, ", ", 3, math.min(#folded.layers, MAX_NAMES + 2))
  local more = #others - 1 > MAX_NAMES and (" and %d more"):format(#others - 1 - MAX_NAMES) or ""
  folded.message = folded.message .. "; likewise with " .. shown .. more
end

--- Whether a shared group overrules masks that someone wrote. Masks left at their defaults say nothing.
---@param setup carom.filters.Setup
---@param a carom.filters.Layer
---@param b carom.filters.Layer
---@param outcome carom.filters.Outcome
---@return boolean
local function group_overrides(setup, a, b, outcome)
  -- Chipmunk 6 has no other way to keep a layer from itself.
  if a == b and setup.rules == "chipmunk6" then return false end
  local slot = setup.set.field.mask and "mask" or "category"
  if not (a.origin[slot] or b.origin[slot] or a.origin.contact_test or b.origin.contact_test) then
    return false
  end
  local ungrouped = { category = a.category, mask = a.mask, contact_test = a.contact_test }
  return verdicts.judge(setup, ungrouped, b) ~= outcome
end

--- The troubles between layers, and the set of layers that meet something.
---@param setup carom.filters.Setup
---@return carom.filters.Trouble[], table<carom.filters.Layer, true>
local function survey(setup)
  local troubles, by_key, meets = {}, {}, {}
  local function note(kind, layer, slot, other)
    local key = kind .. slot .. layer.name
    if not by_key[key] then
      by_key[key] = { kind = kind, layer = layer, slot = slot, others = {} }
      troubles[#troubles + 1] = by_key[key]
    end
    table.insert(by_key[key].others, other)
  end
  local function note_if_one_way(kind, a, b, slot)
    local forth, back = a[slot] & b.category ~= 0, b[slot] & a.category ~= 0
    if forth ~= back then note(kind, forth and a or b, slot, forth and b or a) end
  end
  verdicts.each_pair(setup, function(a, b, outcome, rule)
    if outcome.meets then
      meets[a], meets[b] = true, true
    end
    local grouped = rule == "excluding_group" or rule == "forcing_group"
    if grouped and group_overrides(setup, a, b, outcome) then note("group-overrides", a, "group", b) end
    -- Under SpriteKit one side is enough, to push or to be told.
    if setup.rules == "spritekit" or rule == "excluding_group" then return end
    if rule == "masks" then note_if_one_way("one-way-mask", a, b, "mask") end
    note_if_one_way(outcome.solid and "never-notifies" or "one-way-mask", a, b, "contact_test")
  end)
  return troubles, meets
end

---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@return carom.filters.Finding
local function meets_nothing(setup, layer)
  local fix = setup.rules == "pairs" and "list it under `collide` or `sense`"
    or setup.rules == "chipmunk6" and "give it a layer bit that a layer of another group has"
    or ("put its category in another layer's %s, and that layer's in its own"):format(setup.set.field.mask)
  local message = "layer " .. layer.name .. " meets nothing"
  return finding("meets-nothing", layer.place, { layer.name }, message, fix .. "; or remove it", layer.name)
end

--- Named categories, and bits that a mask picks by number, that no layer has.
---@param setup carom.filters.Setup
---@param findings carom.filters.Finding[]
local function report_categories(setup, findings)
  local given, accounted = 0, 0
  for _, layer in ipairs(setup.layers) do
    if layer.origin.category or layer.category ~= setup.set.all then given = given | layer.category end
    accounted = accounted | layer.category
  end
  local fix = ("put it in a layer's `%s`, or remove it"):format(setup.set.field.category)
  for _, name in ipairs(setup.categories) do
    local own = setup.category_bits[name]
    accounted = own == setup.set.all and accounted or accounted | own
    if own ~= 0 and own & given == 0 then
      local message = "no layer has the category " .. name
      findings[#findings + 1] =
        finding("unused-category", setup.category_places[name], {}, message, fix, name)
    end
  end
  for _, layer in ipairs(setup.layers) do
    for _, slot in ipairs { "mask", "contact_test" } do
      -- A mask of mostly ones means "all but", and picks none of them.
      local stray = bits.count(layer[slot]) < setup.set.bits // 2 and layer[slot] & ~accounted or 0
      if stray ~= 0 then
        local message = ("%s asks for %s, a category that no layer has"):format(
          field(setup, layer, slot),
          bits.hex(setup.set, stray)
        )
        findings[#findings + 1] = finding("unused-category", layer.origin[slot], { layer.name }, message, fix)
      end
    end
  end
end

local ALREADY =
  { collide = "already collide", sense = "already sense each other", ignore = "already never meet" }

---@param idle carom.filters.Idle
---@return carom.filters.Finding
local function changes_nothing(idle)
  local fact = idle.field and idle.layer .. "." .. idle.field .. " already has this value"
    or idle.layer .. " and " .. idle.other .. " " .. ALREADY[idle.kind]
  local fix = "remove it, or check that it names what you meant"
  local names = { idle.layer, idle.other }
  return finding("changes-nothing", idle.place, names, "this changes nothing: " .. fact, fix, idle.other)
end

---@param setup carom.filters.Setup
---@param findings carom.filters.Finding[]
local function report_idle(setup, findings)
  if setup.previous then report_idle(setup.previous, findings) end
  for _, idle in ipairs(setup.idle) do
    findings[#findings + 1] = changes_nothing(idle)
  end
end

---@param setup carom.filters.Setup
---@return carom.filters.Finding[]
return function(setup)
  local findings, troubles, meets = {}, survey(setup)
  for _, trouble in ipairs(troubles) do
    report_trouble(setup, trouble, findings)
  end
  for _, layer in ipairs(setup.layers) do
    if not meets[layer] then findings[#findings + 1] = meets_nothing(setup, layer) end
  end
  report_categories(setup, findings)
  report_idle(setup, findings)
  return findings
end
