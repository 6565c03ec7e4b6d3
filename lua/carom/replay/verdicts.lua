--- Works out, for the replay page, the verdict and reason of every pair that could be clicked.
---
--- Sides that differ only in their group judge alike unless they share it. So each side has a `plain` twin in
--- no group, and only sides of one `team` (group), or of linked bodies, are judged as they are.
local explain = require "carom.filters.explain"
local filters = require "carom.filters.world"
local json = require "carom.util.json"
local layer_verdicts = require "carom.filters.verdicts"
local text = require "carom.util.text"

--- Enough for every pair of 256 layers.
local MAX_VERDICTS = 40000
--- The rows of the matrix in a world that has no layers.
local MAX_ROWS = 24
--- The page puts the two names in place of these.
local FIRST, SECOND = "\u{E000}", "\u{E001}"

---@class carom.replay.Side: carom.core.Side
---@field plain integer
---@field team? string

---@class carom.replay.Verdicts
---@field setup carom.filters.Setup That of the era being stored.
---@field sides carom.replay.Side[]
---@field slots carom.filters.Slot[] Those of the rule set.
---@field side_of integer[] For each span.
---@field answers table[] Each is a verdict with the lines of its reason.
---@field eras table[] One for each filter setup that held.
---@field known table<string, integer> Positions in `sides`.
---@field answered table<string, integer> Positions in `answers`.
---@field room integer How many more verdicts may be stored; below 0 if some were not.
local Verdicts = {}
Verdicts.__index = Verdicts

