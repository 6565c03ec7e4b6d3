--- `carom convert`
local exit = require "carom.terminal.exit"
local filter_file = require "carom.cli.filter_file"
local rules = require "carom.filters.rules"

local convert = {}

---@param command table
function convert.configure(command)
  filter_file.configure(command)
  command:option("--to", "One of " .. table.concat(rules.names, ", ") .. "."):argname("RULES"):count(1)
  command:epilog "Example:\n   carom convert filters.lua --to box2d > box2d_filters.lua"
end

---@param args table
---@return integer
function convert.run(args)
  local set = exit.need(rules.find(args.to))
  io.stdout:write(filter_file.convert(args, filter_file.load(args, "a filter file"), set).text)
  return exit.OK
end

return convert
