--- Writes plain data as Lua or JSON for people to read, in the order given.

local json = require "carom.util.json"
local text = require "carom.util.text"

local WIDTH = 110

--- A table to write. A value is a string, a number, a boolean, what `writer.hex` made, or more entries.
---@alias carom.filters.Entries { [1]: any, key: string?, comment: string? }[]

---@class carom.filters.Style
---@field quote fun(value: string): string
---@field assign fun(key: string): string
---@field hex string A format for a number that is written in hexadecimal.
---@field list [string, string] The brackets.
---@field last_comma string
---@field comment? string What starts one.

local writer = {}

--- An empty table is an object in JSON, but for this one.
writer.EMPTY_LIST = {}

--- A number to be written as these digits, such as "0x0004".
---@param digits string
---@return table
function writer.hex(digits)
  return { hex = digits }
end

---@param values any[]
---@return carom.filters.Entries
function writer.list(values)
  local entries = {}
  for i, value in ipairs(values) do
    entries[i] = { value }
  end
  return entries
end

--- A string literal that is safe to print, and that Lua 5.1 reads.
---@param value string
---@return string
local function lua_quote(value)
  local unsafe = text.safe(value) == value and '["\\]' or '[%c"\\\128-\255]'
  return '"' .. value:gsub(unsafe, function(byte)
    return ("\\%03d"):format(byte:byte())
  end) .. '"'
end

---@param key string
---@return string
local function lua_assign(key)
  local bare = key:find "^[A-Za-z_][A-Za-z0-9_]*$" and load("local " .. key)
  return (bare and key or "[" .. lua_quote(key) .. "]") .. " = "
end

---@param key string
---@return string
local function json_assign(key)
  return json.string(key) .. ": "
end

---@type carom.filters.Style
local LUA = {
  quote = lua_quote,
  assign = lua_assign,
  hex = "%s",
  list = { "{ ", " }" },
  last_comma = ",",
  comment = "-- ",
}
---@type carom.filters.Style
local JSON = { quote = json.string, assign = json_assign, hex = '"%s"', list = { "[", "]" }, last_comma = "" }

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

--- A table goes on one line if it fits and is nested, else over several.
---@param style carom.filters.Style
---@param value any
---@param margin string
---@param taken integer Columns before it on its line.
---@return string
local function write(style, value, margin, taken)
  if type(value) == "string" then return style.quote(value) end
  if math.type(value) == "float" then return (json.number(value):gsub("^-?%d+$", "%0.0")) end
  if type(value) ~= "table" then return tostring(value) end
  if value.hex then return style.hex:format(value.hex) end
  if #value == 0 then
    return value == writer.EMPTY_LIST and style.list[1]:sub(1, 1) .. style.list[2]:sub(-1) or "{}"
  end
  local items, inner = {}, margin .. "  "
  for i, entry in ipairs(value) do
    local start = entry.key and style.assign(entry.key) or ""
    local comment = entry.comment
      and style.comment
      and style.comment .. text.safe(entry.comment) .. "\n" .. inner
    items[i] = (comment or "") .. start .. write(style, entry[1], inner, #inner + #start)
  end
  local keyed = value[1].key
  local open, close = table.unpack(keyed and LUA.list or style.list)
  local line = open .. table.concat(items, ", ") .. close
  if (#margin > 2 or not keyed) and taken + #line < WIDTH and not line:find "\n" then return line end
  local lines = table.concat(keyed and items or fill(items, WIDTH - #inner), ",\n" .. inner)
  return open:sub(1, 1) .. "\n" .. inner .. lines .. style.last_comma .. "\n" .. margin .. close:sub(-1)
end

--- The source of a Lua table.
---@param entries carom.filters.Entries
---@return string
function writer.lua_table(entries)
  return write(LUA, entries, "", 0)
end

--- The text of a Lua file that returns these entries.
---@param comment string One line.
---@param entries carom.filters.Entries
---@return string
function writer.lua(comment, entries)
  return "-- " .. text.safe(comment) .. "\nreturn " .. writer.lua_table(entries) .. "\n"
end

--- The text of a JSON file. It leaves out comments.
---@param entries carom.filters.Entries
---@return string
function writer.json(entries)
  return write(JSON, entries, "", 0) .. "\n"
end

return writer
