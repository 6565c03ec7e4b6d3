--- `carom export`
local exit = require "carom.terminal.exit"
local filter_file = require "carom.cli.filter_file"
local forms = require "carom.export"
local rules = require "carom.filters.rules"

local export = {}

---@param command table
function export.configure(command)
  filter_file.configure(command)
  command:option("--as", "What the game reads."):choices(forms.names):count(1)
  command:epilog "Example:\n   carom export filters.lua --as lua > love_filters.lua"
end

---@param args table
---@return integer
function export.run(args)
  local setup, form = filter_file.load(args, "an export"), forms.forms[args.as]
  local converted = filter_file.convert(args, setup, rules.sets[form.rules(setup)])
  io.stdout:write(form.write(converted.setup, forms.HEADING))
  return exit.OK
end

return export
