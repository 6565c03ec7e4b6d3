--- `carom sweep --plot`: which runs passed, and each numeric result, as a line or a heat map.
local Chart = require "carom.chart"
local axis = require "carom.chart.axis"
local grid = require "carom.sweep.grid"

-- Blue and orange, which colour-blind readers can tell apart.
local PASSED, FAILED = "#2f6fd0", "#f3b566"

--- From the lowest value to the highest. It darkens all the way, so it reads in grey too.
local RAMP = { { 253, 240, 170 }, { 120, 198, 160 }, { 50, 130, 185 }, { 30, 40, 110 } }
local MOST_RESULTS, MOST_CELLS_WITH_TIPS = 6, 2500

---@class carom.sweep.Plot
---@field plan carom.sweep.Plan
---@field passed table<integer, boolean> By run.
---@field names string[] Of the first few numeric results.
---@field values table<string, table<integer, number>> By name and run.
local Plot = { MOST_RUNS = 100000 }
Plot.__index = Plot

---@param plan carom.sweep.Plan
---@return carom.sweep.Plot
function Plot.new(plan)
  return setmetatable({ plan = plan, passed = {}, names = {}, values = {} }, Plot)
end

---@param run carom.sweep.Run
function Plot:add(run)
  self.passed[run.number] = not run.problem
  for _, name in ipairs(run.results and run.results.names or {}) do
    local value = run.results.values[name]
    if type(value) == "number" and value - value == 0 then
      if not self.values[name] and #self.names < MOST_RESULTS then
        self.names[#self.names + 1], self.values[name] = name, {}
      end
      if self.values[name] then self.values[name][run.number] = value end
    end
  end
end

---@param share number From 0 to 1.
---@return string
local function ramp(share)
  local at = share * (#RAMP - 1)
  local index = math.min(math.floor(at), #RAMP - 2)
  local low, high, colour = RAMP[index + 1], RAMP[index + 2], "#"
  for channel = 1, 3 do
    colour = colour
      .. ("%02x"):format(math.floor(low[channel] + (high[channel] - low[channel]) * (at - index)))
  end
  return colour
end

--- Adds a panel with a cell for each run that has a colour. With one parameter it is a single row.
---@param chart carom.chart.Chart
---@param heading string
---@param look fun(number: integer): string?, string? The colour of a run, and its value in words.
function Plot:heat_map(chart, heading, look)
  local axes, size = self.plan.axes, self.plan.size
  local across, up = axes[1], axes[2]
  local rows = up and axis.cells(up.count, up.text, 12) or { min = 0.5, max = 1.5, ticks = {} }
  local height = up and math.min(28 * up.count, 340) or 20
  local panel = chart:panel(heading, axis.cells(across.count, across.text, 12), rows, height)
  for number = 1, size do
    local colour, words = look(number)
    if colour then
      local x, y = table.unpack(grid.places(axes, number))
      local tip = ("%s=%s%s: %s"):format(
        across.name,
        across.text(x),
        up and (" %s=%s"):format(up.name, up.text(y)) or "",
        words
      )
      local box = { panel.x(x - 0.5), panel.y((y or 1) + 0.5), panel.x(x + 0.5), panel.y((y or 1) - 0.5) }
      panel:fill(box, "cell", colour, size <= MOST_CELLS_WITH_TIPS and tip or nil)
    end
  end
end

---@param chart carom.chart.Chart
---@param name string
---@param caption string
function Plot:result_map(chart, name, caption)
  local values, keys = self.values[name], {}
  local low, high = axis.extent(values)
  local span = high / 2 - low / 2 -- halved, so that it cannot overflow
  self:heat_map(chart, name, function(number)
    local value = values[number]
    if value then return ramp(span > 0 and (value / 2 - low / 2) / span or 0), ("%.6g"):format(value) end
  end)
  for i = 0, span > 0 and 4 or 0 do
    keys[i + 1] = { ramp(i / 4), ("%.4g"):format(low * (1 - i / 4) + high * (i / 4)) }
  end
  chart:legend(caption, keys)
end

--- The line joins this shard's runs, and breaks at one that has no value.
---@param chart carom.chart.Chart
---@param name string
function Plot:result_line(chart, name)
  local plan, across, own = self.plan, self.plan.axes[1], {}
  local function number_of(index)
    return plan.shard + (index - 1) * plan.shards
  end
  for index = 1, plan.runs do
    own[index] = self.values[name][number_of(index)]
  end
  local low, high = axis.extent(own)
  local panel =
    chart:panel(name, axis.cells(across.count, across.text, 12), axis.linear(low, high, 6, 0.08), 180)
  panel:line(own, 1, plan.runs, number_of)
end

---@param path string
---@return boolean?
---@return string? problem
function Plot:write(path)
  local across, up = self.plan.axes[1], self.plan.axes[2]
  local chart, caption =
    Chart.new(self.plan.path), across.name .. (up and " across, " .. up.name .. " up" or "")
  local keys = { { PASSED, "passed" }, { FAILED, "failed" } }
  self:heat_map(chart, "outcome", function(number)
    local key = keys[self.passed[number] and 1 or 2]
    if self.passed[number] ~= nil then return key[1], key[2] end
  end)
  if up then chart:legend(caption, keys) end
  for _, name in ipairs(self.names) do
    if up then
      self:result_map(chart, name, caption)
    else
      self:result_line(chart, name)
    end
  end
  if not up then chart:legend(caption, keys) end
  return chart:write(path)
end

return Plot
