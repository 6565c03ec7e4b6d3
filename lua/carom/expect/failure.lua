--- Fails an expectation, and remembers where to look, for reports and replays.

local core = require "carom.core"

local failure = {}

---@class carom.expect.Failure
---@field world carom.World
---@field step integer The step that matters most.
---@field message string The error, without its file and line.
---@field pair? integer[] The ids of the two bodies that it is about.

---@type carom.expect.Failure?
local last

--- Raises at the script's line.
---@param world carom.World
---@param step integer
---@param message string
---@param pair? integer[]
function failure.raise(world, step, message, pair)
  last = { world = world, step = step, message = message, pair = pair }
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
