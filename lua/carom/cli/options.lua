--- The options that several commands share.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local session = require "carom.util.session"

local options = {}

--- The endings of the files that people write for carom, but for Lua: filter files, maps, golden logs, input.
local INPUT_ENDINGS = " json tmx tmj tsx tsj tx tj golden input "

--- A converter for an argparse option that takes a number.
---@param flag string The option, for the message.
---@param low number
---@param high number
---@param whole? boolean
---@return fun(word: string): number?, string?
function options.number(flag, low, high, whole)
  return function(word)
    local value = tonumber(word)
    if value and whole then value = math.tointeger(value) end
    if value and value >= low and value <= high then return value end
    local kind = whole and "a whole number" or "a number"
    return nil, ("%s must be %s from %s to %s, got '%s'"):format(flag, kind, low, high, word)
  end
end

--- Adds `--mod`, which gives the list `args.mod`.
---@param command table
---@return table option
function options.mods(command)
  return command:option("--mod", "Apply a mod to the filters. May be repeated."):argname("FILE"):count "*"
end

--- A converter for an argparse option that takes NAME=VALUE.
---@param flag string
---@param example string
---@return fun(word: string): { name: string, text: string }?, string?
function options.assignment(flag, example)
  return function(word)
    local name, text = word:match "^([^=]+)=(.*)$"
    if name then return { name = name, text = text } end
    return nil, ("%s takes a name and a value, as in %s; got '%s'"):format(flag, example, word)
  end
end

--- Adds what every command that runs scripts takes: `--mod`, `--filters`, `--set`, `--seed`, `--timeout` and
--- `--max-memory`.
---@param command table
---@param timeout_help? string
function options.scripts(command, timeout_help)
  options.mods(command)
  command:option("--filters", "Use this filter file in place of the one that a script names."):argname "FILE"
  command
    :option("--set", "Give a carom.param another value. May be repeated.")
    :argname("NAME=VALUE")
    :count("*")
    :convert(options.assignment("--set", "angle=0.5"))
  command
    :option("--seed", "Pick another stream for math.random.", "0")
    :argname("N")
    :convert(options.number("--seed", math.mininteger, math.maxinteger, true))
  command
    :option("--timeout", timeout_help or "Stop after this much time, with status 3.")
    :argname("SECONDS")
    :convert(options.number("--timeout", 0.001, 10000000))
  command
    :option("--max-memory", "Stop at this much memory, with status 3.", "4096")
    :argname("MB")
    :convert(options.number("--max-memory", 1, 10000000))
end

--- Refuses an output named like one of the user's own files. `--log filters.lua` for `--filters filters.lua`
--- is an easy slip, and so is `--junit a_spec.lua b_spec.lua`.
---@param flag string
---@param path string
function options.check_output(flag, path)
  local ending = path:lower():match "%.(%a+)$"
  exit.need(ending ~= "lua", ("%s %s would overwrite a Lua file"):format(flag, path))
  if not (ending and INPUT_ENDINGS:find(" " .. ending .. " ") and files.kind(path) == "file") then return end
  local file <close> = exit.need(files.open(path, "rb"))
  local start = file:read(#'{"carom":')
  exit.need(
    not start or start == '{"carom":',
    ("%s %s would overwrite a file that is no log"):format(flag, path)
  )
end

--- Hands `--mod`, `--filters` and `--set` to the scripts to come. A file that is broken ends the command.
---@param args table
function options.apply_filters(args)
  for _, setting in ipairs(args.set or {}) do
    require("carom.params").given[setting.name] = setting.text
  end
  session.mods, session.filters = args.mod, args.filters
  local problem = (args.mod[1] or args.filters) and require("carom.filters.world").check_session()
  if problem then exit.fail(exit.USAGE, problem) end
end

return options
