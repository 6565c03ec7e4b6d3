--- CSV, as RFC 4180 has it but with LF line ends.
local core = require "carom.core"
local text = require "carom.util.text"

local csv = {}

--- Whether a spreadsheet would take text for a formula, a number, a date or a truth value.
---@param value string
---@return boolean
local function would_convert(value)
  local word = value:lower():match "%S.*" or ""
  return word:find "^[=+@'-]" or word:find "^[%d.$(][%d%s.,:/%%e)+-]*$" or word == "true" or word == "false"
end

--- A value as one cell. Text that a spreadsheet would convert gets an apostrophe before it.
---@param value? string|number|boolean
---@return string
function csv.cell(value)
  if type(value) == "number" then
    return math.type(value) == "integer" and tostring(value) or core.number_text(value) or ""
  end
  if type(value) ~= "string" then return value == nil and "" or tostring(value) end
  value = (would_convert(value) and "'" or "") .. text.safe_lines(value)
  return value:find '[",;\n\t]' and '"' .. value:gsub('"', '""') .. '"' or value
end

--- A line, with its end.
---@param values table<integer, string|number|boolean>
---@param count? integer How many cells, if some values are nil.
---@return string
function csv.row(values, count)
  local cells = {}
  for i = 1, count or #values do
    cells[i] = csv.cell(values[i])
  end
  return table.concat(cells, ",") .. "\n"
end

return csv
