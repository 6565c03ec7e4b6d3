--- The command line: picks a command, parses its options and runs it.
local argparse = require "argparse"
local exit = require "carom.terminal.exit"
local host = require "carom.host"

local cli = {}

---@class carom.cli.Command A module `carom.cli.<name>`; that of `init` is `carom.cli.project`.
---@field configure fun(command: table) Adds its arguments, options and an example to an argparse command.
---@field run fun(args: table): integer Returns the exit status.

local COMMANDS = {
  { "run", "Run a scenario and print its contact log." },
  { "play", "Play a scenario in a browser, and change it while it runs." },
  { "test", "Run specs." },
  { "diff", "Show what a mod changes in the specs' logs." },
  { "sweep", "Run a scenario for every combination of its parameters." },
  { "matrix", "Print the verdict of every pair of layers." },
  { "why", "Explain the verdict of two layers." },
  { "lint", "Find likely mistakes in a filter file." },
  { "convert", "Rewrite a filter file for another rule set." },
  { "import", "Write a filter file from a Godot, Unity or Defold project." },
  { "export", "Write a filter file's numbers for a game." },
  { "init", "Write a small project to start from." },
}

---@param name string
---@return carom.cli.Command
local function load_command(name)
  return (require(name == "init" and "carom.cli.project" or "carom.cli." .. name))
end

--- Options may stand before the command too, so it is moved to the front.
---@param argv string[]
---@return string[] words
---@return string? command
local function command_first(argv)
  local words = table.move(argv, 1, #argv, 1, {})
  if words[1] == "help" then words[1] = "--help" end
  for i, word in ipairs(words) do
    for _, command in ipairs(COMMANDS) do
      if word == command[1] then
        table.insert(words, 1, table.remove(words, i))
        return words, word
      end
    end
    if word == "--" or (i == 1 and not word:find "^%-") then break end
  end
  return words
end

--- Only the chosen command is loaded, which keeps start-up short.
---@param chosen? string
---@return table
local function make_parser(chosen)
  local parser = argparse("carom", "Runs 2D physics scenarios written in Lua, and logs every contact.")
  parser:epilog "Example:\n   carom init game && carom run game/scenario.lua\n\nSee: carom COMMAND --help"
  parser:help_max_width(100):usage_max_width(100)
  parser:flag("--version", "Show the version and exit."):action(function()
    print("carom " .. host.version)
    os.exit(exit.OK)
  end)
  for _, entry in ipairs(COMMANDS) do
    local command = parser:command(entry[1], entry[2]):summary(entry[2])
    if entry[1] == chosen then load_command(entry[1]).configure(command) end
  end
  return parser
end

---@param argv string[]
---@return integer status
local function dispatch(argv)
  local words, name = command_first(argv)
  local parsed, args = make_parser(name):pparse(words)
  if not (parsed and name) then
    local script = not name and (argv[1] or ""):match "^[^-].*%.lua$"
    if script then args = ("%s\nDid you mean 'carom run %s'?"):format(args, script) end
    return exit.fail(exit.USAGE, ("%s\nTry 'carom %s--help'."):format(args, name and name .. " " or ""))
  end
  args.program = argv[0]
  return load_command(name).run(args)
end

---@param argv string[] The program's name at 0, and its arguments.
---@return integer status
function cli.main(argv)
  return exit.guard(dispatch, argv)
end

return cli
