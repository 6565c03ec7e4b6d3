--- What `matrix`, `why`, `lint` and `convert` share: a filter file with its mods.
local exit = require "carom.terminal.exit"
local options = require "carom.cli.options"
local setups = require "carom.filters.setup"

local filter_file = {}

--- Adds the argument FILTERS and the option `--mod`.
---@param command table
function filter_file.configure(command)
  command:argument("filters", "A filter file, in Lua or JSON."):argname "FILTERS"
  options.mods(command)
end

--- Adds `--format`.
---@param command table
function filter_file.format(command)
  command:option("--format", "How to write the result.", "text"):choices { "text", "json" }
end

--- The setup with the mods applied. A file that cannot be used ends the command.
---@param args table
---@return carom.filters.Setup
function filter_file.load(args)
  return exit.need(setups.load(args.filters, args.mod))
end

return filter_file
