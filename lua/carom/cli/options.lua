--- The options that several commands share.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local session = require "carom.util.session"

local options = {}

local DEFAULT_MEGABYTES = 4096

--- For one test, or one run of a sweep.
options.DEFAULT_TIMEOUT = 60

--- The endings of the files that people write for carom, but for Lua: filter files, maps, golden logs, input.
local INPUT_ENDINGS = " json jsonc tmx tmj tsx tsj tx tj golden input "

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

--- Adds what every command that runs scripts takes: `--mod`, `--filters`, `--set`, `--perturbation`,
--- `--seed`, `--timeout` and `--max-memory`.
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
    :option("--perturbation", "Repeat the Nth of the nudged runs that `carom test --perturb` makes.")
    :argname("N")
    :convert(options.number("--perturbation", 1, 1000000, true))
  command
    :option("--seed", "Pick another stream for math.random.", "0")
    :argname("N")
    :convert(options.number("--seed", math.mininteger, math.maxinteger, true))
  command
    :option("--timeout", timeout_help or "Stop after this much time, with status 3.")
    :argname("SECONDS")
    :convert(options.number("--timeout", 0.001, 10000000))
  command
    :option("--max-memory", "Stop at this much memory, with status 3.", tostring(DEFAULT_MEGABYTES))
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

--- Refuses at once an output that would be written at the end, and has no folder to go in.
---@param path? string
function options.need_folder(path)
  if not path or files.kind(files.folder(path)) == "directory" then return end
  exit.fail(exit.USAGE, ("cannot write %s: its folder does not exist"):format(path))
end

---@param word string
---@return integer[]?
---@return string? problem
local function to_shard(word)
  local index, count = word:match "^(%d%d?%d?%d?)/(%d%d?%d?%d?)$"
  index, count = tonumber(index or 0), tonumber(count or 0)
  if index >= 1 and index <= count then return { index, count } end
  return nil, ("--shard must be I/N with I from 1 to N, such as 2/4; got '%s'"):format(word)
end

--- Adds `--shard`, which gives the list `args.shard`: I and N.
---@param command table
---@param whole string What is split.
function options.shard(command, whole)
  command
    :option("--shard", ("Run only the Ith of N parts of the %s."):format(whole))
    :argname("I/N")
    :convert(to_shard)
end

--- Adds `-j`, which gives `args.jobs`.
---@param command table
---@param units string What is run.
function options.jobs(command, units)
  command
    :option("-j --jobs", ("Run this many %s at once (default: one for each core)."):format(units))
    :argname("N")
    :convert(options.number("-j", 1, 256, true))
end

--- The options of `options.scripts` that bear on a result, as words for a command that repeats a run.
---@param args table
---@return string[]
function options.rerun_flags(args)
  local flags = {}
  local function add(flag, value)
    if value then table.move({ flag, tostring(value) }, 1, 2, #flags + 1, flags) end
  end
  add("--filters", args.filters)
  for _, path in ipairs(args.mod) do
    add("--mod", path)
  end
  for _, setting in ipairs(args.set) do
    add("--set", setting.name .. "=" .. setting.text)
  end
  add("--perturbation", args.perturbation)
  add("--seed", args.seed ~= 0 and args.seed)
  add("--timeout", args.timeout)
  add("--max-memory", args.max_memory ~= DEFAULT_MEGABYTES and args.max_memory)
  return flags
end

--- Hands `--mod`, `--filters`, `--set` and `--perturbation` to the scripts to come.
--- A file that is broken ends the command.
---@param args table
function options.apply(args)
  for _, setting in ipairs(args.set or {}) do
    require("carom.params").given[setting.name] = setting.text
  end
  session.mods, session.filters = args.mod, args.filters
  session.perturbation = args.perturbation
  local problem = (args.mod[1] or args.filters) and require("carom.filters.world").check_session()
  if problem then exit.fail(exit.USAGE, problem) end
end

return options
