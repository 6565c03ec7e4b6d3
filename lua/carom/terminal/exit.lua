--- Exit statuses, and how a command reports a problem.
local text = require "carom.util.text"

local exit = {
  OK = 0,
  FAILED = 1, -- a failed expectation, a script error, a difference or a lint finding
  USAGE = 2, -- wrong usage, unreadable input or no test found
  LIMIT = 3, -- a time or memory limit was hit
}

local Failure = {}

--- Writes a diagnostic to stderr, made safe for a terminal.
---@param message string
function exit.warn(message)
  io.stdout:flush()
  io.stderr:write("carom: " .. text.safe_lines(message) .. "\n")
end

--- Ends the command with a message and a status.
---@param status integer
---@param message string
---@return any never
function exit.fail(status, message)
  error(setmetatable({ status = status, message = message }, Failure))
end

--- As `assert`, for input that cannot be read or a file that cannot be made: ends the command with status 2.
---@generic T
---@param value T?
---@param problem? string
---@return T
function exit.need(value, problem)
  if not value then exit.fail(exit.USAGE, tostring(problem)) end
  return value
end

---@param problem any
---@return { status: integer, message: string }
local function to_failure(problem)
  if getmetatable(problem) == Failure then return problem end
  return setmetatable({ status = exit.FAILED, message = debug.traceback(tostring(problem), 2) }, Failure)
end

--- Runs a command, and turns any error into a message and a status.
---@param command fun(...): integer
---@return integer status
function exit.guard(command, ...)
  local finished, result = xpcall(command, to_failure, ...)
  if finished then return result end
  local failure = to_failure(result)
  exit.warn(failure.message)
  return failure.status
end

return exit