--- A side's position in `sides`, which it joins if it is new.
---@param side carom.core.Side
---@param group? integer In place of its own.
---@return integer
function Verdicts:number(side, group)
  group = group or side.group or 0
  local own, kind = side.own or {}, side.type or "dynamic"
  local parts = { kind, tostring(side.sensor == true), side.layer or "" }
  for _, slot in ipairs(self.slots) do
    local value = slot == "group" and group or side[slot]
    parts[#parts + 1] = tostring(value) .. (own[slot] and (slot ~= "group" or group ~= 0) and "*" or "")
  end
  local key = table.concat(parts, "\0")
  if not self.known[key] then
    local plain = group ~= 0 and self:number(side, 0)
    local entry = { group = group, type = kind, team = plain and tostring(group) or nil }
    entry.plain = plain or #self.sides + 1
    setmetatable(entry, { __index = side })
    self.sides[#self.sides + 1] = entry
    self.known[key] = #self.sides
  end
  return self.known[key]
end

--- The position in `answers` of two sides' verdict, which joins them if it is new. A side with itself also
--- gets the shorter reason that suits two bodies of one name.
---@param a carom.replay.Side
---@param b carom.replay.Side
---@param link? carom.core.Link
---@return integer
function Verdicts:answer(a, b, link)
  local function worded(second)
    local verdict, lines = explain(self.setup, a, b, link, FIRST, second)
    for n, line in ipairs(lines) do
      lines[n] = text.safe(line)
    end
    return verdict, lines
  end
  local verdict, lines = worded(SECOND)
  local identity = ("%s %s %s %s"):format(a == b, verdict.notify, verdict.pushes, verdict.reason)
  if not self.answered[identity] then
    local answer = { notify = verdict.notify, pushes = verdict.pushes, reason = lines }
    answer.alike = a == b and select(2, worded(FIRST)) or nil
    self.answers[#self.answers + 1] = answer
    self.answered[identity] = #self.answers
  end
  return self.answered[identity]
end

--- Stores the verdict of two sides in an era, under the key that the page will ask for.
---@param era table
---@param i integer
---@param j integer
---@param link? carom.core.Link
---@return boolean stored
function Verdicts:store(era, i, j, link)
  local a, b = self.sides[i], self.sides[j]
  if not link and not (a.team and a.team == b.team) then
    i, j = a.plain, b.plain
  end
  i, j = math.min(i, j), math.max(i, j)
  local key = ("%d,%d,%s"):format(i, j, link or "none")
  if era.verdicts[key] then return true end
  self.room = self.room - 1
  if self.room < 0 then return false end
  era.verdicts[key] = self:answer(self.sides[i], self.sides[j], link)
  return true
end

--- Stores the verdict of each side of one list with each of another, while there is room.
---@param era table
---@param some integer[]
---@param others integer[]
---@param link? carom.core.Link
function Verdicts:store_all(era, some, others, link)
  for n, i in ipairs(some) do
    for m = some == others and n or 1, #others do
      if not self:store(era, i, others[m], link) then return end
    end
  end
end

--- Sorts values into lists by a key, each value once in a list.
---@param count integer
---@param entry fun(n: integer): any, any Gives the nth key and its value.
---@return table<any, any[]> lists
---@return any[] keys In order of first appearance.
local function sort_into_lists(count, entry)
  local lists, keys, seen = {}, {}, {}
  for n = 1, count do
    local key, value = entry(n)
    if not lists[key] then
      keys[#keys + 1], lists[key], seen[key] = key, {}, {}
    end
    if not seen[key][value] then
      seen[key][value] = true
      table.insert(lists[key], value)
    end
  end
  return lists, keys
end

--- Stores an era's verdicts, those of the filtered overlaps first in case there is not room for all.
---@param era table
---@param meetings table[] Each is two lists of sides, and their link if they have one.
function Verdicts:fill(era, meetings)
  for _, meeting in ipairs(meetings) do
    self:store_all(era, table.unpack(meeting))
  end
  local teams, order = sort_into_lists(#self.sides, function(n)
    return self.sides[n].team or "plain", n
  end)
  for _, team in ipairs(order) do
    self:store_all(era, teams[team], teams[team])
  end
end

--- The sides of the pairs that overlapped while filtered, and of those that were linked.
---@param scene carom.history.Scene
---@param overlaps carom.history.Overlap[]
---@return table[]
function Verdicts:meetings(scene, overlaps)
  local meetings = {}
  for n, list in ipairs { overlaps, scene.links } do
    local sides = sort_into_lists(list[1] and #scene.spans or 0, function(i)
      return scene.spans[i][n == 1 and "shape" or "body"], self.side_of[i]
    end)
    for _, pair in
      ipairs(list --[[@as table[] ]])
    do
      meetings[#meetings + 1] = { sides[pair.a] or {}, sides[pair.b] or {}, pair.kind }
    end
  end
  return meetings
end

--- The matrix's rows where there are no layers: each different filter, by the names of those that have it.
---@param spans carom.history.Span[]
---@return table[] rows
---@return string caption
function Verdicts:rows_of_spans(spans)
  local members, order = sort_into_lists(#spans, function(n)
    return self.side_of[n], spans[n].name or spans[n].body_name or ("body#" .. spans[n].body)
  end)
  local rows = {}
  for n = 1, math.min(#order, MAX_ROWS) do
    local names = members[order[n]]
    local name = table.concat(names, ", ", 1, math.min(#names, 2)) .. (#names > 2 and ", …" or "")
    rows[n] = { name = text.safe(name), side = order[n] }
  end
  local which = #order > MAX_ROWS and ("the first %d of its %d"):format(MAX_ROWS, #order) or "its"
  return rows, ("This world has no layers. These are %s different filters"):format(which)
end

--- Starts the era of a setup that holds from a step on, with its matrix.
---@param spans carom.history.Span[]
---@param setup carom.filters.Setup
---@param from integer
---@return table
function Verdicts:era(spans, setup, from)
  self.setup = setup
  local era = { from = from, verdicts = json.object {}, layers = {}, modded = {} }
  era.caption = "Each layer as a solid shape on a dynamic body, unless it says otherwise"
  for n, layer in ipairs(setup.layers) do
    era.layers[n] = { name = text.safe(layer.name), side = self:number(layer) }
  end
  for n, change in ipairs(layer_verdicts.changes(setup)) do
    era.modded[n] = {
      setup.index[change.a],
      setup.index[change.b],
      { notify = change.before.notify, pushes = change.before.pushes },
    }
  end
  if #setup.layers == 0 then
    era.layers, era.caption = self:rows_of_spans(spans)
  end
  return era
end

---@param world carom.World
---@param scene carom.history.Scene
---@param overlaps carom.history.Overlap[]
---@return carom.replay.Verdicts
return function(world, scene, overlaps)
  local self = { sides = {}, side_of = {}, answers = {}, known = {}, answered = {} }
  self.room, self.slots = MAX_VERDICTS, filters.scope_of(world).set.slots
  setmetatable(self, Verdicts)
  local numbers = {}
  for n, span in ipairs(scene.spans) do
    numbers[span.side] = numbers[span.side] or self:number(span.side)
    self.side_of[n] = numbers[span.side]
  end
  local meetings, setups = self:meetings(scene, overlaps), filters.setups_of(world)
  self.eras = {}
  for n = 1, math.max(#setups, 1) do
    local done, replaced = setups[n] and setups[n].step or 0, setups[n + 1] and setups[n + 1].step
    if done ~= replaced then
      -- The era after the one that fills the room stays empty, and stands for all the later ones.
      local full, setup = self.room < 0, filters.scope_of(world, done + 1)
      self.eras[#self.eras + 1] = self:era(scene.spans, setup, done > 0 and done + 1 or 0)
      self:fill(self.eras[#self.eras], meetings)
      if full then break end
    end
  end
  return self
end
