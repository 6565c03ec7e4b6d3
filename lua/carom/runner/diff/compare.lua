--- Compares two runs of one file, test by test.
local dkjson = require "dkjson"

local compare = {}

---@class carom.diff.Difference
---@field key string The test's.
---@field record carom.workers.Record Either of the next two.
---@field before? carom.workers.Record Nil if it did not run.
---@field after? carom.workers.Record
---@field event? carom.diff.Divergence Nil if only the outcome differs.

---@class carom.diff.Divergence The first place where two logs differ.
---@field world integer
---@field step integer
---@field pair integer[] The ids of the bodies in the earlier of the two events.
---@field before? carom.Event Nil if that log had ended.
---@field after? carom.Event

---@param a string
---@param b string Not equal to `a`.
---@return integer index Where the first line that differs begins.
local function mismatch(a, b)
  local at = 1
  for _, stride in ipairs { 4096, 1 } do
    while a:sub(at, at + stride - 1) == b:sub(at, at + stride - 1) do
      at = at + stride
    end
  end
  while at > 1 and a:sub(at - 1, at - 1) ~= "\n" do
    at = at - 1
  end
  return at
end

---@param before string JSON Lines.
---@param after string
---@return carom.diff.Divergence?
local function diverge(before, after)
  if before == after then return nil end
  local at = mismatch(before, after)
  local old, new = dkjson.decode(before, at), dkjson.decode(after, at)
  -- A log that has gone on to a later world has no more events in this one.
  local world = math.min(old and old.world or math.maxinteger, new and new.world or math.maxinteger)
  old, new = old and old.world == world and old or nil, new and new.world == world and new or nil
  local step = math.min(old and old.step or math.maxinteger, new and new.step or math.maxinteger)
  local first = (new and new.step == step and new or old) --[[@as carom.Event]]
  return { world = world, step = step, pair = { first.a_id, first.b_id }, before = old, after = new }
end

--- A worker that died sent no log, and a test that did not run has none: their outcomes say enough.
---@param before? carom.workers.Record
---@param after? carom.workers.Record
---@return carom.diff.Difference?
local function difference_of(before, after)
  local record = before or after --[[@as carom.workers.Record]]
  local difference = { key = record.key, record = record, before = before, after = after }
  if not (before and after) then return (record.kind == "test" or record.problems) and difference or nil end
  difference.event = before.log and after.log and diverge(before.log, after.log)
  local changed = difference.event or before.status ~= after.status or before.died ~= after.died
  return changed and difference or nil
end

---@param items { key: string }[]
---@return table<string, any>
function compare.by_key(items)
  local found = {}
  for _, item in ipairs(items) do
    found[item.key] = item
  end
  return found
end

---@param before carom.workers.Record[]
---@param after carom.workers.Record[]
---@return carom.diff.Difference[]
function compare.runs(before, after)
  local old, new, differences = compare.by_key(before), compare.by_key(after), {}
  for _, record in ipairs(before) do
    differences[#differences + 1] = difference_of(record, new[record.key])
  end
  for _, record in ipairs(after) do
    if not old[record.key] then differences[#differences + 1] = difference_of(nil, record) end
  end
  return differences
end

---@param change carom.diff.Change
---@param step integer
---@param event? carom.Event
---@return boolean
local function is_between(change, step, event)
  if not event or event.step ~= step then return false end
  local a, b = event.a_layer, event.b_layer
  return change.a == a and change.b == b or change.a == b and change.b == a
end

--- Scores a changed pair of layers as the cause of a difference. Likeliest is the pair of the event that
--- differs, then the last pair to come together before it in its world, then the first to do so at all.
---@param meeting carom.diff.Meeting
---@param change carom.diff.Change
---@param event? carom.diff.Divergence
---@return number
local function likelihood(meeting, change, event)
  if event and meeting.world == event.world then
    local step = event.step
    if is_between(change, step, event.before) or is_between(change, step, event.after) then
      return math.huge
    end
    if meeting.step <= step then return meeting.step end
  end
  return -(meeting.world << 32) - meeting.step
end

--- The changed pair behind a difference.
---@param difference carom.diff.Difference
---@param changes table<string, carom.diff.Change>
---@return carom.diff.Meeting?
function compare.cause(difference, changes)
  local best, most = nil, -math.huge
  for _, meeting in ipairs(difference.after and difference.after.met or {}) do
    local score = likelihood(meeting, changes[meeting.key], difference.event)
    if score > most or best and score == most and meeting.key < best.key then
      best, most = meeting, score
    end
  end
  return best
end

return compare
