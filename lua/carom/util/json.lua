--- JSON output with keys in a fixed order and numbers that read back exactly. (Input is dkjson's job.)
local core = require "carom.core"
local text = require "carom.util.text"

local json = {}

--- Stands for `null` where nil cannot.
json.null = {}

--- Marks a table as an object, even when it is empty.
---@generic T: table
---@param fields T
---@param order? string[] Keys to write first, in this order. The others follow, sorted.
---@return T
function json.object(fields, order)
  return setmetatable(fields, { json_order = order or {} })
end

--- Marks a string as JSON already, to be written as it is.
---@param encoded string
---@return table
function json.raw(encoded)
  return setmetatable({}, { json_raw = encoded })
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\u%04x"):format(utf8.codepoint(character))
end

local function replacement()
  return "\u{FFFD}"
end

--- A quoted string. Bad UTF-8 becomes U+FFFD. `<` is escaped, so the result is safe in an HTML script too.
---@param value string
---@return string
function json.string(value)
  if value:find "[\x80-\xff]" then value = text.mend(value, replacement) end
  value = value:gsub('[\0-\31\127"\\<]', escape):gsub("\xc2[\x80-\x9f]", escape)
  return '"' .. value:gsub("\xe2\x80[\xa8-\xae]", escape) .. '"'
end

--- A text that reads back as the same number. NaN and infinities are `null`.
---@param value number
---@return string
function json.number(value)
  return core.number_text(value) or "null"
end

---@param fields table<string, any>
---@param order string[]
---@return string[]
local function keys_of(fields, order)
  local keys, listed, rest = {}, {}, {}
  for _, key in ipairs(order) do
    listed[key] = true
    if fields[key] ~= nil then keys[#keys + 1] = key end
  end
  for key in pairs(fields) do
    if not listed[key] then rest[#rest + 1] = key end
  end
  table.sort(rest)
  return table.move(rest, 1, #rest, #keys + 1, keys)
end

---@param value any
---@param margin? string The indentation of the value's first line; nil to write one line.
---@return string
local function encode(value, margin)
  local kind = type(value)
  if kind == "string" then return json.string(value) end
  if kind == "number" then return json.number(value) end
  if kind == "boolean" then return tostring(value) end
  if value == nil or value == json.null then return "null" end
  if kind ~= "table" then error("JSON cannot hold a " .. kind) end

  local marks = getmetatable(value) or {}
  if marks.json_raw then return marks.json_raw end
  local parts, inner, open, close = {}, margin and margin .. "  ", "[", "]"
  if marks.json_order or (value[1] == nil and next(value) ~= nil) then
    open, close = "{", "}"
    for i, key in ipairs(keys_of(value, marks.json_order or {})) do
      parts[i] = json.string(key) .. (margin and ": " or ":") .. encode(value[key], inner)
    end
  else
    for i, item in ipairs(value) do
      parts[i] = encode(item, inner)
    end
  end
  if not margin or #parts == 0 then return open .. table.concat(parts, ",") .. close end
  return ("%s\n%s%s\n%s%s"):format(open, inner, table.concat(parts, ",\n" .. inner), margin, close)
end

--- Encodes on one line. A table is an array if it is a sequence or empty, else an object with string keys.
---@param value any
---@return string
function json.encode(value)
  return encode(value)
end

--- As `encode`, indented over several lines.
---@param value any
---@return string
function json.pretty(value)
  return encode(value, "")
end

return json
