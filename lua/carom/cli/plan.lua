--- The options that `carom test` and `carom diff` share, and what they ask for.
local config = require "carom.runner.config"
local discover = require "carom.runner.discover"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local options = require "carom.cli.options"
local process = require "carom.process"

local plans = {}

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
    :argument("path", "Spec files, plain scripts, or folders to search for specs (default: spec, or .)")
    :args "*"
  options.jobs(command, "files")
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

--- By busted's name for each: carom's option, and the filter loader's field.
local SELECTORS = {
  { "filter", "filter", "filter" },
  { "filter-out", "filter_out", "filterOut" },
  { "tags", "tags", "tags" },
  { "exclude-tags", "exclude_tags", "excludeTags" },
}

--- As in busted, an option replaces the same setting of `.busted`. A rerun must then replace it too.
---@param args table
---@param settings carom.runner.Config
---@param rerun_flags string[]
---@return carom.workers.Selection
---@return boolean narrows
local function selection_of(args, settings, rerun_flags)
  local selection, narrows = { list = args.list }, false
  for _, selector in ipairs(SELECTORS) do
    local key, words = selector[1], args[selector[2]]
    local values = not words[1] and settings.values[key] or key:find "tags" and split_tags(words) or words
    selection[selector[3]], narrows = values, narrows or values[1] ~= nil
    for _, word in ipairs(key ~= "filter" and settings.given[key] and words or {}) do
      table.move({ "--" .. key, word }, 1, 2, #rerun_flags + 1, rerun_flags)
    end
  end
  return selection, narrows
end

--- Ends the command if a file cannot be read.
---@param args table
---@return carom.runner.Plan
function plans.make(args)
  options.apply(args)
  local settings, rerun_flags, shard = config.read(), options.rerun_flags(args), args.shard or { 1, 1 }
  local roots = args.path[1] and args.path or discover.default_roots(settings)
  local found, selection, narrows = discover.files(roots, settings), selection_of(args, settings, rerun_flags)
  if args.artifacts then exit.need(files.make_folder(args.artifacts)) end
  return {
    program = args.program,
    roots = roots,
    files = found,
    width = args.jobs or process.cores(),
    seed = args.seed,
    timeout = args.timeout or options.DEFAULT_TIMEOUT,
    max_memory = args.max_memory,
    shard = shard[1],
    shards = shard[2],
    selection = selection,
    selects = shard[2] > 1 or narrows,
    settings = settings.values,
    artifacts = args.artifacts,
    rerun_flags = rerun_flags,
  }
end

return plans
