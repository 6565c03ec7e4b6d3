--- Runs a suite without and with the mods, and works out what they change.
local compare = require "carom.runner.diff.compare"
local golden = require "carom.golden"
local new_job = require "carom.workers.job"
local report = require "carom.runner.diff.report"
local suite = require "carom.runner.suite"

---@class carom.diff.Result
---@field totals carom.runner.Totals
---@field modded boolean Whether a world had a mod applied.
---@field changes carom.diff.Change[]
---@field by_key table<string, carom.diff.Change>
---@field tested table<string, integer> For each change's key, in how many tests its pair came together.
---@field tests integer
---@field changed carom.diff.Difference[]
---@field unstable carom.workers.Record[] Those that differ between two runs without the mods.
---@field failing carom.workers.Record[] Those that fail in both runs, with one log.
---@field limit boolean Whether a test hit a time or memory limit.

---@class carom.diff.Suspect A file with differences, which a second look must confirm.
---@field before carom.workers.FileJob
---@field differences carom.diff.Difference[]

---@param result carom.diff.Result
---@param record carom.workers.Record
---@param amount integer
local function count_meetings(result, record, amount)
  for key in pairs(compare.by_key(record.met or {})) do
    result.tested[key] = result.tested[key] + amount
  end
end

---@param result carom.diff.Result
---@param before carom.workers.FileJob
---@param after carom.workers.FileJob
---@return carom.diff.Difference[]
local function add_file(result, before, after)
  local differences = compare.runs(before.records, after.records)
  local differs = compare.by_key(differences)
  result.modded = result.modded or after.changes ~= nil
  for _, change in ipairs(after.changes or {}) do
    if not result.by_key[change.key] then table.insert(result.changes, change) end
    result.by_key[change.key], result.tested[change.key] = change, result.tested[change.key] or 0
  end
  for _, record in ipairs(after.records) do
    count_meetings(result, record, 1)
    result.limit = result.limit or record.limit or false
  end
  for _, record in ipairs(before.records) do
    if record.kind == "test" and record.status ~= "pending" then result.tests = result.tests + 1 end
    if record.problems and not differs[record.key] then table.insert(result.failing, record) end
    result.limit = result.limit or record.limit or false
  end
  return differences
end

---@param plan carom.runner.Plan
---@param result carom.diff.Result
---@return carom.diff.Suspect[]
local function first_look(plan, result)
  local jobs, suspects = {}, {}
  local before ---@type carom.workers.FileJob
  for _, file in ipairs(plan.files) do
    jobs[#jobs + 1] = new_job(file, plan, { probe = true, unmodded = true })
    jobs[#jobs + 1] = new_job(file, plan, { probe = true })
  end
  result.totals = suite.run(plan, jobs, function(job)
    if job.unmodded then
      before = job
      return
    end
    local differences = add_file(result, before, job)
    if differences[1] then suspects[#suspects + 1] = { before = before, differences = differences } end
  end)
  return suspects
end

--- Which tests to record, and in each the world where the logs part.
---@param suspect carom.diff.Suspect
---@return table<string, integer>
local function wanted_replays(suspect)
  local wanted = {}
  for _, difference in ipairs(suspect.differences) do
    wanted[difference.key] = difference.event and difference.event.world or 0
  end
  return wanted
end

--- A test that reads the clock, say, differs from itself: that is not the mods' doing, nor a test of them.
---@param result carom.diff.Result
---@param suspect carom.diff.Suspect
---@param again carom.workers.FileJob
---@return carom.diff.Difference[] confirmed
local function confirm(result, suspect, again)
  local unstable, confirmed = compare.by_key(compare.runs(suspect.before.records, again.records)), {}
  for _, difference in ipairs(suspect.differences) do
    if unstable[difference.key] then
      table.insert(result.unstable, difference.record)
      if difference.after then count_meetings(result, difference.after, -1) end
    else
      confirmed[#confirmed + 1], result.changed[#result.changed + 1] = difference, difference
    end
  end
  return confirmed
end

---@param folder string
---@param result carom.diff.Result
---@param differences carom.diff.Difference[]
---@param without carom.workers.FileJob
---@param with carom.workers.FileJob
local function write_artifacts(folder, result, differences, without, with)
  local ghosts, records = compare.by_key(without.records), compare.by_key(with.records)
  for _, difference in ipairs(differences) do
    local record, ghost, event = records[difference.key], ghosts[difference.key], difference.event
    if record and difference.after then
      require("carom.runner.artifacts").write(folder, record, {
        number = event and event.world or record.excerpt and record.excerpt.number,
        message = difference.after.problems and difference.after.problems[1],
        diff = report.for_replay(result, difference),
        ghosts = ghost and ghost.recordings,
      })
      difference.after.artifacts = record.artifacts
    end
  end
end

--- Runs the files with differences again: without the mods, and for replays with them too.
---@param plan carom.runner.Plan
---@param result carom.diff.Result
---@param suspects carom.diff.Suspect[]
local function second_look(plan, result, suspects)
  local jobs = {}
  for _, suspect in ipairs(suspects) do
    local replay = plan.artifacts and wanted_replays(suspect)
    jobs[#jobs + 1] = new_job(suspect.before, plan, { probe = true, unmodded = true, replay = replay })
    jobs[#jobs + 1] = replay and new_job(suspect.before, plan, { replay = replay })
  end
  local index, confirmed = 0, {}
  local without ---@type carom.workers.FileJob
  suite.run(plan, jobs, function(job)
    if not job.unmodded then return write_artifacts(plan.artifacts, result, confirmed, without, job) end
    index, without = index + 1, job
    confirmed = confirm(result, suspects[index], job)
  end)
end

---@param plan carom.runner.Plan
---@return carom.diff.Result
return function(plan)
  golden.mode = "if stored"
  local result = { changes = {}, by_key = {}, tested = {}, changed = {}, unstable = {}, failing = {} }
  result.tests, result.modded, result.limit = 0, false, false
  second_look(plan, result, first_look(plan, result))
  return result
end
