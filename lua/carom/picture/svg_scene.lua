--- Draws a scene's shapes, joints, contacts and trails, with the looks that the replay page gives them.
local Svg = require "carom.picture.svg"
local box = require "carom.draw.box"
local figure = require "carom.draw.figure"
local style = require "carom.draw.style"

local draw = {}

---@param lengths? number[]
---@return string attribute
local function dashed(lengths)
  return lengths and (' stroke-dasharray="%s"'):format(table.concat(lengths, " ")) or ""
end

--- A hatch for each colour, under the id "hatch-" and the group's number.
---@param svg carom.picture.Svg
---@param groups carom.draw.Group[]
---@param used table<integer, true>
local function define_hatches(svg, groups, used)
  local tilted = 'patternUnits="userSpaceOnUse" patternTransform="rotate(45)"'
  for number, group in ipairs(groups) do
    if used[number] then
      local size, colour = style.hatch.spacing, group.colour
      svg:add('<pattern id="hatch-$" width="$" height="$" ' .. tilted .. ">", number, size, size)
      svg:add(
        '<rect width="$" height="$" fill="$" opacity="$" stroke="none"/>',
        size,
        size,
        colour,
        style.opacity.static
      )
      local line = '<path d="M$ 0V$" stroke="$" opacity="$" stroke-linecap="butt"/></pattern>'
      svg:add(line, size / 2, size, colour, style.hatch.opacity)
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
  local opacity = style.opacity[side.sensor and "sensor" or side.type]
  return ('fill="%s" fill-opacity="%s"'):format(colour, figure.number(opacity))
end

---@param svg carom.picture.Svg
---@param shape carom.picture.Placed
---@param scale number
local function draw_shape(svg, shape, scale)
  local made, side, colour, place = shape.figure, shape.span.side, shape.colour, shape.place
  local function path(commands)
    return figure.path(commands, made.radius, place, scale)
  end
  local outline = style.outline
  local dashes = dashed(side.sensor and outline.sensor_dash or made.face and outline.one_way_dash)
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
    made.thin and outline.thin_width or outline.width,
    dashes
  )
  if made.face then
    local x, y = place(made.arrow[1], made.arrow[2])
    svg:add('<path d="$" stroke-width="$"/>', path(made.face), style.one_way.width)
    svg:arrow(x, y, made.arrow[3] + shape.span.angle, style.one_way.arrow, colour)
  end
  if made.spoke and side.type == "dynamic" and not side.sensor and shape.size > outline.detail_size then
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

--- A line from one pixel to another, as path commands, coiled if the style says so of this type of joint.
---@param ends number[] x1, y1, x2, y2
---@param kind string
---@return carom.draw.Command[]
local function joint_line(ends, kind)
  local coils, width = style.joint.coils, style.joint.coil_width
  local x, y, dx, dy = ends[1], ends[2], ends[3] - ends[1], ends[4] - ends[2]
  local line, length = { { "M", x, y } }, math.max(math.sqrt(dx * dx + dy * dy), 1)
  for i = 2, style.joint.coiled[kind] and coils - 2 or 0 do
    local aside = (i % 2 == 1 and width or -width) / length
    line[#line + 1] = { "L", x + dx * i / coils - dy * aside, y + dy * i / coils + dx * aside }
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
    local line = figure.path(joint_line(ends, joint.type), 0, figure.placing(0, 0, 0))
    svg:add('<g class="joint" stroke="$" stroke-width="$">', style.light.joint, style.joint.width)
    svg:add('<path d="$"$/>', line, dashed(style.joint.dashes[joint.type]))
    local anchor, size = '<rect x="$" y="$" width="$" height="$" rx="$" fill="$"/>', style.joint.anchor
    for _, at in ipairs { { bx, by }, not groove and { ax, ay } or nil } do
      svg:add(
        anchor,
        at[1] - size / 2,
        at[2] - size / 2,
        size,
        size,
        joint.type == "weld" and 0 or size / 2,
        Svg.PAPER
      )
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
  local sizes, contact = {}, style.contact
  local shortest = #points > contact.crowd and contact.shortest_in_crowd or contact.shortest
  for _, shape in ipairs(layout.shapes) do
    sizes[shape.span.shape] = shape.size
  end
  for _, point in ipairs(points) do
    if sizes[point.a] and sizes[point.b] then
      local x, y = layout.place(point.x, point.y)
      local room = math.min(sizes[point.a], sizes[point.b]) * contact.per_size
      local length = math.min(math.max(room, shortest), contact.longest)
      local radius = math.min(length * contact.per_dot, contact.largest_dot)
      svg:add('<circle class="contact" cx="$" cy="$" r="$" fill="$"/>', x, y, radius, Svg.CONTACT)
      if length > contact.shortest_in_crowd then
        svg:arrow(x, y, math.atan(point.ny, point.nx), length, Svg.CONTACT)
      end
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
      local template, look =
        '<path class="trail" d="$" stroke="$" stroke-width="$"$ opacity="$"/>', style.trail
      local path, colour = figure.path(line, 0, layout.place), colours[trail.body] or Svg.MUTED
      svg:add(template, path, colour, look.width, dashed(look.dash), look.opacity)
    end
  end
end

return draw
