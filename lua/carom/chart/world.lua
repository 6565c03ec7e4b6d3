--- `world:plot`: series against time, a panel for each, with the contacts marked.
local Chart = require "carom.chart"
local Svg = require "carom.picture.svg"
local axis = require "carom.chart.axis"
local core = require "carom.core"
local each = require "carom.util.each"
local series = require "carom.series"

local PANEL_HEIGHT, MARK_HEIGHT, MARK_WIDTH = 140, 10, 2

--- Marks where contacts begin, each labelled by the first of those that fall on its pixels.
---@param panel carom.chart.Panel
---@param world carom.World
---@param body? carom.Body By default, all.
local function mark_contacts(panel, world, body)
  local info = core.info(world)
  local query = { event = "begin", a = body }
  local steps_a_mark = MARK_WIDTH / (panel.x(1 / info.hz) - panel.x(0))
  local event = info.keep_log and core.next_event(world, query, 0)
  while event do
    local x, tip = panel.x(event.time), ("step %d: %s meets %s"):format(event.step, event.a, event.b)
    local box = { x - MARK_WIDTH / 2, panel.bottom - MARK_HEIGHT, x + MARK_WIDTH / 2, panel.bottom }
    panel:fill(box, "contact", Svg.CONTACT, tip)
    query.from_step = event.step + math.ceil(steps_a_mark)
    event = core.next_event(world, query, 0)
  end
end

---@param world carom.World
---@param names any
---@return carom.series.Series[]
local function chosen(world, names)
  local list = names == nil and series.of(world).list
    or each(type(names) == "table" and names or { names }, function(name)
      return series.find(world, name, "plot")
    end)
  if not list[1] then
    core.raise "plot: there is no series to draw: call world:watch, and give a list of names"
  end
  if #list > Chart.MOST_PANELS then
    core.raise(("plot: a chart holds at most %d series, got %d"):format(Chart.MOST_PANELS, #list))
  end
  return list
end

---@param world carom.World
---@param path string
---@param names? string|string[]
return function(world, path, names)
  local problem = Svg.refuse_path(path)
  if problem then core.raise("plot: " .. problem) end
  local list, info = chosen(world, names), core.info(world)
  if info.steps == 0 then core.raise "plot: the world has not stepped: call world:run or world:step first" end
  local chart, time = Chart.new(info.name or "Series against time"), axis.linear(0, info.steps / info.hz, 12)
  for _, one in ipairs(list) do
    local values, first, last = series.values(world, one)
    local low, high = axis.extent(values)
    local panel = chart:panel(one.name, time, axis.linear(low, high, 5, 0.08), PANEL_HEIGHT)
    panel:line(values, first, last, function(step)
      return step / info.hz
    end)
    mark_contacts(panel, world, one.body)
  end
  chart:legend("time in seconds", info.keep_log and { { Svg.CONTACT, "a contact begins" } } or {})
  problem = select(2, chart:write(path))
  if problem then core.raise("plot: " .. problem) end
end
