--- `world:picture`: the scene as it is now, as an SVG file.
local Svg = require "carom.picture.svg"
local box = require "carom.draw.box"
local core = require "carom.core"
local draw = require "carom.picture.svg_scene"
local figure = require "carom.draw.figure"
local files = require "carom.util.files"
local input = require "carom.import.input"
local read_options = require "carom.picture.options"
local scene_style = require "carom.draw.scene_style"
local write = require "carom.picture.svg_text"

--- A shape in the picture.
---@class carom.picture.Placed
---@field span carom.history.Span
---@field figure carom.draw.Figure
---@field group integer
---@field colour string
---@field place carom.draw.Placing From its body's coordinates to pixels.
---@field size number In pixels.
---@field box carom.draw.Box In pixels.

---@class carom.picture.Layout
---@field width number
---@field height number Of the scene, without the footer.
---@field scale number Pixels per unit.
---@field place carom.draw.Placing From the world to pixels.
---@field groups carom.draw.Group[]
---@field shapes carom.picture.Placed[] Those that are in the picture.

local MARGIN = 28

--- Fits a part of the world into a picture that is at most as tall as it is wide.
---@param styled carom.draw.SceneStyle
---@param view carom.draw.Box
---@param width number
---@param margin number
---@return carom.picture.Layout
local function lay_out(styled, view, width, margin)
  local scale = (width - 2 * margin) / box.size(view)
  local height = math.ceil((view[4] - view[2]) * scale + 2 * margin)
  local middle_x, middle_y = (view[1] + view[3]) / 2, (view[2] + view[4]) / 2
  local function to_pixels(x, y)
    return width / 2 + (x - middle_x) * scale, height / 2 - (y - middle_y) * scale
  end
  local shapes = {}
  for i, span in ipairs(styled.spans) do
    local shape = { span = span, figure = styled.figures[styled.figure_of[i]], group = styled.group_of[i] }
    shape.colour, shape.size = styled.groups[shape.group].colour, box.size(shape.figure.box) * scale
    shape.place = figure.placing(span.x, span.y, span.angle, to_pixels)
    local centre = shape.figure.spoke and shape.figure.spoke[1]
    shape.box = centre and box.around({ shape.place(centre[1], centre[2]) }, shape.size / 2)
      or box.placed(shape.figure.box, shape.place)
    if box.overlap(shape.box, { 0, 0, width, height }) then shapes[#shapes + 1] = shape end
  end
  return {
    width = width,
    height = height,
    scale = scale,
    place = to_pixels,
    groups = styled.groups,
    shapes = shapes,
  }
end

---@param styled carom.draw.SceneStyle
---@return table<integer, string>
local function body_colours(styled)
  local colours = {}
  for i, span in ipairs(styled.spans) do
    colours[span.body] = colours[span.body] or styled.groups[styled.group_of[i]].colour
  end
  return colours
end

---@param info carom.core.Info
---@param title? string
---@param missing integer How many shapes are outside the picture.
---@return string
local function caption_of(info, title, missing)
  local time = ("step %d · %s s"):format(info.steps, figure.number(info.steps / info.hz, "%.2f"))
  local outside = missing > 0 and (" · %d out of view"):format(missing) or ""
  return (title and Svg.words(title) .. " · " or "") .. time .. outside
end

---@param world carom.World
---@param options carom.PictureOptions
---@return string
local function picture_of(world, options)
  local info, scene = core.info(world), core.history_present(world)
  local followed = options.trails --[[@as carom.Selector?]]
  local trails = followed and core.history_trails(world, followed, options.from_step, info.steps) or {}
  local styled = scene_style.new(scene.spans)
  local layout = lay_out(
    styled,
    options.view or scene_style.view(styled, trails),
    options.width,
    options.view and 0 or MARGIN
  )
  local caption = caption_of(info, options.title or info.name, #scene.spans - #layout.shapes)

  local svg = Svg.new()
  svg:add(
    '<svg width="$" height="$" fill="none" stroke-linecap="round" stroke-linejoin="round">',
    layout.width,
    layout.height
  )
  draw.trails(svg, layout, trails, body_colours(styled))
  draw.shapes(svg, layout)
  local joints = draw.joints(svg, layout, scene.joints)
  if options.contacts then draw.contacts(svg, layout, scene.points) end
  if options.names then write.names(svg, layout, joints) end
  svg:add "</svg>"
  local bottom = write.footer(svg, layout, caption)
  return svg:document(layout.width, bottom, caption)
end

---@param world carom.World
---@param path string
---@param options? carom.PictureOptions
return function(world, path, options)
  input.all_or_nothing("picture", function()
    local _, problem = files.write(path, picture_of(world, read_options(world, path, options)))
    if problem then input.refuse("%s", problem) end
  end)
end
