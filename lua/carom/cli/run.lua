--- `carom run`: runs one script, and streams the log of each world that it makes.
local LooseEnds = require "carom.script.loose_ends"
local core = require "carom.core"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local host = require "carom.host"
local options = require "carom.cli.options"
local script = require "carom.script"
local session = require "carom.util.session"

local run = {}

---@param command table
function run.configure(command)
  command:argument("script", "A Lua file."):argname "SCRIPT"
  command:argument("arg", "Its arguments. Put -- before any that start with a dash."):argname("ARG"):args "*"
  command:option("--log", "Write the log to a file too, as JSON Lines."):argname "FILE"
  command:option("--format", "How to print the log.", "text"):choices { "text", "jsonl" }
  command:flag("--quiet", "Print only what the script prints.")
  command:mutex(
    command:option("--replay", "Write a page that plays the run back."):argname "FILE.html",
    command:flag("--no-keep-log", "Stream the log without keeping it, for a long run.")
  )
  command:option("--input", "Feed it recorded keys, and stop where the recording ends."):argname "FILE"
  options.scripts(command)
  command:epilog "Example:\n   carom run shot.lua --log shot.jsonl --replay shot.html"
end

--- Refuses an output that would overwrite an input or the other output, or that has no folder to go in.
---@param args table
local function check_outputs(args)
  local taken = { args.script, table.unpack(args.mod) }
  taken[#taken + 1] = args.filters
  taken[#taken + 1] = args.input
  for _, option in ipairs { "log", "replay" } do
    local path = args[option]
    for _, other in ipairs(path and taken or {}) do
      if files.same(path, other) then
        exit.fail(exit.USAGE, ("--%s %s would overwrite %s"):format(option, path, other))
      end
    end
    if path then options.check_output("--" .. option, path) end
    taken[#taken + 1] = path
  end
  if args.replay and files.kind(files.folder(args.replay)) ~= "directory" then
    exit.fail(exit.USAGE, ("cannot write %s: its folder does not exist"):format(args.replay))
  end
end

--- The file comes first, so that it is whole even if the reader of stdout goes away.
---@param args table
local function stream_logs(args)
  local log = args.log and exit.need(files.open(args.log, "wb"))
  local stdout, count = io.stdout, 0
  session.watch(function(world)
    count = count + 1
    if log then core.stream(world, log, "jsonl", count) end
    if not args.quiet then core.stream(world, stdout, args.format, count) end
  end)
end

--- Records every world from now on.
---@param args table
---@return fun(problem?: string): boolean?, string? write Writes the page, opening where the script failed.
local function record_replay(args)
  local replay = require "carom.replay"
  local worlds = {}
  session.watch(function(world)
    replay.record(world)
    worlds[#worlds + 1] = world
  end)
  return function(problem)
    local view = { title = args.script, message = problem }
    local failure = require("carom.expect.failure").last()
    if failure and problem and problem:find(failure.message, 1, true) then
      view.world, view.step, view.pair, view.chart = failure.world, failure.step, failure.pair, failure.chart
    end
    return replay.write(args.replay, worlds, view)
  end
end

---@param path string
local function feed_input(path)
  require "carom.input.feed"(exit.need(require("carom.input.file").read(path)), function(world)
    exit.warn(("%s ends after step %d, where the digest is %s"):format(path, world:steps(), world:digest()))
    os.exit(exit.OK)
  end)
end

--- Sets up all that watches the worlds.
---@param args table
---@return fun(problem?: string): integer finish Reports on the run, and returns its exit status.
local function begin(args)
  session.keep_log = not args.no_keep_log
  stream_logs(args)
  local write_replay = args.replay and record_replay(args)
  local loose_ends = LooseEnds.new()
  session.watch(function(world)
    loose_ends:follow(world)
  end)
  session.on_close(function(world)
    loose_ends:inspect(world)
  end)

  return function(problem)
    local status = problem and exit.FAILED or exit.OK
    for _, note in ipairs(problem and { problem } or loose_ends:list()) do
      exit.warn(note)
    end
    local refusals = not problem and require("carom.filters.world").unreached() or {}
    local params = package.loaded["carom.params"]
    if params and problem and params.refusal and problem:find(params.refusal, 1, true) then
      status = exit.USAGE
    end
    for _, message in ipairs(params and not problem and params.unasked() or {}) do
      refusals[#refusals + 1] = message
    end
    if write_replay then refusals[#refusals + 1] = select(2, write_replay(problem)) end
    for _, refusal in ipairs(refusals) do
      exit.warn(refusal)
    end
    return status == exit.OK and refusals[1] and exit.USAGE or status
  end
end

---@param args table
---@return integer status
function run.run(args)
  host.limit(args.timeout, args.max_memory)
  local chunk, syntax_error = script.compile(exit.need(script.read(args.script)), args.script)
  if not chunk then return exit.fail(exit.FAILED, tostring(syntax_error)) end
  options.apply_filters(args)
  check_outputs(args)
  if args.input then feed_input(args.input) end
  local finish = begin(args)

  -- A script that ends by `os.exit` gets its report and its replay too.
  local leave = os.exit
  rawset(os, "exit", function(code, close)
    rawset(os, "exit", leave)
    local status = finish()
    leave((code == nil or code == true or code == 0) and status or code, close)
  end)

  local made_world = false
  session.watch(function()
    made_world = true
  end)
  host.reseed(args.seed)
  local problem, result = script.call(chunk, args.script, args.arg)
  if result ~= nil and not made_world then
    exit.warn(args.script .. " made no world, and returned a value: run the scenario that uses it")
  end
  return finish(problem)
end

return run
