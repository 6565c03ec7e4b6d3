--- What `matrix`, `why`, `lint`, `convert` and `export` share: a filter file or a project, with its mods.
local exit = require "carom.terminal.exit"
local loader = require "carom.filters.loader"
local options = require "carom.cli.options"
local text = require "carom.util.text"

local MAX_PAIRS_LISTED = 40

local filter_file = {}

--- Adds the argument FILTERS and the option `--mod`.
---@param command table
function filter_file.configure(command)
  command:argument("filters", "A filter file, in Lua or JSON, or the folder of a project."):argname "FILTERS"
  options.mods(command)
end

--- Adds `--format`.
---@param command table
function filter_file.format(command)
  command:option("--format", "How to write the result.", "text"):choices { "text", "json" }
end

--- The setup with the mods applied. A file that cannot be used ends the command.
---@param args table
---@param taker? string What the command makes, if that can hold no more layers than a filter file.
---@return carom.filters.Setup
function filter_file.load(args, taker)
  return exit.need(loader.load(args.filters, args.mod, taker))
end

--- The setup under another rule set. Pairs that this cannot express end the command.
---@param args table
---@param setup carom.filters.Setup
---@param set carom.filters.RuleSet
---@return carom.filters.Conversion
function filter_file.convert(args, setup, set)
  local result, message, lost = require "carom.filters.tools.convert"(setup, set)
  if result then return result end
  local lines = { text.safe(args.filters .. ": " .. message) }
  for i, pair in ipairs(lost or {}) do
    if i > MAX_PAIRS_LISTED then
      lines[#lines + 1] = ("and %d more"):format(#lost - MAX_PAIRS_LISTED)
      break
    end
    lines[#lines + 1] = text.safe(("%s and %s: %s"):format(pair.a, pair.b, pair.before.words))
  end
  return exit.fail(exit.FAILED, table.concat(lines, "\n  "))
end

return filter_file
