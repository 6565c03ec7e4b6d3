--- Text for a terminal: made harmless, and measured in columns.
local core = require "carom.core"

local text = {}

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
text.safe = core.terminal_text

--- As `safe`, for a message: its line ends and tabs stay.
---@param value string
---@return string
function text.safe_lines(value)
  return (value:gsub("[^\n\t]+", text.safe))
end

--- How many columns a string takes, once it is `safe`.
text.width = core.terminal_width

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

--- "a, b, c", or past a number of them "a, b and 3 more".
---@param words string[]
---@param most integer
---@return string
function text.some(words, most)
  local more = #words > most and (" and %d more"):format(#words - most) or ""
  return table.concat(words, ", ", 1, math.min(#words, most)) .. more
end

return text
