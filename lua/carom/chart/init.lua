--- An SVG chart: panels one above another, each with its own axes, and a legend.
local Svg = require "carom.picture.svg"
local files = require "carom.util.files"
local xml = require "carom.util.xml"

local WIDTH, LEFT, RIGHT = 960, 84, 932
local HEADING, BELOW_PANEL = 22, 24
local GRID, LINE = "#dbe1e9", "#3b82f6"

---@class carom.chart.Chart
---@field svg carom.picture.Svg
---@field title string Markup.
---@field bottom number Of what is drawn so far.
local Chart = {}
Chart.__index = Chart

Chart.MOST_PANELS = 32

---@class carom.chart.Panel
---@field svg carom.picture.Svg
---@field x fun(value: number): number From an axis to pixels.
---@field y fun(value: number): number
---@field top number
---@field bottom number
local Panel = {}
Panel.__index = Panel

---@param title string
---@return carom.chart.Chart
function Chart.new(title)
  local chart = setmetatable({ svg = Svg.new(), title = Svg.words(title), bottom = 32 }, Chart)
  chart.svg:add(
    '<text x="14" y="24" font-size="14" font-weight="600" fill="$">$</text>',
    Svg.INK,
    chart.title
  )
  return chart
end

---@param along carom.chart.Axis
---@param start number
---@param finish number
---@return fun(value: number): number
local function scale(along, start, finish)
  return function(value)
    local share = (value - along.min) / (along.max - along.min)
    return start + (finish - start) * math.min(math.max(share, 0), 1)
  end
end

--- Adds an empty panel, with its heading, grid and ticks.
---@param heading string
---@param across carom.chart.Axis
---@param up carom.chart.Axis
---@param height number
---@return carom.chart.Panel
function Chart:panel(heading, across, up, height)
  local svg, top = self.svg, self.bottom + HEADING
  local panel = { svg = svg, top = top, bottom = top + height, x = scale(across, LEFT, RIGHT) }
  panel.y, self.bottom = scale(up, panel.bottom, top), panel.bottom + BELOW_PANEL
  svg:add('<text class="heading" x="$" y="$" fill="$">$</text>', LEFT, top - 7, Svg.INK, (Svg.words(heading)))
  svg:add('<g fill="$" text-anchor="middle">', Svg.MUTED)
  svg:add(
    '<rect x="$" y="$" width="$" height="$" fill="#fff" stroke="$"/>',
    LEFT,
    top,
    RIGHT - LEFT,
    height,
    GRID
  )
  for _, tick in ipairs(across.ticks) do
    local x = panel.x(tick.at)
    svg:add('<path d="M$ $v$" stroke="$"/>', x, top, height + 4, GRID)
    svg:add('<text x="$" y="$">$</text>', x, panel.bottom + 16, (Svg.words(tick.label)))
  end
  for _, tick in ipairs(up.ticks) do
    local y = panel.y(tick.at)
    svg:add('<path d="M$ $H$" stroke="$"/>', LEFT - 4, y, RIGHT, GRID)
    svg:add('<text x="$" y="$" text-anchor="end">$</text>', LEFT - 7, y + 4, (Svg.words(tick.label)))
  end
  svg:add "</g>"
  return setmetatable(panel, Panel)
end

--- Draws values as a line, with a gap where one is missing. Each column of pixels keeps its lowest and
--- highest value, so a long series makes a small file and loses no spike.
---@param values table<integer, number>
---@param first integer
---@param last integer
---@param at fun(index: integer): number Where a value goes across the panel.
function Panel:line(values, first, last, at)
  local path, pen, column = Svg.new(), "M", nil
  local low, high = first, first
  local function add(index)
    -- A subpath of one point shows only if it has a segment, whose round cap is then a dot.
    path:add(pen == "M" and "M$ $h0" or "L$ $", self.x(at(index)), self.y(values[index]))
    pen = "L"
  end
  for i = first, last + 1 do
    local here = i <= last and values[i] and self.x(at(i)) // 1 or nil
    if column and here ~= column then
      add(math.min(low, high))
      if low ~= high then add(math.max(low, high)) end
    end
    if not here then
      pen = "M"
    elseif here ~= column then
      low, high = i, i
    else
      low, high = values[i] < values[low] and i or low, values[i] > values[high] and i or high
    end
    column = here
  end
  local style = 'fill="none" stroke="$" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
  self.svg:add('<path class="line" d="$" ' .. style .. "/>", table.concat(path), LINE)
end

--- Fills a rectangle, given in pixels.
---@param box number[] Left, top, right and bottom.
---@param class string
---@param colour string
---@param tip? string Shown under the pointer. Its parts are safe for a terminal.
function Panel:fill(box, class, colour, tip)
  self.svg:add(
    '<rect class="$" x="$" y="$" width="$" height="$" fill="$" shape-rendering="crispEdges">$</rect>',
    class,
    box[1],
    box[2],
    box[3] - box[1],
    box[4] - box[2],
    colour,
    tip and "<title>" .. xml.escape(tip) .. "</title>" or ""
  )
end

--- Adds a row under the last panel: what runs across it on the right, and on the left what colours mean.
---@param caption string
---@param keys string[][] Each is a colour and its meaning.
function Chart:legend(caption, keys)
  local x, y = LEFT, self.bottom + 12
  self.svg:add(
    '<text x="$" y="$" text-anchor="end" fill="$">$</text>',
    RIGHT,
    y,
    Svg.INK,
    (Svg.words(caption))
  )
  for _, key in ipairs(keys) do
    local markup, width = Svg.words(key[2])
    self.svg:add('<rect x="$" y="$" width="10" height="10" rx="3" fill="$"/>', x, y - 9, key[1])
    self.svg:add('<text x="$" y="$" fill="$">$</text>', x + 15, y, Svg.MUTED, markup)
    x = x + width + 30
  end
  self.bottom = y + 12
end

---@param path string
---@return boolean?
---@return string? problem
function Chart:write(path)
  return files.write(path, self.svg:document(WIDTH, self.bottom, self.title))
end

return Chart
