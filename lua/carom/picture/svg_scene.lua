--- Draws a scene's shapes, joints, contacts and trails, with the looks that the replay page gives them.
local Svg = require "carom.picture.svg"
local box = require "carom.draw.box"
local figure = require "carom.draw.figure"

local draw = {}

local JOINT_COLOUR = "#334155"
local JOINT_DASHES =
  { slide = "6 3", pin = "none", spring = "none", pivot = "none", weld = "none", groove = "none" }
local COILS = 12

--- A hatch for each colour, under the id "hatch-" and the group's number.
---@param svg carom.picture.Svg
---@param groups carom.draw.Group[]
---@param used table<integer, true>
local function define_hatches(svg, groups, used)
  local tilted = 'patternUnits="userSpaceOnUse" patternTransform="rotate(45)"'
  for number, group in ipairs(groups) do
    if used[number] then
      svg:add('<pattern id="hatch-$" width="6" height="6" ' .. tilted .. ">", number)
      svg:add('<rect width="6" height="6" fill="$" opacity="0.22" stroke="none"/>', group.colour)
      svg:add('<path d="M3 0V6" stroke="$" opacity="0.5" stroke-linecap="butt"/></pattern>', group.colour)
    end
  end
end

--- The attributes that fill a shape: faint for a sensor, hatched if static, pale if kinematic.
---@param side carom.core.Side
---@param colour string
---@param group integer
---@return string
local function fill_of(side, colour, group)
  if side.type == "static" and not side.sensor then return ('fill="url(#hatch-%d)"'):format(group) end
  local opacity = side.sensor and "0.15" or side.type == "kinematic" and "0.35" or "0.7"
  return ('fill="%s" fill-opacity="%s"'):format(colour, opacity)
end

---@param svg carom.picture.Svg
---@param shape carom.picture.Placed
---@param scale number
local function draw_shape(svg, shape, scale)
  local made, side, colour, place = shape.figure, shape.span.side, shape.colour, shape.place
  local function path(commands)
    return figure.path(commands, made.radius, place, scale)
  end
  local dashes = side.sensor and ' stroke-dasharray="4 4"' or made.face and ' stroke-dasharray="1 3"' or ""
  local fill, apart = fill_of(side, colour, shape.group), made.line ~= made.fill
  svg:add(
    '<g stroke="$"><title>$</title>',
    colour,
    (Svg.words(shape.span.body_name or ("body#" .. shape.span.body)))
  )
  if apart and not made.thin then svg:add('<path d="$" $ stroke="none"/>', path(made.fill), fill) end
  svg:add(
    '<path d="$" $ stroke-width="$"$/>',
    path(made.line),
    apart and 'fill="none"' or fill,
    made.thin and 2.5 or 1.25,
    dashes
  )
  if made.face then
    local x, y = place(made.arrow[1], made.arrow[2])
    svg:add('<path d="$" stroke-width="3.5"/>', path(made.face))
    svg:arrow(x, y, made.arrow[3] + shape.span.angle, 12, colour)
  end
  if made.spoke and side.type == "dynamic" and not side.sensor and made.radius * scale > 6 then
    local from, to = made.spoke[1], made.spoke[2]
    svg:add('<path d="$" stroke="$"/>', path { { "M", from[1], from[2] }, { "L", to[1], to[2] } }, Svg.PAPER)
  end
  svg:add "</g>"
end

--- Scenery first, so that what moves lies over it.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
function draw.shapes(svg, layout)
  local hatched = {}
  for _, shape in ipairs(layout.shapes) do
    hatched[shape.group] = hatched[shape.group] or shape.span.side.type == "static"
  end
  define_hatches(svg, layout.groups, hatched)
  for _, static in ipairs { true, false } do
    for _, shape in ipairs(layout.shapes) do
      if (shape.span.side.type == "static") == static then draw_shape(svg, shape, layout.scale) end
    end
  end
end

