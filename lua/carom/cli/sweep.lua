--- `carom sweep`
local Plot = require "carom.sweep.plot"
local Svg = require "carom.picture.svg"
local exit = require "carom.terminal.exit"
local formats = require "carom.sweep.formats"
local grid = require "carom.sweep.grid"
local options = require "carom.cli.options"
local params = require "carom.params"
local process = require "carom.process"
local run_sweep = require "carom.sweep"
local script = require "carom.script"
local suite = require "carom.runner.suite"

local sweep = {}

---@param command table
function sweep.configure(command)
  command:argument("script", "A Lua file that calls carom.param."):argname "SCRIPT"
  command:argument("arg", "Its arguments. Put -- before any that start with a dash."):argname("ARG"):args "*"
  command
    :option("--vary", "A parameter's values: FROM:TO:STEP, or a list such as 200,400. May be repeated.")
    :argname("NAME=VALUES")
    :count("+")
    :convert(options.assignment("--vary", "angle=0:1.5:0.05"))
  command:option("--format", "How to print the runs.", "text"):choices { "text", "csv", "json" }
  command:option("--plot", "Draw a line for one parameter, or a heat map for two."):argname "FILE.svg"
  options.jobs(command, "scripts")
  options.shard(command, "sweep")
  options.scripts(command, "Fail a run after this much time. (default: 60)")
  command:epilog "Example:\n   carom sweep shot.lua --vary angle=0:1.5:0.05 --vary power=200,400"
end

--- A varied name also counts as given, so that one which no run asks for is found as one of `--set` is.
---@param args table
---@return carom.sweep.Axis[]
local function read_axes(args)
  local axes = {}
  for i, vary in ipairs(args.vary) do
    local axis, problem = grid.axis(vary.name, vary.text)
    axes[i] = exit.need(axis, ("--vary %s=%s: %s"):format(vary.name, vary.text, problem))
    exit.need(params.given[vary.name] == nil, ("--vary %s: it is set or varied already"):format(vary.name))
    params.given[vary.name] = vary.text
  end
  local size = grid.size(axes)
  exit.need(
    size <= grid.MOST_RUNS,
    ("this sweep has %.10g runs, and the limit is %d"):format(size, grid.MOST_RUNS)
  )
  return axes
end

---@param args table
---@return carom.sweep.Plan
local function make_plan(args)
  local axes, shard = read_axes(args), args.shard or { 1, 1 }
  local size = math.tointeger(grid.size(axes))
  local chunk, syntax_error = script.compile(exit.need(script.read(args.script)), args.script)
  return {
    program = args.program,
    path = args.script,
    chunk = chunk or exit.fail(exit.FAILED, tostring(syntax_error)),
    arguments = args.arg,
    axes = axes,
    size = size,
    runs = (size - shard[1]) // shard[2] + 1,
    shard = shard[1],
    shards = shard[2],
    width = args.jobs or process.cores(),
    seed = args.seed,
    timeout = args.timeout or options.DEFAULT_TIMEOUT,
    timeout_given = args.timeout ~= nil,
    max_memory = args.max_memory,
    rerun_flags = options.rerun_flags(args),
    types = {},
  }
end

---@param plan carom.sweep.Plan
---@param path string
---@return carom.sweep.Plot
local function prepare_plot(plan, path)
  options.check_output("--plot", path)
  options.need_folder(path)
  local problem = Svg.refuse_path(path)
  exit.need(not problem, ("--plot: %s"):format(problem))
  exit.need(#plan.axes <= 2, "--plot draws one or two parameters; give the others with --set")
  exit.need(plan.size <= Plot.MOST_RUNS, ("--plot draws at most %d runs"):format(Plot.MOST_RUNS))
  return Plot.new(plan)
end

---@param args table
---@return integer status
function sweep.run(args)
  options.apply(args)
  local plan = make_plan(args)
  local plot, format = args.plot and prepare_plot(plan, args.plot), formats[args.format](plan)
  local unwritten
  local tally = run_sweep(plan, function(run)
    format.add(run)
    if plot then plot:add(run) end
  end, function(tally)
    format.finish(tally)
    unwritten = plot and select(2, plot:write(args.plot))
  end)
  local refusals = tally.heard and suite.unused(tally) or {}
  refusals[#refusals + 1] = unwritten
  if refusals[1] then exit.fail(exit.USAGE, table.concat(refusals, "\n")) end
  return tally.failed > 0 and exit.FAILED or exit.OK
end

return sweep
