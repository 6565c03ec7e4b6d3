--- Gives each shape of a scene its look, and finds the part of the world that is worth showing.
local box = require "carom.draw.box"
local figure = require "carom.draw.figure"
local palette = require "carom.draw.palette"

---@class carom.draw.SceneStyle
---@field spans carom.history.Span[]
---@field figures carom.draw.Figure[] Shapes that look alike share one.
---@field figure_of integer[] For each span that is not `unchanged`.
---@field groups carom.draw.Group[]
---@field group_of integer[] For each span.

local scene_style = {}

--- A body can still be made out in a view this many times its size.
local LEGIBLE = 80

---@param spans carom.history.Span[]
---@return carom.draw.SceneStyle
function scene_style.new(spans)
  local figures, figure_of, known = {}, {}, {}
  for i, span in ipairs(spans) do
    local ways = known[span.outline] or {}
    local way = span.one_way and string.pack("nn", table.unpack(span.one_way)) or ""
    if not (ways[way] or span.unchanged) then
      figures[#figures + 1] = figure.new(span.outline, span.one_way)
      known[span.outline], ways[way] = ways, #figures
    end
    figure_of[i] = ways[way]
  end
  local groups, group_of = palette.assign(spans)
  return { spans = spans, figures = figures, figure_of = figure_of, groups = groups, group_of = group_of }
end

---@param around carom.draw.Box
---@param times number
---@return carom.draw.Box
local function grown(around, times)
  return box.around(around, times * box.size(around))
end

--- The boxes of the static shapes and of the rest, and each moving body's size.
---@param of carom.draw.SceneStyle
---@return carom.draw.Box[], carom.draw.Box[], table<integer, number>
local function boxes_of(of)
  local still, moving, sizes = {}, {}, {}
  for i, span in ipairs(of.spans) do
    local own = of.figures[of.figure_of[i]].box
    local list = span.side.type == "static" and still or moving
    list[#list + 1] = box.posed(own, span)
    sizes[span.body] = math.max(sizes[span.body] or 0, box.size(own))
  end
  return still, moving, sizes
end

--- The box round some boxes, or round those of them that reach into `within`.
---@param boxes carom.draw.Box[]
---@param within? carom.draw.Box
---@return carom.draw.Box?
local function union(boxes, within)
  local all
  for _, one in ipairs(boxes) do
    if not within or box.meets(one, within) then all = box.join(all, one) end
  end
  return all
end

--- What to show: where things move, with the scenery near it. A ground far wider than the action is cut
--- short, and a body that flies or falls far from everything else is let go.
---@param of carom.draw.SceneStyle
---@param trails carom.history.Trail[]
---@return carom.draw.Box
function scene_style.view(of, trails)
  local still, moving, sizes = boxes_of(of)
  local scenery = union(still)
  local action = scenery and union(moving, grown(scenery, 3)) or union(moving)
  local stage = box.join(box.join(nil, scenery), action) or { -1, -1, 1, 1 }
  for _, trail in ipairs(trails) do
    local size = sizes[trail.body] or 0
    local path = box.around(trail.points, size / 2)
    local far = box.around(stage, math.max(box.size(stage) / 2, 10 * size))
    action = box.join(action, box.overlap(path, scenery and not box.holds(far, path) and stage or far))
  end
  local view = action or stage
  if action then
    local size, smallest = box.size(action), math.huge
    for _, one in ipairs(moving) do
      smallest = math.min(smallest, box.size(one))
    end
    local whole = box.size(stage) < math.max(3 * size, LEGIBLE * smallest)
    local near = whole and stage or box.around(action, math.max(size / 4, 10 * smallest))
    for _, one in ipairs(still) do
      box.join(view, box.overlap(one, near))
    end
  end
  return grown(view, 0.01)
end

return scene_style
