--- Fails an expectation, and remembers where to look, for reports and replays.

local core = require "carom.core"

local failure = {}

---@class carom.expect.Failure
---@field world carom.World
---@field step integer The step that matters most.
---@field message string The error, without its file and line.
---@field pair? integer[] The ids of the one or two bodies that it is about, then perhaps of their shapes.
---@field chart? carom.expect.Chart

---@class carom.expect.Chart The series that a failure is about, and the bounds that it was to keep.
---@field series? string Its name. `inside` and `at_rest` have one only if the body is watched.
---@field body? integer For those two: the body's id, and which of its series it is or would be.
---@field column? "x"|"y"|"speed"|"spin"
---@field min? number
---@field max? number

---@type carom.expect.Failure?
local last

--- Raises at the script's line.
---@param world carom.World
---@param step integer
---@param message string
---@param pair? integer[]
---@param chart? carom.expect.Chart
function failure.raise(world, step, message, pair, chart)
  last = { world = world, step = step, message = message, pair = pair, chart = chart }
  core.raise(message)
end

---@return carom.expect.Failure?
function failure.last()
  return last
end

function failure.clear()
  last = nil
end

return failure
