--- A chart's axes: what each spans, and where its ticks go.

local axis = {}

---@class carom.chart.Axis
---@field min number
---@field max number Above `min`.
---@field ticks { at: number, label: string }[]

--- A span too narrow for ticks to be told apart is widened. A value past this is drawn at the edge.
local NARROWEST, LARGEST = 1e-9, 1e300

--- To 1, 2 or 5 times a power of ten.
---@param size number
---@return number
local function round_up(size)
  local power = 10 ^ math.floor(math.log(size, 10))
  return power * (size > 5 * power and 10 or size > 2 * power and 5 or size > power and 2 or 1)
end

--- An axis of numbers, with ticks at round ones.
---@param low number
---@param high number
---@param most integer About how many ticks there is room for.
---@param margin? number The share of the span to add at each end.
---@return carom.chart.Axis
function axis.linear(low, high, most, margin)
  low, high = math.max(low + 0.0, -LARGEST), math.min(high + 0.0, LARGEST)
  local size = math.max(math.abs(low), math.abs(high))
  local spare = high - low > NARROWEST * math.max(size, NARROWEST) and (high - low) * (margin or 0)
    or size > NARROWEST and size / 10
    or 1
  low, high = low - spare, high + spare
  local step, ticks = round_up((high - low) / most), {}
  for i = math.ceil(low / step), math.floor(high / step) do
    ticks[#ticks + 1] = { at = i * step, label = ("%.12g"):format(i * step) }
  end
  return { min = low, max = high, ticks = ticks }
end

--- An axis of the places 1, 2, ..., each as wide as a cell of a grid.
---@param count integer
---@param label fun(place: integer): string
---@param most integer
---@return carom.chart.Axis
function axis.cells(count, label, most)
  local ticks = {}
  for place = 1, count, math.ceil(round_up(count / most)) do
    ticks[#ticks + 1] = { at = place, label = label(place) }
  end
  return { min = 0.5, max = count + 0.5, ticks = ticks }
end

--- The least and the greatest of a table's numbers; 0 and 0 if it has none.
---@param values table<any, number>
---@return number, number
function axis.extent(values)
  local low, high = math.huge, -math.huge
  for _, value in pairs(values) do
    if value < low then low = value end
    if value > high then high = value end
  end
  if low > high then return 0, 0 end
  return low, high
end

return axis
