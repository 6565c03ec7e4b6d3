--- `carom test`
local Report = require "carom.runner.report"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local new_job = require "carom.workers.job"
local options = require "carom.cli.options"
local plans = require "carom.cli.plan"
local process = require "carom.process"
local suite = require "carom.runner.suite"
local wording = require "carom.runner.wording"

local test = {}

---@param word string
---@return integer[]?
---@return string? problem
local function to_shard(word)
  local index, count = word:match "^(%d%d?%d?%d?)/(%d%d?%d?%d?)$"
  index, count = tonumber(index or 0), tonumber(count or 0)
  if index >= 1 and index <= count then return { index, count } end
  return nil, ("--shard must be I/N with I from 1 to N, such as 2/4; got '%s'"):format(word)
end

---@param command table
function test.configure(command)
  plans.configure(command)
  command:flag("-l --list", "List the tests instead of running them.")
  command:flag("--update", "Write golden files, and list those no longer used.")
  command:option("--junit", "Also write the results as JUnit XML."):argname "FILE"
  command:option("--shard", "Run only the Ith of N parts of the suite."):argname("I/N"):convert(to_shard)
  command:epilog "Example:\n   carom test spec --junit results.xml"
end

---@param plan carom.runner.Plan
---@param finish fun(job: carom.workers.FileJob)
---@return carom.runner.Totals
local function run_files(plan, finish)
  local jobs = {}
  for i, file in ipairs(plan.files) do
    jobs[i] = new_job(file, plan, { replay_failures = plan.artifacts ~= nil })
  end
  return suite.run(plan, jobs, finish)
end

---@param plan carom.runner.Plan
---@return integer status
local function list(plan)
  local status = exit.OK
  local totals = run_files(plan, function(job)
    for _, record in ipairs(job.records) do
      if record.problems then
        status = exit.FAILED
        exit.warn(wording.title(record) .. ": " .. table.concat(record.problems, "\n"))
      elseif record.kind == "test" then
        print(wording.title(record, record.name))
      end
    end
  end)
  suite.need_tests(plan, totals)
  return status
end

---@param folder string
---@param job carom.workers.FileJob
local function write_artifacts(folder, job)
  for _, record in ipairs(job.records) do
    if record.recordings then
      local at = record.excerpt or {}
      require "carom.runner.artifacts"(folder, record, {
        number = at.number,
        step = at.step,
        pair = at.pair,
        chart = at.chart,
        message = record.problems[1],
      })
    end
  end
end

---@param path string
local function prepare_junit(path)
  options.check_output("--junit", path)
  exit.need(files.make_folder(files.folder(path)))
end

---@param path string
---@param document string[]
local function write_junit(path, document)
  process.hold_signals(true)
  local written, problem = files.write(path, document)
  process.hold_signals(false)
  exit.need(written, problem)
end

--- One shard is not the whole run: a mod may well reach a world only in another.
---@param plan carom.runner.Plan
---@param totals carom.runner.Totals
---@return boolean refused
local function refuse_unreached(plan, totals)
  local messages = suite.unused(totals)
  for _, message in ipairs(messages) do
    exit.warn(message)
  end
  return messages[1] ~= nil and plan.shards == 1
end

---@param args table
---@return integer status
function test.run(args)
  local plan = plans.make(args)
  if args.list then return list(plan) end
  if args.junit then prepare_junit(args.junit) end
  local junit, suites = args.junit and require "carom.runner.junit", {}
  local report, update = Report.new(plan), args.update and require("carom.runner.update").new(plan)
  local totals = run_files(plan, function(job)
    if update then update:add(job) end
    if plan.artifacts then write_artifacts(plan.artifacts, job) end
    if junit then suites[#suites + 1] = junit.suite(plan, job) end
    report:add(job)
  end)
  suite.need_tests(plan, totals)
  local refused = refuse_unreached(plan, totals)
  local status = report:finish(update and update:notes() or {})
  if junit then write_junit(args.junit, junit.document(suites, report.counts)) end
  return status == exit.OK and refused and exit.USAGE or status
end

return test
