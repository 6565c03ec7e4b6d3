--- An SVG document being written, and the marks that several parts of a picture share. Points are in pixels.
local figure = require "carom.draw.figure"
local text = require "carom.util.text"
local xml = require "carom.util.xml"

---@class carom.picture.Svg
---@field [integer] string Its lines.
local Svg = {}
Svg.__index = Svg

Svg.PAPER, Svg.INK, Svg.MUTED, Svg.CONTACT = "#f8fafc", "#1c2533", "#5b6778", "#e11d48"
Svg.FONT_SIZE = 12

local LONGEST_TEXT = 40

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
  local turned = 'transform="translate($ $) rotate($)" stroke="$" stroke-width="1.25"'
  local head = length / 4
  self:add(
    '<path d="M0 0H$m$ $l$ $l$ $" ' .. turned .. "/>",
    length,
    -head,
    -head * 0.6,
    head,
    head * 0.6,
    -head,
    head * 0.6,
    x,
    y,
    -math.deg(angle),
    colour
  )
end

return Svg
