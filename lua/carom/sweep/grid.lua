--- The runs of a sweep: every combination of the values of `--vary`, with the last parameter changing
--- fastest. No list of them is ever made.
local core = require "carom.core"

local grid = {}

grid.MOST_RUNS = 10000000

---@class carom.sweep.Axis One parameter's values, as the text that `--set` would take.
---@field name string
---@field count number Whole, but it may be far past the limit.
---@field text fun(place: integer): string
---@field is_range boolean Otherwise it is a list.

--- A range that overshoots or falls short of its end by less than this share of a step is taken to meet it.
local ROUNDING = 1e-9

--- Values are rounded to 15 digits of the larger end, so that 0.1 + 2 × 0.1 is 0.3.
---@param from number
---@param to number
---@param step number
---@return number count
---@return fun(place: integer): string text
local function range(from, to, step)
  local count = math.ceil((to + 0.0 - from) / step - ROUNDING) + 1
  local size = math.max(math.abs(from + 0.0), math.abs(to + 0.0), 1e-80)
  local format = ("%%.%df"):format(math.max(14 - math.floor(math.log(size, 10)), 0))
  return count,
    function(place)
      local value = place == count and to or from + (place - 1) * step
      if math.type(value) == "integer" then return tostring(value) end
      return assert(core.number_text(assert(tonumber(format:format(value)))))
    end
end

---@param word string
---@return number?
local function finite(word)
  local value = tonumber(word or "")
  return value and value - value == 0 and value or nil
end

--- Reads FROM:TO:STEP, or values between commas.
---@param name string
---@param values string
---@return carom.sweep.Axis?
---@return string? problem
function grid.axis(name, values)
  if finite(values:match "^([^:]*):") then
    local first, second, third = values:match "^([^:]*):([^:]*):([^:]*)$"
    local from, to, step = finite(first), finite(second), finite(third)
    if not (from and to and step) then return nil, "a range is FROM:TO:STEP, as in 0:1.5:0.05" end
    if step == 0 or (to + 0.0 - from) / step < 0 then
      return nil, ("steps of %s never reach %s"):format(step, to)
    end
    local count, text = range(from, to, step)
    return { name = name, count = count, text = text, is_range = true }
  end
  local list = {}
  for item in values:gmatch "[^,]*" do
    if not item:find "%S" then return nil, "a value is empty; a list is written as in 200,400" end
    list[#list + 1] = item:match "^%s*(.-)%s*$"
  end
  local function text(place)
    return list[place]
  end
  return { name = name, count = #list, text = text, is_range = false }
end

--- How many runs there are. A float, since it may not fit an integer.
---@param axes carom.sweep.Axis[]
---@return number
function grid.size(axes)
  local size = 1.0
  for _, axis in ipairs(axes) do
    size = size * axis.count
  end
  return size
end

--- A run's place along each axis. Runs count from 1.
---@param axes carom.sweep.Axis[]
---@param number integer
---@return integer[]
function grid.places(axes, number)
  local places, rest = {}, number - 1
  for i = #axes, 1, -1 do
    places[i], rest = rest % axes[i].count + 1, rest // axes[i].count
  end
  return places
end

return grid
