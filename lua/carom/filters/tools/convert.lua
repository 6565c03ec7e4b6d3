--- Rewrites a setup for another rule set. The target drafts its layers. The draft is written out, read back
--- as any file is, and every verdict compared: what differs is what the target cannot express.

local categories = require "carom.filters.categories"
local document = require "carom.filters.document"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"
local setups = require "carom.filters.setup"
local source_of = require "carom.filters.tools.source"
local verdicts = require "carom.filters.verdicts"
local writer = require "carom.filters.tools.writer"

local HERE = place.root { name = "the converted file" }

--- A setup in the making. Its layers start as the old ones, with the target's default filter.
---@class carom.filters.Draft
---@field old carom.filters.Setup
---@field new carom.filters.Setup
---@field layers carom.filters.Layer[] The new ones.
---@field outcomes carom.filters.Outcome[][] The old verdicts, by the positions of two layers.
local Draft = { refuse = place.refuse }
Draft.__index = Draft

---@alias carom.filters.Test fun(outcome: carom.filters.Outcome, other: carom.filters.Layer): boolean

--- Sets a field of a layer, and has it written unless it is the default.
---@param layer carom.filters.Layer
---@param slot carom.filters.Slot
---@param value any
function Draft:set(layer, slot, value)
  local always = slot == "category" or slot == "mask"
  layer[slot], layer.origin[slot] = value, (always or value ~= self.new.set.defaults[slot]) and HERE or nil
end

--- The categories of the layers whose old verdict with this one passes a test.
---@param layer carom.filters.Layer
---@param test carom.filters.Test
---@return integer
function Draft:where(layer, test)
  local found = 0
  for j, outcome in ipairs(self.outcomes[self.new.index[layer.name]]) do
    if test(outcome, self.layers[j]) then found = found | self.layers[j].category end
  end
  return found
end

---@type carom.filters.Test
function Draft.meets(outcome)
  return outcome.meets
end

---@type carom.filters.Test
function Draft.notifies(outcome)
  return outcome.notify
end

---@type carom.filters.Test
function Draft.is_silent(outcome)
  return outcome.meets and not outcome.notify
end

---@type carom.filters.Test
function Draft.is_pushed(outcome)
  return outcome.pushes == "both" or outcome.pushes == "a"
end

--- Gives each layer a category of its own name, and a mask of the layers that it meets.
---@param free? integer[] The bits to hand out, in order; by default all, from the lowest.
function Draft:by_masks(free)
  local set = self.new.set
  local count = free and #free or set.group_names and set.group_names.limit or set.bits
  if #self.layers > count then
    local wording = "%s has %d category bits, too few for %d layers; left without one: %s"
    self.refuse(
      wording:format(set.name, count, #self.layers, table.concat(layers.names(self.new), ", ", count + 1))
    )
  end
  for i, layer in ipairs(self.layers) do
    self:set(layer, "category", free and free[i] or 1 << i - 1)
    categories.add(self.new, HERE, categories.free_name(self.new, layer.name), layer.category)
  end
  for _, layer in ipairs(self.layers) do
    self:set(layer, "mask", self:where(layer, self.meets))
  end
end

--- Makes sensors of enough layers to cover these pairs, as far as it can: a sensor must never have pushed.
---@param draft carom.filters.Draft
---@param sensed [integer, integer][] Pairs that notify and do not push.
local function choose_sensors(draft, sensed)
  local free = {}
  for i, row in ipairs(draft.outcomes) do
    free[i] = true
    for _, outcome in ipairs(row) do
      free[i] = free[i] and not outcome.solid
    end
  end
  -- Pairs that leave no choice come first.
  for _, choice in ipairs { false, true } do
    for _, pair in ipairs(sensed) do
      local i, j = pair[1], pair[2]
      local covered = draft.layers[i].sensor or draft.layers[j].sensor
      if not covered and (free[i] or free[j]) and (choice or free[i] ~= free[j] or i == j) then
        draft:set(draft.layers[free[j] and j or i], "sensor", true)
      end
    end
  end
end

---@param old carom.filters.Setup
---@param set carom.filters.RuleSet
---@param needs_sensor fun(a: carom.filters.Layer, b: carom.filters.Layer): boolean?
---@return carom.filters.Setup
local function draft_of(old, set, needs_sensor)
  local new, sensed = setups.empty(set), {}
  local draft = setmetatable({ old = old, new = new, layers = new.layers, outcomes = {} }, Draft)
  new.name = old.name
  for i, a in ipairs(old.layers) do
    local layer = layers.add(new, HERE, a.name)
    layer.sensor, layer.type, draft.outcomes[i] = a.sensor, a.type, {}
    for j, b in ipairs(old.layers) do
      local outcome = verdicts.judge(old, a, b)
      draft.outcomes[i][j] = outcome
      if j >= i and outcome.notify and not outcome.solid and needs_sensor(a, b) then
        sensed[#sensed + 1] = { i, j }
      end
    end
  end
  choose_sensors(draft, sensed)
  local method = set.draft or Draft.by_masks
  method(draft)
  return new
end

--- A converted setup, and the pairs whose verdict it does not keep. Who is told may change; whether anyone is
--- may not.
---@class carom.filters.Conversion
---@field text string As a Lua filter file.
---@field setup carom.filters.Setup
---@field lost carom.filters.Change[] Each has the wanted verdict in `before`.

---@param old carom.filters.Setup
---@param drafted carom.filters.Setup
---@return carom.filters.Conversion
local function checked(old, drafted)
  local comment = ("Converted from %s: the same verdict for every pair of layers."):format(old.rules)
  local text = writer.lua(comment, source_of(drafted))
  local setup, lost = setups.build(document.parse(text, HERE.source.name)), {}
  for _, change in ipairs(verdicts.changes(setup, old)) do
    local before, after = change.before, change.after
    if before.notify ~= after.notify or before.pushes ~= after.pushes then lost[#lost + 1] = change end
  end
  return { text = text, setup = setup, lost = lost }
end

--- A pair with no dynamic body may notify as it is, so it gets a sensor only if it is lost without one.
---@param old carom.filters.Setup
---@param set carom.filters.RuleSet
---@return carom.filters.Conversion
local function convert(old, set)
  if set == old.set then return checked(old, old) end
  local is_lost = {}
  local function needs_sensor(a, b)
    return is_lost[a.name .. "\0" .. b.name]
      or not set.senses and (a.type == "dynamic" or b.type == "dynamic")
  end
  local result = checked(old, draft_of(old, set, needs_sensor))
  for _, change in ipairs(result.lost) do
    is_lost[change.a .. "\0" .. change.b] = true
  end
  return result.lost[1] and checked(old, draft_of(old, set, needs_sensor)) or result
end

--- Returns the conversion; or nil, a message, and the pairs that the target cannot express. To its own rule
--- set a setup goes as it is, with its mods worked in.
---@param setup carom.filters.Setup
---@param set carom.filters.RuleSet
---@return carom.filters.Conversion?, string?, carom.filters.Change[]?
return function(setup, set)
  local result, message = place.catch(convert, setup, set)
  if not result then return nil, message, {} end
  if not result.lost[1] then return result end
  return nil, ("%s cannot express %d of the layer pairs"):format(set.name, #result.lost), result.lost
end
