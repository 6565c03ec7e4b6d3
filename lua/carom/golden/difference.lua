--- Aligns two logs, and words how they differ: which events are missing, new, or only shifted in time.
local core = require "carom.core"
local text = require "carom.util.text"

local difference = {}

local MOST_SHOWN = 12

--- In seconds: far less than a step, and far more than rounding.
local ROUNDING = 1e-9

---@class carom.golden.Change
---@field kind "missing"|"new"|"shifted"
---@field words string
---@field old? integer Its step in the stored log.
---@field new? integer Its step in this run.
---@field time number The earlier of the two, in seconds.
---@field shift? number In seconds; above 0 if it now comes later.

---@class carom.golden.Difference
---@field changes carom.golden.Change[] In order of time.
---@field old_hz number
---@field hz number
---@field tolerance? number
---@field contacts integer How many begin in this run.

--- The steps at which each event comes, by its words.
---@param log carom.golden.Log
---@return table<string, integer[]>
local function steps_by_words(log)
  local found = {}
  for i, fact in ipairs(log.facts) do
    local steps = found[fact.words] or {}
    found[fact.words], steps[#steps + 1] = steps, log.steps[i]
  end
  return found
end

--- Pairs two rising lists of steps in order. Of the longer one, a step is left out if the next is nearer.
---@param result carom.golden.Difference
---@param words string
---@param old integer[]
---@param new integer[]
local function align(result, words, old, new)
  local function shift(i, j)
    return old[i] and new[j] and new[j] / result.hz - old[i] / result.old_hz or math.huge
  end
  local function add(kind, i, j)
    local time = math.min(i and old[i] / result.old_hz or math.huge, j and new[j] / result.hz or math.huge)
    local change = { kind = kind, words = words, old = old[i], new = new[j], time = time }
    change.shift, result.changes[#result.changes + 1] = i and j and shift(i, j), change
  end
  local i, j = 1, 1
  while old[i] or new[j] do
    local surplus, gap = (#old - i) - (#new - j), math.abs(shift(i, j))
    if surplus > 0 and (not new[j] or math.abs(shift(i + 1, j)) < gap) then
      add("missing", i, nil)
      i = i + 1
    elseif surplus < 0 and (not old[i] or math.abs(shift(i, j + 1)) < gap) then
      add("new", nil, j)
      j = j + 1
    else
      if gap > (result.tolerance or 0) + ROUNDING then add("shifted", i, j) end
      i, j = i + 1, j + 1
    end
  end
end

--- How a run differs from a stored log, or nil if it does not. Events compare by time.
---@param stored carom.golden.Log One that has no `hz` is taken to have the run's.
---@param run carom.golden.Log
---@param tolerance? number The seconds by which an event may shift.
---@return carom.golden.Difference?
function difference.between(stored, run, tolerance)
  local result =
    { changes = {}, old_hz = stored.hz or run.hz, hz = run.hz, tolerance = tolerance, contacts = 0 }
  local old, new = steps_by_words(stored), steps_by_words(run)
  for words, steps in pairs(old) do
    align(result, words, steps, new[words] or {})
  end
  for words, steps in pairs(new) do
    if not old[words] then align(result, words, {}, steps) end
  end
  if not result.changes[1] then return nil end
  table.sort(result.changes, function(a, b)
    if a.time ~= b.time then return a.time < b.time end
    return a.words .. a.kind < b.words .. b.kind
  end)
  for _, fact in ipairs(run.facts) do
    if fact.begins then result.contacts = result.contacts + 1 end
  end
  return result
end

--- The first step of the run that a difference bears on.
---@param found carom.golden.Difference
---@return integer
function difference.step(found)
  return math.max(math.floor(found.changes[1].time * found.hz + 0.5), 1)
end

--- Such as "up to 2 steps later". Where `hz` changed, steps are no common measure.
---@param found carom.golden.Difference
---@return string
local function shifts(found)
  local earlier, later = 0, 0
  for _, change in ipairs(found.changes) do
    earlier, later = math.max(earlier, -(change.shift or 0)), math.max(later, change.shift or 0)
  end
  local most = math.max(earlier, later)
  local size = found.hz == found.old_hz and text.count(math.floor(most * found.hz + 0.5), "step")
    or ("%.3g s"):format(most)
  return ("up to %s %s"):format(
    size,
    earlier == 0 and "later" or later == 0 and "earlier" or "earlier or later"
  )
end

--- Such as "the same 14 contacts, up to 2 steps later", or "2 events missing, 1 new".
---@param found carom.golden.Difference
---@return string
function difference.summary(found)
  local counts, parts = { missing = 0, new = 0, shifted = 0 }, {}
  for _, change in ipairs(found.changes) do
    counts[change.kind] = counts[change.kind] + 1
  end
  if counts.shifted == #found.changes then
    return ("the same %s, %s"):format(text.count(found.contacts, "contact"), shifts(found))
  end
  for _, kind in ipairs { "missing", "new", "shifted" } do
    local count = parts[1] and counts[kind] or text.count(counts[kind], "event")
    if counts[kind] > 0 then parts[#parts + 1] = count .. " " .. kind end
  end
  return table.concat(parts, ", ") .. (counts.shifted > 0 and " " .. shifts(found) or "")
end

--- Such as "shifted  29 -> 31     begin    ball ground notify=yes pushes=a".
---@param change carom.golden.Change
---@return string
function difference.line(change)
  local steps = change.shift and ("%d -> %d"):format(change.old, change.new) or change.old or change.new
  return ("%-8s %-12s %s"):format(change.kind, steps, change.words)
end

--- The first few changes. Shifted events do not crowd out the missing and the new.
---@param found carom.golden.Difference
---@return string[]
function difference.lines(found)
  local room = { [true] = MOST_SHOWN, [false] = MOST_SHOWN } -- by whether an event is shifted
  for _, change in ipairs(found.changes) do
    if not change.shift then room[true] = math.max(room[true] - 1, 2) end
  end
  local lines = {}
  for _, change in ipairs(found.changes) do
    local shifted = change.shift ~= nil
    if room[shifted] > 0 then lines[#lines + 1] = difference.line(change) end
    room[shifted] = room[shifted] - 1
  end
  if #lines < #found.changes then lines[#lines + 1] = ("and %d more"):format(#found.changes - #lines) end
  return lines
end

--- What may lie behind a difference, and what to do about it.
---@param found carom.golden.Difference
---@return string[]
function difference.notes(found)
  local notes, most, unnamed = {}, 0, false
  for _, change in ipairs(found.changes) do
    most = math.max(most, math.abs(change.shift or math.huge))
    unnamed = unnamed or not change.shift and change.words:find " body#%d" ~= nil
  end
  if found.hz ~= found.old_hz then
    notes[1] = ("hz changed from %s to %s"):format(core.number_text(found.old_hz), core.number_text(found.hz))
  end
  if most < math.huge then
    local enough = math.ceil((most - ROUNDING) * 1000) / 1000
    local present = found.tolerance and (", not %s,"):format(core.number_text(found.tolerance)) or ""
    notes[#notes + 1] = ("tolerance = %s%s would accept these shifts"):format(
      core.number_text(enough),
      present
    )
  end
  if unnamed then
    notes[#notes + 1] = "an unnamed body's number depends on when it was made: give it a name"
  end
  return notes
end

return difference
