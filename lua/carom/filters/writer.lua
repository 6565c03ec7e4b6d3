--- Writes a filter file's data as Lua source, in the order given.

local text = require "carom.util.text"

local WIDTH = 110

--- A table to write: each entry is `{ value }` or `{ value, key = name }`. A value is source text or a table.
---@alias carom.filters.Entries { [1]: string | table, key: string? }[]

local writer = {}

--- A string literal that is safe to print.
---@param value string
---@return string
function writer.quote(value)
  local unsafe = text.safe(value) == value and '["\\]' or '[%c"\\\128-\255]'
  return '"' .. value:gsub(unsafe, function(byte)
    return ("\\%03d"):format(byte:byte())
  end) .. '"'
end

--- A list of strings.
---@param names string[]
---@return carom.filters.Entries
function writer.list(names)
  local entries = {}
  for i, name in ipairs(names) do
    entries[i] = { writer.quote(name) }
  end
  return entries
end

---@param key? string
---@return string
local function assignment(key)
  if not key then return "" end
  local bare = key:find "^[A-Za-z_][A-Za-z0-9_]*$" and load("local " .. key)
  return (bare and key or "[" .. writer.quote(key) .. "]") .. " = "
end

--- Fills lines with short items.
---@param items string[]
---@param width integer
---@return string[]
local function fill(items, width)
  local lines = { items[1] }
  for i = 2, #items do
    if #lines[#lines] + #items[i] + 3 > width then
      lines[#lines + 1] = items[i]
    else
      lines[#lines] = lines[#lines] .. ", " .. items[i]
    end
  end
  return lines
end

--- A table on one line if it fits and is nested, else over several.
---@param entries carom.filters.Entries
---@param margin string
---@param taken integer Columns before it on its line.
---@return string
local function write(entries, margin, taken)
  if #entries == 0 then return "{}" end
  local items, inner = {}, margin .. "  "
  for i, entry in ipairs(entries) do
    local start, value = assignment(entry.key), entry[1]
    items[i] = start .. (type(value) == "table" and write(value, inner, #inner + #start) or value)
  end
  local keyed, line = entries[1].key, "{ " .. table.concat(items, ", ") .. " }"
  if (#margin > 2 or not keyed) and taken + #line < WIDTH and not line:find "\n" then return line end
  local lines = keyed and items or fill(items, WIDTH - #inner)
  return "{\n" .. inner .. table.concat(lines, ",\n" .. inner) .. ",\n" .. margin .. "}"
end

--- The text of a file that returns these entries.
---@param comment string One line.
---@param entries carom.filters.Entries
---@return string
function writer.file(comment, entries)
  return "-- " .. text.safe(comment) .. "\nreturn " .. write(entries, "", 0) .. "\n"
end

return writer
