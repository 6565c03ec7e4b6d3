--- `carom test --perturb`: runs a suite again with changes that should not matter, and finds the tests that
--- then fail.
local compare = require "carom.runner.diff.compare"
local difference = require "carom.golden.difference"
local dkjson = require "dkjson"
local log = require "carom.golden.log"
local new_job = require "carom.workers.job"
local suite = require "carom.runner.suite"

--- A test whose outcome is the toss of a coin passes them all once in 256 times.
local PERTURBATIONS = 8

---@class carom.runner.Fragility
---@field record carom.workers.Record Of the plain run, in which it passed.
---@field failed carom.workers.Record Of the first perturbed run that failed.
---@field perturbation integer That run's.
---@field count integer How many failed.

--- What ended its worker in the plain run would only use up its time limit again.
---@param plain carom.workers.FileJob
---@param variant carom.workers.Variant
---@return carom.workers.FileJob
local function rerun(plain, variant)
  local job = new_job(plain, plain.plan, variant)
  for _, record in ipairs(plain.records) do
    job.done[record.position] = record.died or nil
  end
  return job
end

---@param plain carom.workers.FileJob
---@return boolean
local function has_pass(plain)
  local passes = false
  for _, record in ipairs(plain.records) do
    if record.died and record.position == "" then return false end
    passes = passes or record.kind == "test" and record.status == "passed"
  end
  return passes
end

--- The fragile tests, grouped by the run of a file in which they first failed.
---@param plan carom.runner.Plan
---@param plain carom.workers.FileJob[]
---@return { plain: carom.workers.FileJob, [integer]: carom.runner.Fragility }[]
local function find_fragile(plan, plain)
  local jobs, groups, known = {}, {}, {}
  for _, job in ipairs(plain) do
    for perturbation = 1, has_pass(job) and PERTURBATIONS or 0 do
      jobs[#jobs + 1] = rerun(job, { perturbation = perturbation })
    end
  end
  suite.run(plan, jobs, function(job)
    local records, group = compare.by_key(plain[job.index].records), { plain = plain[job.index] }
    for _, failed in ipairs(job.records) do
      local record = failed.problems and records[failed.key]
      if record and record.status == "passed" then
        if not known[record] then
          known[record] = { record = record, failed = failed, perturbation = job.perturbation, count = 0 }
          group[#group + 1] = known[record]
        end
        known[record].count = known[record].count + 1
      end
    end
    if group[1] then groups[#groups + 1] = group end
  end)
  return groups
end

--- A test's events by world. Their steps stand for their times.
---@param lines string JSON Lines.
---@return table<integer, carom.golden.Log>
---@return integer last The highest number of a world.
local function logs_of(lines)
  local logs, last = {}, 0
  for line in lines:gmatch "[^\n]+" do
    local event = dkjson.decode(line) --[[@as table]]
    logs[event.world], last = logs[event.world] or log.new(1), math.max(last, event.world)
    log.add(logs[event.world], event)
  end
  return logs, last
end

--- Words the first contact at which two runs of a test part.
---@param plain? carom.workers.Record
---@param perturbed? carom.workers.Record
---@return string?
local function parting(plain, perturbed)
  if not (plain and plain.log and perturbed and perturbed.log) then return nil end
  local old, old_last = logs_of(plain.log)
  local new, new_last = logs_of(perturbed.log)
  for number = 1, math.max(old_last, new_last) do
    local found = difference.between(old[number] or log.new(1), new[number] or log.new(1))
    if found then
      local world = number > 1 and " of world " .. number or ""
      local wording = "the runs part at step %d%s (%s):\n  %s"
      return wording:format(
        difference.step(found),
        world,
        difference.summary(found),
        difference.line(found.changes[1])
      )
    end
  end
  return "the runs have the same contacts, in the same steps"
end

--- Turns the record of a test that passed into that of a fragile one.
---@param fragility carom.runner.Fragility
---@param plain? carom.workers.Record Of a second look at each run, with its log.
---@param perturbed? carom.workers.Record
local function mark(fragility, plain, perturbed)
  local record, failed = fragility.record, fragility.failed
  local headline = ("fragile: it passes, but fails in %d of %d perturbed runs"):format(
    fragility.count,
    PERTURBATIONS
  )
  record.status, record.perturbation = "failed", fragility.perturbation
  record.problems = { headline, table.concat(failed.problems, "\n"), parting(plain, perturbed) }
  record.output, record.omitted = failed.output, failed.omitted
end

--- Marks the fragile tests as failed, and returns them.
---@param plan carom.runner.Plan
---@param plain carom.workers.FileJob[] The suite's plain run.
---@return carom.workers.Record[]
return function(plan, plain)
  local groups, jobs, fragile = find_fragile(plan, plain), {}, {}
  for _, group in ipairs(groups) do
    jobs[#jobs + 1] = rerun(group.plain, { probe = true })
    jobs[#jobs + 1] = rerun(
      group.plain,
      { probe = true, perturbation = group[1].perturbation, replay_failures = plan.artifacts ~= nil }
    )
  end
  local index, before = 0, {}
  suite.run(plan, jobs, function(job)
    local records = compare.by_key(job.records)
    if not job.perturbation then
      index, before = index + 1, records
      return
    end
    for _, fragility in ipairs(groups[index]) do
      local key = fragility.record.key
      mark(fragility, before[key], records[key])
      fragile[#fragile + 1] = fragility.record
      if records[key] and records[key].recordings then
        require("carom.runner.artifacts").of_failure(plan.artifacts, fragility.record, records[key])
      end
    end
  end)
  return fragile
end
