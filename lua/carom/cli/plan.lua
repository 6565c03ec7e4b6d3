--- The options that `carom test` and `carom diff` share, and what they ask for.
local discover = require "carom.runner.discover"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local options = require "carom.cli.options"
local process = require "carom.process"

local plans = {}

local DEFAULT_TIMEOUT, DEFAULT_MEGABYTES = 60, 4096

--- Lua finds an unclosed bracket in a pattern only when a match gets that far, which is inside a spec.
---@param word string
---@return string?
---@return string? problem
local function pattern(word)
  local bare = word:gsub("%%b..", ""):gsub("%%.", "x"):gsub("%[%^?.[^%]]*%]", ""):gsub("%b()", "")
  if not bare:find "[%%[()]" then return word end
  return nil,
    ("'%s' is not a Lua pattern; put %% before each of ( ) [ %% that stands for itself"):format(word)
end

---@param command table
function plans.configure(command)
  command
    :argument("path", "Spec files, plain scripts, or folders to search for *_spec.lua (default: spec, or .)")
    :args "*"
  command
    :option("-j --jobs", "Run this many files at once (default: one for each core).")
    :argname("N")
    :convert(options.number("-j", 1, 256, true))
  for _, option in ipairs {
    { "--filter", "PATTERN", "Run only tests whose full name matches a Lua pattern." },
    { "--filter-out", "PATTERN", "Leave out tests whose full name matches a Lua pattern." },
    { "-t --tags", "TAGS", "Run only tests with one of these #tags, separated by commas." },
    { "--exclude-tags", "TAGS", "Leave out tests with one of these #tags." },
  } do
    command:option(option[1], option[3]):argname(option[2]):count("*"):convert(pattern)
  end
  command:option("--artifacts", "Write replays into this folder."):argname "DIR"
  options.scripts(command, "Stop a test after this much time, with status 3. (default: 60)")
end

---@param lists string[]
---@return string[]
local function split_tags(lists)
  local tags = {}
  for tag in table.concat(lists, ","):gmatch "#?([^,]+)" do
    tags[#tags + 1] = tag
  end
  return tags
end

---@param args table
---@return string[]
local function rerun_flags(args)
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
  add("--seed", args.seed ~= 0 and args.seed)
  add("--timeout", args.timeout)
  add("--max-memory", args.max_memory ~= DEFAULT_MEGABYTES and args.max_memory)
  return flags
end

--- Ends the command if a file cannot be read.
---@param args table
---@return carom.runner.Plan
function plans.make(args)
  options.apply_filters(args)
  local roots = args.path[1] and args.path or { files.kind "spec" == "directory" and "spec" or "." }
  local found, shard = discover.files(roots), args.shard or { 1, 1 }
  if args.artifacts then exit.need(files.make_folder(args.artifacts)) end
  return {
    program = args.program,
    roots = roots,
    files = found,
    width = args.jobs or process.cores(),
    seed = args.seed,
    timeout = args.timeout or DEFAULT_TIMEOUT,
    max_memory = args.max_memory,
    shard = shard[1],
    shards = shard[2],
    selection = {
      filter = args.filter,
      filterOut = args.filter_out,
      tags = split_tags(args.tags),
      excludeTags = split_tags(args.exclude_tags),
      list = args.list,
    },
    selects = shard[2] > 1 or #args.filter + #args.filter_out + #args.tags + #args.exclude_tags > 0,
    config = files.kind ".busted" and ".busted" or nil,
    artifacts = args.artifacts,
    rerun_flags = rerun_flags(args),
  }
end

return plans
