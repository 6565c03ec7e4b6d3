--- `carom play`: runs a script at real time, with a browser as its screen and keyboard.
local Game = require "carom.play.game"
local Saver = require "carom.play.saver"
local Server = require "carom.play.server"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local input_file = require "carom.input.file"
local options = require "carom.cli.options"
local page = require "carom.replay.page"
local params = require "carom.params"
local process = require "carom.process"
local script = require "carom.script"
local session = require "carom.util.session"

local STEP_SECONDS = 5

local play = {}

---@param command table
function play.configure(command)
  command:argument("script", "A Lua file."):argname "SCRIPT"
  command:argument("arg", "Its arguments. Put -- before any that start with a dash."):argname("ARG"):args "*"
  command
    :option("--port", "Listen on this port of 127.0.0.1, not on any free one.")
    :argname("N")
    :convert(options.number("--port", 0, 65535, true))
  command:flag("--no-open", "Only print the address.")
  command:option("--input", "Start at the end of this recording, paused."):argname "FILE"
  options.scripts(
    command,
    ("Stop the script if one step takes this long. (default: %d)"):format(STEP_SECONDS)
  )
  command:epilog "Example:\n   carom play game.lua --set jump=320"
end

--- The browser gets a session of its own, so that Ctrl-C spares it. Any user can list its command line.
---@param address string
local function open_on_desktop(address)
  if (os.getenv "DISPLAY" or "") .. (os.getenv "WAYLAND_DISPLAY" or "") == "" then return end
  os.execute(("setsid -f xdg-open '%s' </dev/null >/dev/null 2>&1"):format(address))
end

---@param spec string
---@return integer status
local function update_golden(spec)
  session.mods, session.filters, params.given = {}, nil, {}
  return require("carom.cli").main { [0] = "carom", "test", "--update", "--", spec }
end

---@param args table
function play.run(args)
  exit.need(script.read(args.script))
  -- Each run reads the filters for itself: a project that was read here would be kept for all of them.
  options.apply { set = args.set, mod = args.mod }
  session.filters = args.filters
  exit.need(
    not args.filters or files.kind(args.filters),
    ("cannot read %s: there is no such file"):format(args.filters)
  )
  local tracks = args.input and exit.need(input_file.read(args.input)) or {}
  local server = Server.listen(args.port or 0, table.concat(page { live = true }))
  print(server.address)
  io.stdout:flush()
  if not args.no_open then open_on_desktop(server.invitation) end

  local launch =
    { script = args.script, arguments = args.arg, seed = args.seed, max_memory = args.max_memory }
  launch.timeout = args.timeout or STEP_SECONDS
  process.hold_signals(true)
  local game = Game.new(launch, { params = params.given }, tracks, Saver.new(launch, update_golden))
  if args.input then game.running = false end
  server:serve(game)
end

return play
