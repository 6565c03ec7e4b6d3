--- The expectation `golden`.

local failure = require "carom.expect.failure"
local golden = require "carom.golden"
local match = require "carom.expect.match"
local read_pairs = require "carom.expect.pair_list"
local read_value = require "carom.expect.value"

local methods = {}

---@param call carom.expect.Call
---@param name? string|carom.GoldenOptions
---@param options? carom.GoldenOptions
function methods.golden(call, name, options)
  call:need_log()
  if type(name) == "table" and options == nil then
    name, options = nil, name
  end
  local file_name = name ~= nil and read_value(call, "the name", "name", name) or nil
  local given = match.read(call, options, match.GOLDEN).values
  if given.only and next(given.only) == nil then call:refuse "only is an empty list, so it checks nothing" end
  local rules = { keeps = given.only and read_pairs(call, given.only), tolerance = given.tolerance }
  local lines, step = golden.check(call.world, file_name, rules)
  if lines then
    failure.raise(call.world, math.min(step or call.steps, call.steps), table.concat(lines, "\n  "))
  end
end

return methods
