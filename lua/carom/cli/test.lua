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

---@param command table
function test.configure(command)
  plans.configure(command)
  command:flag("-l --list", "List the tests instead of running them.")
  command:flag("--update", "Write golden files, and list those no longer used.")
  command:flag("--perturb", "Rerun the passing tests with tiny nudges, and list those that then fail.")
  command:option("--junit", "Also write the results as JUnit XML."):argname "FILE"
  options.shard(command, "suite")
  command:epilog "Example:\n   carom test spec --junit results.xml"
end

---@param folder string
---@param job carom.workers.FileJob
local function write_artifacts(folder, job)
  for _, record in ipairs(job.records) do
    if record.recordings then require("carom.runner.artifacts").of_failure(folder, record, record) end
  end
end

--- After Ctrl-C there is no report, so it names the replays at once, that of the running test among them.
---@param folder string
---@param job carom.workers.FileJob
local function save_interrupted(folder, job)
  local running = job.open[#job.open]
  if running then
    running.problems, job.records[#job.records + 1] = { "interrupted" }, running
  end
  write_artifacts(folder, job)
  for _, record in ipairs(job.records) do
    local written = wording.artifacts(record)
    if written then exit.warn(wording.title(record) .. "\n" .. wording.indent(written, "  ")) end
  end
end

---@param plan carom.runner.Plan
---@param finish fun(job: carom.workers.FileJob)
---@return carom.runner.Totals
local function run_files(plan, finish)
  local jobs = {}
  for i, file in ipairs(plan.files) do
    jobs[i] = new_job(file, plan, { replay_failures = plan.artifacts ~= nil })
  end
  return suite.run(plan, jobs, finish, function(job)
    if plan.artifacts then save_interrupted(plan.artifacts, job) end
  end)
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
  local rival = args.update and "--update" or args.perturbation and "--perturbation"
  exit.need(not (args.perturb and rival), ("--perturb cannot go with %s"):format(rival))
  exit.need(not (args.update and args.perturbation), "--update would store the logs of a perturbed run")
  local plan = plans.make(args)
  if args.list then return list(plan) end
  if args.junit then prepare_junit(args.junit) end
  local jobs = {}
  local report, update = Report.new(plan), args.update and require("carom.runner.update").new(plan)
  local totals = run_files(plan, function(job)
    if update then update:add(job) end
    if plan.artifacts then write_artifacts(plan.artifacts, job) end
    if args.junit or args.perturb then jobs[#jobs + 1] = job end
    report:add(job)
  end)
  suite.need_tests(plan, totals)
  if args.perturb then report:add_fragile(require "carom.runner.perturb"(plan, jobs)) end
  local refused = refuse_unreached(plan, totals)
  local status = report:finish(update and update:notes() or {})
  if args.junit then write_junit(args.junit, require "carom.runner.junit"(plan, jobs, report.counts)) end
  return status == exit.OK and refused and exit.USAGE or status
end

return test
