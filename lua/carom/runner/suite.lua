--- Runs the files of a suite, showing progress on a terminal.
local exit = require "carom.terminal.exit"
local filters = require "carom.filters.world"
local params = require "carom.params"
local pool = require "carom.workers.pool"
local new_progress = require "carom.terminal.progress"
local text = require "carom.util.text"

-- What nearly every spec needs is loaded once, before the workers are forked.
require "carom"
require "carom.expect"

local suite = {}

---@class carom.runner.Plan
---@field program string How this executable was named on the command line.
---@field roots string[]
---@field files carom.runner.File[]
---@field width integer How many workers run at once.
---@field seed integer
---@field timeout number For each test.
---@field max_memory number
---@field shard integer
---@field shards integer
---@field selection carom.workers.Selection
---@field selects boolean Whether any test may be left out.
---@field settings table<string, any> busted's.
---@field artifacts? string
---@field rerun_flags string[] The options that bear on a test's result, as given.

---@class carom.runner.Totals
---@field reached table<string, true> The mods and filter files that reached a world.
---@field asked carom.params.Param[]
---@field found boolean Whether there was a test, in this shard or another, or a failure that may hide one.

--- Returns a function that shows how far the jobs are, and one that takes that line away again.
---@param jobs carom.workers.FileJob[]
---@return fun(finished: integer) show
---@return fun(job: carom.workers.FileJob) clear
local function progress(jobs)
  local count, tests, write = #jobs, 0, new_progress(io.stdout)
  return function(finished)
    if not write or finished == count then return end
    local ended = tests
    for i = finished + 1, count do
      ended = ended + jobs[i].tests
    end
    write(("[%d/%d files, %s] "):format(finished, count, text.count(ended, "test")))
  end, function(job)
    tests = tests + job.tests
    if write then write "" end
  end
end

---@param plan carom.runner.Plan
---@param jobs carom.workers.FileJob[]
---@param finish fun(job: carom.workers.FileJob) Called for each job, in order.
---@param interrupted? fun(job: carom.workers.FileJob) Called after Ctrl-C for each job that had started.
---@return carom.runner.Totals
function suite.run(plan, jobs, finish, interrupted)
  local totals = { reached = {}, asked = {}, found = false }
  local show, clear = progress(jobs)
  pool.run(
    jobs,
    plan.width,
    function(job)
      for path in pairs(job.reached) do
        totals.reached[path] = true
      end
      table.move(job.asked, 1, #job.asked, #totals.asked + 1, totals.asked)
      for _, record in ipairs(job.records) do
        if record.kind == "test" or record.problems or record.elsewhere then totals.found = true end
      end
      clear(job)
      finish(job)
      io.stdout:flush()
    end,
    show,
    function(unfinished)
      for _, job in ipairs(unfinished) do
        clear(job)
        if interrupted then interrupted(job) end
      end
    end
  )
  return totals
end

--- A message for each mod, filter file and `--set` that no test made use of.
---@param totals { reached: table<string, true>, asked: carom.params.Param[] }
---@return string[]
function suite.unused(totals)
  local messages, unasked = filters.unreached(totals.reached), params.unasked(totals.asked)
  return table.move(unasked, 1, #unasked, #messages + 1, messages)
end

--- Ends the command if there was nothing to run.
---@param plan carom.runner.Plan
---@param totals carom.runner.Totals
function suite.need_tests(plan, totals)
  local cause = plan.selects and "none matches the selection in " or "there is no `it` in "
  exit.need(totals.found, "no test found: " .. cause .. table.concat(plan.roots, ", "))
end

return suite