--- A line from one pixel to another, as path commands, coiled for a spring.
---@param ends number[] x1, y1, x2, y2
---@param coiled boolean
---@return carom.draw.Command[]
local function joint_line(ends, coiled)
  local x, y, dx, dy = ends[1], ends[2], ends[3] - ends[1], ends[4] - ends[2]
  local line, length = { { "M", x, y } }, math.max(math.sqrt(dx * dx + dy * dy), 1)
  for i = 2, coiled and COILS - 2 or 0 do
    local aside = (i % 2 == 1 and 5 or -5) / length
    line[#line + 1] = { "L", x + dx * i / COILS - dy * aside, y + dy * i / COILS + dx * aside }
  end
  line[#line + 1] = { "L", ends[3], ends[4] }
  return line
end

---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param joints carom.history.Joint[]
---@return carom.draw.Box[] boxes Round each one.
function draw.joints(svg, layout, joints)
  local boxes = {}
  for _, joint in ipairs(joints) do
    local on_a = figure.placing(joint.pose_a[1], joint.pose_a[2], joint.pose_a[3], layout.place)
    local on_b = figure.placing(joint.pose_b[1], joint.pose_b[2], joint.pose_b[3], layout.place)
    local groove = joint.groove
    local ax, ay = on_a(table.unpack(groove or joint.anchor_a))
    local bx, by = on_b(table.unpack(joint.anchor_b))
    local ends = groove and { ax, ay, on_a(groove[3], groove[4]) } or { ax, ay, bx, by }
    local line = figure.path(joint_line(ends, joint.type == "spring"), 0, figure.placing(0, 0, 0))
    svg:add('<g class="joint" stroke="$" stroke-width="1.25">', JOINT_COLOUR)
    svg:add('<path d="$" stroke-dasharray="$"/>', line, JOINT_DASHES[joint.type] or "1 4")
    local anchor = '<rect x="$" y="$" width="5" height="5" rx="$" fill="$"/>'
    for _, at in ipairs { { bx, by }, not groove and { ax, ay } or nil } do
      svg:add(anchor, at[1] - 2.5, at[2] - 2.5, joint.type == "weld" and 0 or 2.5, Svg.PAPER)
    end
    svg:add "</g>"
    boxes[#boxes + 1] = box.around(ends, 3)
  end
  return boxes
end

--- A normal is no longer than the smaller of its shapes is wide, so that a pile stays readable.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param points carom.history.Point[]
function draw.contacts(svg, layout, points)
  local sizes = {}
  for _, shape in ipairs(layout.shapes) do
    sizes[shape.span.shape] = shape.size
  end
  for _, point in ipairs(points) do
    if sizes[point.a] and sizes[point.b] then
      local x, y = layout.place(point.x, point.y)
      local length =
        math.min(math.max(math.min(sizes[point.a], sizes[point.b]) * 0.45, #points > 60 and 3 or 11), 18)
      svg:add(
        '<circle class="contact" cx="$" cy="$" r="$" fill="$"/>',
        x,
        y,
        math.min(length / 5, 2.5),
        Svg.CONTACT
      )
      svg:arrow(x, y, math.atan(point.ny, point.nx), length, Svg.CONTACT)
    end
  end
end

--- Points less than two pixels from the one before are left out.
---@param svg carom.picture.Svg
---@param layout carom.picture.Layout
---@param trails carom.history.Trail[]
---@param colours table<integer, string> By body id.
function draw.trails(svg, layout, trails, colours)
  for _, trail in ipairs(trails) do
    local points, line = trail.points, {}
    for i = 1, #points, 2 do
      local last = line[#line]
      if
        not last or (math.abs(points[i] - last[2]) + math.abs(points[i + 1] - last[3])) * layout.scale > 2
      then
        line[#line + 1] = { last and "L" or "M", points[i], points[i + 1] }
      end
    end
    if #line > 1 then
      local template =
        '<path class="trail" d="$" stroke="$" stroke-width="1.5" stroke-dasharray="1 4" opacity="0.8"/>'
      svg:add(template, figure.path(line, 0, layout.place), colours[trail.body] or Svg.MUTED)
    end
  end
end

return draw
