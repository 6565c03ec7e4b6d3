--- An SVG document being written, and the marks that several parts of a picture share. Points are in pixels.
local figure = require "carom.draw.figure"
local input = require "carom.import.input"
local style = require "carom.draw.style"
local text = require "carom.util.text"
local xml = require "carom.util.xml"

---@class carom.picture.Svg
---@field [integer] string Its lines.
local Svg = {}
Svg.__index = Svg

Svg.PAPER, Svg.INK, Svg.MUTED, Svg.CONTACT =
  style.light.canvas, style.light.text, style.light.muted, style.light.contact
Svg.FONT_SIZE = style.name.size

local IMAGE_ENDINGS = { png = true, jpg = true, jpeg = true, gif = true, bmp = true, webp = true, pdf = true }
local LONGEST_TEXT = style.name.longest

---@return carom.picture.Svg
function Svg.new()
  return setmetatable({}, Svg)
end

--- Adds a line. Each `$` in it takes the next value: a number, or a string that is already markup.
---@param template string
---@param ... string|number
function Svg:add(template, ...)
  local values, n = { ... }, 0
  self[#self + 1] = template:gsub("%$", function()
    n = n + 1
    local value = values[n]
    return type(value) == "number" and figure.number(value, "%.2f"):gsub("%.?0*$", "") or value
  end)
end

--- A user's text as one short line of markup, and a generous guess at its width.
---@param value string
---@return string markup
---@return number width
function Svg.words(value)
  local line = text.safe(value)
  local cut = utf8.offset(line, LONGEST_TEXT + 1)
  if cut and cut <= #line then line = line:sub(1, utf8.offset(line, LONGEST_TEXT) - 1) .. "…" end
  return xml.escape(line), text.width(line) * Svg.FONT_SIZE * 0.58
end

--- `angle` is a direction in the world, where y is up.
---@param x number
---@param y number
---@param angle number
---@param length number
---@param colour string
function Svg:arrow(x, y, angle, length, colour)
  local turned = 'transform="translate($ $) rotate($)" stroke="$" stroke-width="$"'
  local head = math.min(length * style.arrow.head, style.arrow.longest_head)
  local spread = head * style.arrow.spread
  self:add(
    '<path d="M0 0H$m$ $l$ $l$ $" ' .. turned .. "/>",
    length,
    -head,
    -spread,
    head,
    spread,
    -head,
    spread,
    x,
    y,
    -math.deg(angle),
    colour,
    style.arrow.width
  )
end

--- The whole document round what has been drawn.
---@param width number
---@param height number
---@param caption string Markup.
---@return string
function Svg:document(width, height, caption)
  local svg = Svg.new()
  local font = 'font-family="system-ui, Helvetica, Arial, sans-serif" font-size="$"'
  local size = 'width="$" height="$" viewBox="0 0 $ $" '
  svg:add(
    '<svg xmlns="http://www.w3.org/2000/svg" ' .. size .. font .. ">",
    width,
    height,
    width,
    height,
    Svg.FONT_SIZE
  )
  svg:add('<title>$</title><rect width="100%" height="100%" rx="6" fill="$"/>', caption, Svg.PAPER)
  return table.concat(svg, "\n") .. "\n" .. table.concat(self, "\n") .. "\n</svg>\n"
end

--- What is wrong with a name for an SVG file, if anything.
---@param path any
---@return string?
function Svg.refuse_path(path)
  if type(path) ~= "string" or path == "" or path:find "\0" then
    return "the path must be a file name, got " .. input.show(path)
  end
  if not IMAGE_ENDINGS[path:lower():match "%.(%a+)$"] then return nil end
  return ("a picture is SVG, so %s would not open; end its name in .svg"):format(input.show(path))
end

return Svg
