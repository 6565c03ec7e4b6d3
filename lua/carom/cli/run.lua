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
  command
    :option("--watch", "Record the motion of the bodies that match. May be repeated.")
    :argname("SELECTOR")
    :count "*"
  command:option("--csv", "Write every watched series to a file."):argname "FILE"
  command:option("--input", "Feed it recorded keys, and stop where the recording ends."):argname "FILE"
  options.scripts(command)
  command:epilog "Example:\n   carom run shot.lua --log shot.jsonl --replay shot.html"
end

--- Refuses an output that would overwrite an input or another output, or that has no folder to go in.
---@param args table
local function check_outputs(args)
  local taken = { args.script, table.unpack(args.mod) }
  taken[#taken + 1] = args.filters
  taken[#taken + 1] = args.input
  for _, option in ipairs { "log", "replay", "csv" } do
    local path = args[option]
    for _, other in ipairs(path and taken or {}) do
      if files.same(path, other) then
        exit.fail(exit.USAGE, ("--%s %s would overwrite %s"):format(option, path, other))
      end
    end
    if path then options.check_output("--" .. option, path) end
    taken[#taken + 1] = path
  end
  options.need_folder(args.replay)
  options.need_folder(args.csv)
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
    local view = { script = args.script, message = problem }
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

--- Sets up the files that are written when the run ends, as it may by a limit or a signal too.
---@param args table
---@return fun(problem?: string): boolean write Says on stderr what it cannot write, and then returns false.
local function prepare_files(args)
  local writers = {}
  if args.replay then writers[1] = record_replay(args) end
  if args.csv then writers[#writers + 1] = require("carom.series.export").csv(args.csv) end
  local function write(problem)
    host.on_stop(nil)
    local whole = true
    for _, writer in ipairs(writers) do
      local written, refusal = writer(problem)
      if not written then exit.warn(refusal) end
      whole = whole and written
    end
    return whole
  end
  host.on_stop(writers[1] and function(message)
    host.limit(nil, 2 * args.max_memory)
    write(message)
  end)
  return write
end

--- Returns the function that names each mod, `--set` and `--watch` that came to nothing.
---@param args table
---@return fun(): string[]
local function follow_options(args)
  local sources = { require("carom.filters.world").unreached }
  if args.set[1] then sources[#sources + 1] = require("carom.params").unasked end
  if args.watch[1] then sources[#sources + 1] = require("carom.series.export").watch(args.watch) end
  return function()
    local messages = {}
    for _, source in ipairs(sources) do
      local more = source()
      table.move(more, 1, #more, #messages + 1, messages)
    end
    return messages
  end
end

--- Sets up all that watches the worlds.
---@param args table
---@return fun(problem?: string): integer finish Reports on the run, and returns its exit status.
local function begin(args)
  session.keep_log = not args.no_keep_log
  stream_logs(args)
  local write_files, unused, loose_ends = prepare_files(args), follow_options(args), LooseEnds.of_session()

  return function(problem)
    for _, note in ipairs(problem and { problem } or loose_ends:list()) do
      exit.warn(note)
    end
    local refusals = problem and {} or unused()
    for _, refusal in ipairs(refusals) do
      exit.warn(refusal)
    end
    local written = write_files(problem)
    if not problem then return written and not refusals[1] and exit.OK or exit.USAGE end
    return args.set[1] and require("carom.params").is_refusal(problem) and exit.USAGE or exit.FAILED
  end
end

---@param args table
---@return integer status
function run.run(args)
  host.limit(args.timeout, args.max_memory)
  local chunk, syntax_error = script.compile(exit.need(script.read(args.script)), args.script)
  if not chunk then return exit.fail(exit.FAILED, tostring(syntax_error)) end
  options.apply(args)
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
