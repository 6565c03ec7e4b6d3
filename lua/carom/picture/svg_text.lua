--- Writes a picture's words: names beside their shapes, and the caption, legend and scale below.
local Svg = require "carom.picture.svg"
local box = require "carom.draw.box"
local figure = require "carom.draw.figure"
local style = require "carom.draw.style"

local write = {}

local LINE, GAP = style.name.line, style.name.gap
local ROW = 22
local MARGIN = 14
--- Of a name that more bodies than this share, only the first is written.
local MOST_ALIKE = style.name.most_alike
local MOST_NAMES = 200
local MOST_GROUPS = style.legend_groups

--- Where a name could stand, best first: within the shape, above it, beside it, below it.
---@param around carom.draw.Box In pixels.
---@param width number The name's.
---@param thickness number The shape's, however it is turned.
---@return carom.draw.Box[]
local function spots_for(around, width, thickness)
  local x, y, spots = (around[1] + around[3]) / 2, (around[2] + around[4]) / 2, {}
  local centres = {
    { x, around[2] - GAP - LINE / 2 },
    { around[3] + GAP + width / 2, y },
    { around[1] - GAP - width / 2, y },
    { x, around[4] + GAP + LINE / 2 },
  }
  if around[3] - around[1] > width + LINE and math.min(around[4] - around[2], thickness) > LINE then
    table.insert(centres, 1, { x, y })
  end
  for i, at in ipairs(centres) do
    spots[i] = { at[1] - width / 2, at[2] - LINE / 2, at[1] + width / 2, at[2] + LINE / 2 }
  end
  return spots
end

--- The first spot within the frame that overlaps none of the boxes in the lists, but for the shape's own.
---@param spots carom.draw.Box[]
---@param frame carom.draw.Box
---@param own carom.draw.Box
---@param ... carom.draw.Box[]
---@return carom.draw.Box?
local function free_spot(spots, frame, own, ...)
  for _, spot in ipairs(spots) do
    local free = box.holds(frame, spot)
    for _, boxes in ipairs { ... } do
      for _, other in ipairs(boxes) do
        free = free and (other == own or not box.overlap(spot, other))
      end
    end
    if free then return spot end
  end
end

--- One shape for each name worth writing.
---@param shapes carom.picture.Placed[]
---@return carom.picture.Placed[]
local function named_shapes(shapes)
  local firsts, counts, seen, named = {}, {}, {}, {}
  for _, shape in ipairs(shapes) do
    local name = shape.span.body_name
    if name and not seen[shape.span.body] then
      counts[name] = (counts[name] or 0) + 1
      seen[shape.span.body], firsts[#firsts + 1] = counts[name], shape
    end
  end
  for _, shape in ipairs(firsts) do
    local wanted = seen[shape.span.body] == 1 or counts[shape.span.body_name] <= MOST_ALIKE
    if wanted and #named < MOST_NAMES then named[#named + 1] = shape end
  end
  return named
end

--- A name keeps clear of shapes and joints if it can. One that would lie on another is left out.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param drawn carom.draw.Box[] Round the joints.
function write.names(svg, layout, drawn)
  for i = 1, math.min(#layout.shapes, MOST_NAMES) do
    drawn[#drawn + 1] = layout.shapes[i].box
  end
  local frame, taken = { 0, 0, layout.width, layout.height }, {}
  local halo = 'stroke="$" stroke-width="$" stroke-opacity="$" paint-order="stroke"'
  svg:add(
    '<g text-anchor="middle" fill="$" ' .. halo .. ">",
    Svg.INK,
    Svg.PAPER,
    style.name.halo,
    style.name.halo_opacity
  )
  for _, shape in ipairs(named_shapes(layout.shapes)) do
    local markup, width = Svg.words(shape.span.body_name)
    local own = shape.figure.label_box
    local around = box.overlap(shape.figure.spoke and shape.box or box.placed(own, shape.place), frame)
    local thickness = shape.figure.thin and 0 or math.min(own[3] - own[1], own[4] - own[2]) * layout.scale
    local spots = around and spots_for(around, width, thickness) or {}
    local spot = free_spot(spots, frame, shape.box, taken, drawn) or free_spot(spots, frame, shape.box, taken)
    if spot then
      taken[#taken + 1] = spot
      svg:add('<text class="name" x="$" y="$">$</text>', spot[1] + width / 2, spot[4] - 3, markup)
    end
  end
  svg:add "</g>"
end

--- A bar of a round length, ending at the right margin.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param y number
local function write_scale(svg, layout, y)
  local most = layout.width / 8 / layout.scale
  local power = 10 ^ math.floor(math.log(most, 10))
  local length = power * (most >= 5 * power and 5 or most >= 2 * power and 2 or 1)
  local pixels = length * layout.scale
  local left = layout.width - MARGIN - pixels
  svg:add('<path d="M$ $v4h$v-4" fill="none" stroke="$"/>', left, y - 6, pixels, Svg.MUTED)
  svg:add('<text x="$" y="$" text-anchor="end">$</text>', left - 6, y, figure.number(length))
end

--- Writes the footer under the scene.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param caption string Markup.
---@return number bottom
function write.footer(svg, layout, caption)
  local x, y = MARGIN, layout.height + ROW
  svg:add('<path d="M0 $H$" stroke="$"/>', layout.height, layout.width, style.light.line)
  svg:add('<g fill="$"><text x="$" y="$" fill="$">$</text>', Svg.MUTED, x, y, Svg.INK, caption)
  write_scale(svg, layout, y)
  for i = 1, math.min(#layout.groups, MOST_GROUPS) do
    local markup, width = Svg.words(layout.groups[i].name)
    if i == 1 or x + width + 15 > layout.width - MARGIN then
      x, y = MARGIN, y + ROW
    end
    svg:add('<rect x="$" y="$" width="10" height="10" rx="3" fill="$"/>', x, y - 9, layout.groups[i].colour)
    svg:add('<text x="$" y="$">$</text>', x + 15, y, markup)
    x = x + width + 28
  end
  svg:add "</g>"
  return y + MARGIN
end

return write
