--- Users' text in XML.
local text = require "carom.util.text"

local xml = {}

local ENTITIES = {
  ["&"] = "&amp;",
  ["<"] = "&lt;",
  [">"] = "&gt;",
  ['"'] = "&quot;",
  ["\n"] = "&#10;",
  ["\t"] = "&#9;",
}

--- Text for an element or a double-quoted attribute. What XML cannot hold is spelt out, as in `\x1b`.
---@param value string
---@return string
function xml.escape(value)
  local holdable = text.safe_lines(value):gsub("\xef\xbf[\xbe\xbf]", "\u{FFFD}")
  return (holdable:gsub('[&<>"\n\t]', ENTITIES))
end

return xml
