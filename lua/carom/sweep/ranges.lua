--- Which runs of a sweep passed, a bit for each, and the ranges that they make.
local grid = require "carom.sweep.grid"
local text = require "carom.util.text"

---@class carom.sweep.Ranges
---@field plan carom.sweep.Plan
---@field passed table<integer, integer> 64 runs to an entry.
local Ranges = {}
Ranges.__index = Ranges

---@param plan carom.sweep.Plan
---@return carom.sweep.Ranges
function Ranges.new(plan)
  return setmetatable({ plan = plan, passed = {} }, Ranges)
end

---@param number integer That of a run that passed.
function Ranges:add(number)
  self.passed[number // 64 + 1] = (self.passed[number // 64 + 1] or 0) | 1 << number % 64
end

--- Such as "0.35 to 0.6, 0.9", for the runs along one axis. Those of other shards do not break a range.
---@param axis carom.sweep.Axis
---@param first integer The run at its start.
---@param stride integer From one run along it to the next.
---@return string?
function Ranges:along(axis, first, stride)
  local parts, start, plan = {}, nil, self.plan
  for place = 1, axis.count do
    local number = first + (place - 1) * stride
    if (self.passed[number // 64 + 1] or 0) >> number % 64 & 1 == 1 then
      if start then
        parts[#parts] = start .. " to " .. axis.text(place)
      else
        parts[#parts + 1], start = axis.text(place), axis.is_range and axis.text(place)
      end
    elseif (number - plan.shard) % plan.shards == 0 then
      start = nil
    end
  end
  return parts[1] and table.concat(parts, ", ")
end

--- Calls a function with lines such as "angle 0.35 to 0.6 with power=200". The ranges run along the parameter
--- that has the most values, and there is a line for each combination of the others under which a run passed.
---@param say fun(line: string)
function Ranges:each_line(say)
  local axes, longest, stride = self.plan.axes, 1, 1
  for i, axis in ipairs(axes) do
    if axis.count > axes[longest].count then longest = i end
  end
  for i = longest + 1, #axes do
    stride = stride * axes[i].count
  end
  local axis = axes[longest]
  for block = 1, self.plan.size, stride * axis.count do
    for first = block, block + stride - 1 do
      local ranges, others = self:along(axis, first, stride), {}
      for i, place in ipairs(ranges and grid.places(axes, first) or {}) do
        if i ~= longest then others[#others + 1] = axes[i].name .. "=" .. axes[i].text(place) end
      end
      local with = others[1] and " with " .. table.concat(others, " ") or ""
      if ranges then say(text.safe(("%s %s%s"):format(axis.name, ranges, with))) end
    end
  end
end

return Ranges
