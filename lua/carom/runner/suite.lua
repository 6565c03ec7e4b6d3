--- Runs the files of a suite, showing progress on a terminal.
local exit = require "carom.cli.exit"
local host = require "carom.host"
local pool = require "carom.runner.pool"

-- What nearly every spec needs is loaded once, before the workers part from this process.
require "carom"
require "carom.expect"

local suite = {}

---@class carom.runner.Totals
---@field reached table<string, true> The mods and filter files that reached a world.
---@field found boolean Whether there was a test, in this shard or another, or a failure that may hide one.

---@param jobs carom.runner.FileJob[]
---@return fun(finished: integer) show
---@return fun() clear
local function progress(jobs)
  local count, shown = #jobs, ""
  local wanted = host.is_terminal(io.stdout) and os.getenv "TERM" ~= "dumb"
  local function write(line)
    if not wanted or line == shown then return end
    io.stdout:write("\r\27[K", line):flush()
    shown = line
  end
  return function(finished)
    local job = jobs[finished + 1]
    write(job and ("[%d/%d files, %d done in the next] "):format(finished, count, #job.records) or "")
  end, function()
    write ""
  end
end

---@param plan carom.runner.Plan
---@param jobs carom.runner.FileJob[]
---@param finish fun(job: carom.runner.FileJob) Called for each job, in order.
---@return carom.runner.Totals
function suite.run(plan, jobs, finish)
  local totals = { reached = {}, found = false }
  local show, clear = progress(jobs)
  pool.run(jobs, plan.width, function(job)
    for path in pairs(job.reached) do
      totals.reached[path] = true
    end
    for _, record in ipairs(job.records) do
      if record.kind == "test" or record.problems or record.elsewhere then totals.found = true end
    end
    clear()
    finish(job)
    io.stdout:flush()
  end, show)
  return totals
end

--- Ends the command if there was nothing to run.
---@param plan carom.runner.Plan
---@param totals carom.runner.Totals
function suite.need_tests(plan, totals)
  local cause = plan.selects and "none matches the selection in " or "there is no `it` in "
  exit.need(totals.found, "no test found: " .. cause .. table.concat(plan.roots, ", "))
end

return suite
