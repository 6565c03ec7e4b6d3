--- The explanation of one failure, as it is put together.

local failure = require "carom.expect.failure"
local text = require "carom.util.text"

---@class carom.expect.Account
---@field world carom.World
---@field lines string[]
---@field step? integer
---@field pair? integer[]
---@field chart? carom.expect.Chart
local Account = {}
Account.__index = Account

--- Adds a line.
---@param wording string As for `string.format`.
function Account:say(wording, ...)
  self.lines[#self.lines + 1] = text.safe(wording:format(...))
end

---@param lines string[]
function Account:say_all(lines)
  for _, line in ipairs(lines) do
    self:say("%s", line)
  end
end

--- Notes where a replay should open. The first call counts.
---@param step integer
---@param body_a? integer
---@param body_b? integer
---@param shape_a? integer
---@param shape_b? integer
function Account:point_at(step, body_a, body_b, shape_a, shape_b)
  if self.step then return end
  self.step, self.pair = step, body_a and { body_a, body_b, shape_a, shape_b }
end

---@param record carom.Event
function Account:point_at_event(record)
  self:point_at(record.step, record.a_id, record.b_id, record.a_shape_id, record.b_shape_id)
end

--- Raises the failure under its first line.
---@param wording string As for `string.format`.
function Account:fail(wording, ...)
  table.insert(self.lines, 1, "expected " .. wording:format(...))
  local message = table.concat(self.lines, "\n  ")
  failure.raise(self.world, self.step or self.world:steps(), message, self.pair, self.chart)
end

---@param world carom.World
---@return carom.expect.Account
return function(world)
  return setmetatable({ world = world, lines = {} }, Account)
end
