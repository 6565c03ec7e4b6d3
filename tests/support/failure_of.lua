-- Catches what an expectation raises.
local assert = require "luassert"

--- The message of the error that `fn` raises at a line of the spec, without that line.
return function(fn)
  local ok, message = pcall(fn)
  assert.is_false(ok, "expected a failure")
  return assert(message:match "^[^\n]*_spec%.lua:%d+: (.*)$", message)
end
