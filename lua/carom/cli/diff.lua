--- `carom diff`
local exit = require "carom.terminal.exit"
local plans = require "carom.cli.plan"
local report = require "carom.runner.diff.report"
local run_diff = require "carom.runner.diff"
local suite = require "carom.runner.suite"

local diff = {}

---@param command table
function diff.configure(command)
  plans.configure(command)
  command:flag("--allow-untested", "Pass even if no test brings a changed pair together.")
  command:option("--format", "How to print the report.", "text"):choices { "text", "json" }
  command:epilog "Example:\n   carom diff spec --mod friendly_fire.lua"
end

--- Where no world took the mods, there is nothing to compare, and one cause to name.
---@param result carom.diff.Result
local function need_mods(result)
  local unreached, failing = suite.unused(result.totals), result.failing[1]
  local after = result.changed[1] and result.changed[1].after
  if not result.modded and after and after.problems then exit.fail(exit.USAGE, after.problems[1]) end
  if not unreached[1] then return end
  if failing then unreached[#unreached + 1] = "a test fails without the mod too: " .. failing.problems[1] end
  exit.fail(result.limit and exit.LIMIT or exit.USAGE, table.concat(unreached, "\n"))
end

---@param args table
---@return integer status
function diff.run(args)
  exit.need(args.mod[1], "diff needs --mod FILE\nTry 'carom diff --help'.")
  local plan = plans.make(args)
  local result = run_diff(plan)
  suite.need_tests(plan, result.totals)
  need_mods(result)
  report[args.format](plan, result)
  if result.limit then return exit.LIMIT end
  local untested = not args.allow_untested and report.untested(result)[1]
  return (result.changed[1] or untested) and exit.FAILED or exit.OK
end

return diff
