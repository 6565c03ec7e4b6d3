--- What a rule set's lints are written with: the list of findings, and the checks that several sets share.

local bits = require "carom.filters.bits"
local fields = require "carom.filters.fields"
local place = require "carom.filters.place"
local text = require "carom.util.text"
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
---@field others carom.filters.Layer[]

---@class carom.filters.Audit
---@field setup carom.filters.Setup
---@field findings carom.filters.Finding[]
local Audit = { place = place.fixed, count = bits.count }
Audit.__index = Audit

---@param setup carom.filters.Setup
---@return carom.filters.Audit
function Audit.new(setup)
  return setmetatable({ setup = setup, findings = {} }, Audit)
end

---@param kind string
---@param at carom.filters.Place
---@param names string[] The layers that it concerns.
---@param message string
---@param fix string
---@param word? string The word at that place to point at.
function Audit:report(kind, at, names, message, fix, word)
  local finding =
    { kind = kind, file = at.source.name, line = at:line(word), layers = names, message = message, fix = fix }
  table.insert(self.findings, finding)
end

--- Such as "shot.mask".
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@return string
function Audit:field(layer, slot)
  return layer.name .. "." .. self.setup.set.field[slot].name
end

--- Such as "shot.mask 0x0003 (world, crate)".
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@return string
function Audit:value(layer, slot)
  return self:field(layer, slot) .. " " .. fields.show(self.setup, slot, layer[slot])
end

