--- Text for a terminal: made harmless, and measured in columns.
local text = {}

---@param bytes string
---@return string
local function escape(bytes)
  local named = ({ ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" })[bytes]
  return named or ("\\x%02x"):rep(#bytes):format(bytes:byte(1, -1))
end

--- Replaces each byte that is not part of valid UTF-8.
---@param value string
---@param replace fun(byte: string): string
---@return string
function text.mend(value, replace)
  local parts, from = {}, 1
  while true do
    local _, bad = utf8.len(value, from)
    if not bad then return table.concat(parts) .. value:sub(from) end
    parts[#parts + 1] = value:sub(from, bad - 1) .. replace(value:sub(bad, bad))
    from = bad + 1
  end
end

--- One line that cannot steer a terminal: control characters, direction overrides and bad UTF-8 are spelt
--- out, as in `\n` and `\x1b`.
---@param value string
---@return string
function text.safe(value)
  if not value:find "[^ -~]" then return value end
  value = text.mend(value, escape):gsub("[\0-\31\127]", escape):gsub("\xc2[\x80-\x9f]", escape)
  return (value:gsub("\xe2\x80[\xa8-\xae]", escape):gsub("\xe2\x81[\xa6-\xa9]", escape))
end

--- As `safe`, for a message: its line ends and tabs stay.
---@param value string
---@return string
function text.safe_lines(value)
  return (value:gsub("[^\n\t]+", text.safe))
end

-- First and last code point of the main blocks that take no column, and of those that take two.
-- stylua: ignore
local NARROW = {
  0x0300, 0x036F, 0x0483, 0x0489, 0x0591, 0x05BD, 0x0610, 0x061A, 0x064B, 0x065F, 0x0900, 0x0902,
  0x093C, 0x093C, 0x0941, 0x0948, 0x094D, 0x094D, 0x0E31, 0x0E31, 0x0E34, 0x0E3A, 0x0E47, 0x0E4E,
  0x1160, 0x11FF, 0x1AB0, 0x1AFF, 0x1DC0, 0x1DFF, 0x200B, 0x200F, 0x20D0, 0x20FF, 0x3099, 0x309A,
  0xFE00, 0xFE0F, 0xFE20, 0xFE2F, 0xFEFF, 0xFEFF,
}
-- stylua: ignore
local WIDE = {
  0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F,
  0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F900, 0x1FAFF, 0x20000, 0x3FFFD,
}

---@param ranges integer[]
---@param code integer
---@return boolean
local function holds(ranges, code)
  for i = 1, #ranges, 2 do
    if code <= ranges[i + 1] then return code >= ranges[i] end
  end
  return false
end

--- How many columns a string takes.
---@param value string Without colour, and already `safe`.
---@return integer
function text.width(value)
  if not value:find "[\x80-\xff]" or not utf8.len(value) then return #value end
  local width = 0
  for _, code in utf8.codes(value) do
    width = width + (holds(NARROW, code) and 0 or holds(WIDE, code) and 2 or 1)
  end
  return width
end

--- Adds spaces on the right, up to a width in columns.
---@param value string
---@param width integer
---@return string
function text.pad(value, width)
  return value .. (" "):rep(width - text.width(value))
end

--- "1 test", "2 tests".
---@param count integer
---@param noun string
---@param plural? string
---@return string
function text.count(count, noun, plural)
  return ("%d %s"):format(count, count == 1 and noun or plural or noun .. "s")
end

---@param file file*
function text.painter(file)
  return require "carom.cli.painter"(file)
end

return text
