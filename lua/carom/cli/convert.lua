--- `carom convert`
local exit = require "carom.terminal.exit"
local filter_file = require "carom.cli.filter_file"
local rewrite = require "carom.filters.convert"
local rules = require "carom.filters.rules"
local text = require "carom.util.text"

local MAX_PAIRS_LISTED = 40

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
  local source, message, lost = rewrite(filter_file.load(args), set)
  if source then
    io.stdout:write(source)
    return exit.OK
  end
  local lines = { text.safe(args.filters .. ": " .. message) }
  for i, pair in ipairs(lost or {}) do
    if i > MAX_PAIRS_LISTED then
      lines[#lines + 1] = ("and %d more"):format(#lost - MAX_PAIRS_LISTED)
      break
    end
    lines[#lines + 1] = text.safe(("%s and %s: %s"):format(pair.a, pair.b, pair.before.words))
  end
  exit.warn(table.concat(lines, "\n  "))
  return exit.FAILED
end

return convert
