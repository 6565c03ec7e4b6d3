--- What `carom diff` prints, as text or as JSON.
local compare = require "carom.runner.diff.compare"
local each = require "carom.util.each"
local json = require "carom.util.json"
local painter = require "carom.terminal.painter"
local text = require "carom.util.text"
local wording = require "carom.runner.wording"

local report = {}

local EVENT_FIELDS = { "world", "step", "time", "event", "a", "b" }

---@param change carom.diff.Change
---@return string
local function pair_name(change)
  return text.safe(("%s / %s%s"):format(change.a, change.b, change.setup and " in " .. change.setup or ""))
end

---@param record? carom.workers.Record
---@return string
local function outcome(record)
  return record and record.status or "not run"
end

---@param result carom.diff.Result
---@return carom.diff.Change[]
function report.untested(result)
  local untested = {}
  for _, change in ipairs(result.changes) do
    if result.tested[change.key] == 0 then untested[#untested + 1] = change end
  end
  return untested
end

--- Two events that read the same differ in some other field, so that is shown too.
---@param event? carom.Event
---@param other? carom.Event
---@return string
local function event_text(event, other)
  if not event then return "(no more events)" end
  local line = wording.event(event)
  if not other or line ~= wording.event(other) then return line end
  for _, field in ipairs { "a_id", "b_id", "a_layer", "b_layer", "point", "normal", "speed", "impulse" } do
    local value = json.encode(event[field])
    if value ~= json.encode(other[field]) then line = ("%s %s=%s"):format(line, field, value) end
  end
  return line
end

---@param result carom.diff.Result
---@param difference carom.diff.Difference
---@return string
local function cause_text(result, difference)
  local meeting = compare.cause(difference, result.by_key)
  if not difference.after or difference.after.died then
    return "cause: unknown, as it did not run to its end"
  end
  if not meeting then
    return "cause: no changed pair came together; look for a query with `as`, or a verdict"
  end
  local change = result.by_key[meeting.key]
  local verdict = ("%s -> %s"):format(change.before, change.after)
  return ("cause: %s (%s), together from step %d"):format(pair_name(change), verdict, meeting.step)
end

---@param difference carom.diff.Difference
---@return string
local function outcome_text(difference)
  local before, after = outcome(difference.before), outcome(difference.after)
  return before == after and after .. " in both" or ("%s -> %s"):format(before, after)
end

---@param result carom.diff.Result
---@param difference carom.diff.Difference
---@return carom.replay.Diff
function report.for_replay(result, difference)
  local told, event =
    { outcome = outcome_text(difference), cause = cause_text(result, difference) }, difference.event
  if not event then return told end
  told.step, told.without, told.with =
    event.step, event_text(event.before, event.after), event_text(event.after, event.before)
  told.event = { bodies = event.pair, modded = event.after ~= nil and event.after.step == event.step }
  return told
end

---@param plan carom.runner.Plan
---@param result carom.diff.Result
---@param difference carom.diff.Difference
---@return string
local function difference_text(plan, result, difference)
  local after, event = difference.after, difference.event
  local lines = { "outcome: " .. outcome_text(difference) }
  if after and after.problems then lines[2] = wording.indent(after.problems[1], "  ") end
  if event then
    local world = event.world > 1 and " of world " .. event.world or ""
    lines[#lines + 1] = ("the log first differs at step %d%s"):format(event.step, world)
    lines[#lines + 1] = "  without: " .. event_text(event.before, event.after)
    lines[#lines + 1] = "  with:    " .. event_text(event.after, event.before)
  end
  lines[#lines + 1] = cause_text(result, difference)
  lines[#lines + 1] = after and wording.artifacts(after)
  lines[#lines + 1] = "rerun: " .. wording.rerun(plan, difference.record)
  return wording.indent(table.concat(lines, "\n"), "    ")
end

---@generic T
---@param heading string
---@param items T[]
---@param describe fun(item: T): string
local function section(heading, items, describe)
  if not items[1] then return end
  print(heading)
  for _, item in ipairs(items) do
    print("  " .. describe(item))
  end
  print()
end

---@param plan carom.runner.Plan
---@param result carom.diff.Result
function report.text(plan, result)
  local paint, untested, width = painter(io.stdout), report.untested(result), 0
  for _, change in ipairs(result.changes) do
    width = math.max(width, text.width(pair_name(change)))
  end
  section(paint("bold", "Changed layer pairs"), result.changes, function(change)
    local count = result.tested[change.key]
    local met = count > 0 and "together in " .. text.count(count, "test") or paint("yellow", "untested")
    return ("%s  %s -> %s (%s)"):format(text.pad(pair_name(change), width), change.before, change.after, met)
  end)
  section(paint("red", "Changed tests"), result.changed, function(difference)
    return paint("bold", wording.title(difference.record))
      .. "\n"
      .. difference_text(plan, result, difference)
  end)
  section(paint("yellow", "Untested: no test brings these pairs together"), untested, pair_name)
  section(paint("yellow", "Not judged: two runs without the mod differ"), result.unstable, wording.title)
  section(paint("yellow", "Failing without the mod too"), result.failing, function(record)
    return wording.title(record) .. "\n" .. wording.indent(record.problems[1]:match "[^\n]*", "    ")
  end)
  local tests, changes = text.count(result.tests, "test"), text.count(#result.changes, "pair")
  print(("%s, %d changed; %s changed, %d untested"):format(tests, #result.changed, changes, #untested))
end

---@param change carom.diff.Change
---@return table
local function pair_object(change)
  local fields = { a = change.a, b = change.b, setup = change.setup }
  fields.before, fields.after = change.before, change.after
  return json.object(fields, { "a", "b", "setup", "before", "after" })
end

---@param record carom.workers.Record
---@return table
local function test_object(record)
  local order = { "file", "line", "name", "before", "after" }
  return json.object({ file = record.path, line = record.line, name = record.label }, order)
end

---@param event carom.diff.Divergence
---@return table
local function divergence_object(event)
  return json.object({
    world = event.world,
    step = event.step,
    before = event.before and json.object(event.before, EVENT_FIELDS) or json.null,
    after = event.after and json.object(event.after, EVENT_FIELDS) or json.null,
  }, { "world", "step", "before", "after" })
end

---@param result carom.diff.Result
---@param difference carom.diff.Difference
---@return table
local function difference_object(result, difference)
  local after, meeting = difference.after, compare.cause(difference, result.by_key)
  local object = test_object(difference.record)
  object.before, object.after = outcome(difference.before), outcome(after)
  object.message, object.artifacts = after and after.problems and after.problems[1], after and after.artifacts
  object.cause = meeting and pair_object(result.by_key[meeting.key]) or json.null
  object.first_difference = difference.event and divergence_object(difference.event) or json.null
  return object
end

---@param _ carom.runner.Plan
---@param result carom.diff.Result
function report.json(_, result)
  print(json.pretty(json.object({
    carom = 1,
    tests = result.tests,
    changed_pairs = each(result.changes, pair_object),
    changed_tests = each(result.changed, function(difference)
      return difference_object(result, difference)
    end),
    untested_pairs = each(report.untested(result), pair_object),
    unstable_tests = each(result.unstable, test_object),
    failing_tests = each(result.failing, test_object),
  }, { "carom", "tests", "changed_pairs", "changed_tests", "untested_pairs" })))
end

return report