--- Such as "; likewise shot, coin", of all names but the first few. Empty if there are no more.
---@param names string[]
---@param from integer
---@param start? string In place of "; likewise ".
---@return string
function Audit.likewise(names, from, start)
  if not names[from] then return "" end
  return (start or "; likewise ") .. text.some(table.move(names, from, #names, 1, {}), MAX_NAMES)
end

--- Whether a mask names its bits. One of mostly ones means "all but", and picks none of them.
---@param mask integer
---@return boolean
function Audit:picks(mask)
  return bits.count(mask) < self.setup.set.bits // 2
end

--- Reports the pairs of layers that `test` gives a kind of trouble, under the layer that it blames.
---@param slot carom.filters.Slot The blamed layer's field.
---@param test fun(a: any, b: any, outcome: carom.filters.Outcome, rule: string): string?, any Of two layers.
---@param word fun(kind: string, layer: any, other: any): string, string Gives the message and the fix.
function Audit:pairs(slot, test, word)
  local troubles, by_key = {}, {} ---@type carom.filters.Trouble[], table
  verdicts.each_pair(self.setup, function(a, b, outcome, rule)
    local kind, layer = test(a, b, outcome, rule)
    if not (kind and layer) then return end
    local key = kind .. " " .. layer.name
    if not by_key[key] then
      by_key[key] = { kind = kind, layer = layer, others = {} }
      troubles[#troubles + 1] = by_key[key]
    end
    table.insert(by_key[key].others, layer == a and b or a)
  end)
  for _, trouble in ipairs(troubles) do
    local layer, others = trouble.layer, trouble.others
    local folded = #others > MAX_ALIKE
    for i = 1, folded and 1 or #others do
      local names, message, fix = { layer.name, others[i].name }, word(trouble.kind, layer, others[i])
      for n = 2, folded and #others or 0 do
        names[n + 1] = others[n].name
      end
      message = message .. self.likewise(names, 3, "; likewise with ")
      self:report(trouble.kind, layer.origin[slot] or layer.place, names, message, fix)
    end
  end
end

--- Finds a mask that accepts a layer which does not accept it back.
---@param slot? carom.filters.Slot By default "mask".
---@param kind_of? fun(outcome: carom.filters.Outcome, rule: string): string? By default, where masks decided.
---@param effects? table<string, string> What comes of each kind.
function Audit:one_way_masks(slot, kind_of, effects)
  slot = slot or "mask"
  self:pairs(slot, function(a, b, outcome, rule)
    local forth, back = a[slot] & b.category ~= 0, b[slot] & a.category ~= 0
    if forth == back then return nil end
    if kind_of then return kind_of(outcome, rule), forth and a or b end
    return rule == "masks" and "one-way-mask" or nil, forth and a or b
  end, function(kind, layer, other)
    local asks, refuses = self:field(layer, slot), self:field(other, slot)
    local facts = ("%s accepts %s, but %s still refuses %s: it lacks %s"):format(
      asks,
      other.name,
      self:value(other, slot),
      layer.name,
      self:value(layer, "category")
    )
    local add = layer.category == 0 and "give " .. layer.name .. " a category that is in " .. refuses
      or ("add %s's category to %s"):format(layer.name, refuses)
    local effect = effects and effects[kind] or "they pass through each other"
    return effect .. ": " .. facts, ("%s, or take %s's out of %s"):format(add, other.name, asks)
  end)
end

--- Finds a shared group that overrules masks which someone wrote. Masks left at their defaults say nothing.
---@param slots? carom.filters.Slot[] The masks; by default "mask".
---@param spare_own_pair? boolean Whether a group is the usual way to keep a layer from itself.
function Audit:overriding_groups(slots, spare_own_pair)
  self:pairs("group", function(a, b, outcome, rule)
    if rule ~= "excluding_group" and rule ~= "forcing_group" or a == b and spare_own_pair then return nil end
    local written = false
    for _, slot in ipairs(slots or { "mask" }) do
      written = written or (a.origin[slot] or b.origin[slot]) ~= nil
    end
    local ungrouped = setmetatable({ group = 0 }, { __index = a })
    return written and verdicts.judge(self.setup, ungrouped, b) ~= outcome and "group-overrides" or nil, a
  end, function(_, layer, other)
    local effect = layer.group > 0 and self.setup.set.field.group.min < 0 and "makes %s and %s collide"
      or "keeps %s and %s apart"
    return ("group %d " .. effect .. ", though their masks say otherwise"):format(
      layer.group,
      layer.name,
      other.name
    ),
      ("set %s to 0 if the masks are right; if the group is, make the masks agree with it"):format(
        self:field(layer, "group")
      )
  end)
end

--- Finds a layer that meets no layer.
---@param fix? string
---@param spared? table<string, true> Layers that need not meet anything.
function Audit:lonely_layers(fix, spared)
  local setup, meets = self.setup, {}
  verdicts.each_pair(setup, function(a, b, outcome)
    if outcome.meets then
      meets[a], meets[b] = true, true
    end
  end)
  fix = fix
    or ("put its category in another layer's %s, and that layer's in its own"):format(
      setup.set.field.mask.name
    )
  for _, layer in ipairs(setup.layers) do
    if not (meets[layer] or spared and spared[layer.name]) then
      local message = "layer " .. layer.name .. " meets nothing"
      self:report("meets-nothing", layer.place, { layer.name }, message, fix .. "; or remove it", layer.name)
    end
  end
end

--- Finds named categories, and bits that a mask picks by number, that no layer has.
---@param slots? carom.filters.Slot[] The masks; by default "mask".
---@param categories? carom.filters.Slot[] The fields that give a layer a category; by default "category".
function Audit:unused_categories(slots, categories)
  local setup, given, accounted = self.setup, 0, 0
  for _, layer in ipairs(setup.layers) do
    for _, slot in ipairs(categories or { "category" }) do
      if layer.origin[slot] or layer[slot] ~= setup.set.all then given = given | layer[slot] end
    end
    accounted = accounted | layer.category
  end
  local fix = ("put it in a layer's `%s`, or remove it"):format(setup.set.field.category.name)
  for _, name in ipairs(setup.categories) do
    local own = setup.category_bits[name]
    accounted = own == setup.set.all and accounted or accounted | own
    if own ~= 0 and own & given == 0 then
      self:report(
        "unused-category",
        setup.category_places[name],
        {},
        "no layer has the category " .. name,
        fix,
        name
      )
    end
  end
  for _, layer in ipairs(setup.layers) do
    for _, slot in ipairs(slots or { "mask" }) do
      local stray = self:picks(layer[slot]) and layer[slot] & ~accounted or 0
      if stray ~= 0 then
        local message = ("%s asks for %s, a category that no layer has"):format(
          self:field(layer, slot),
          bits.hex(setup.set, stray)
        )
        self:report("unused-category", layer.origin[slot], { layer.name }, message, fix)
      end
    end
  end
end

--- The checks of a rule set with one category, one mask and a group.
function Audit:masks_and_groups()
  self:one_way_masks()
  self:overriding_groups()
  self:lonely_layers()
  self:unused_categories()
end

return Audit
