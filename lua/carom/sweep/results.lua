--- What a sweep's script returns, as plain data that a worker can send.
local json = require "carom.util.json"

local results = {}

local DEEPEST, MOST_VALUES = 8, 10000

---@class carom.sweep.Results
---@field json string The table itself.
---@field names string[] Of its numbers, strings and booleans, as in "landing.x" for one in a table within.
---@field values table<string, number|string|boolean>
---@field count integer How many values and tables it holds.

--- A list's keys in order, or else any table's, sorted.
---@param value table
---@return (string|integer)[] keys
---@return boolean is_list
local function keys_of(value)
  local keys = {}
  for key in next, value do
    if type(key) ~= "string" and math.type(key) ~= "integer" then error("a key is a " .. type(key), 0) end
    keys[#keys + 1] = key
  end
  local is_list = true
  for i = 1, #keys do
    is_list = is_list and rawget(value, i) ~= nil
  end
  table.sort(keys, not is_list and function(a, b)
    return tostring(a) < tostring(b)
  end or nil)
  return keys, is_list
end

---@param found carom.sweep.Results
---@param value any
---@param name string Empty for the whole table.
---@param depth integer
---@return any copy For JSON.
local function gather(found, value, name, depth)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" then
    found.names[#found.names + 1], found.values[name] = name, value
    return value
  end
  if kind ~= "table" then
    error(("%s is a %s, not a number, string, boolean or table"):format(name, kind), 0)
  end
  if depth > DEEPEST then error(("%s is over %d tables deep"):format(name, DEEPEST), 0) end
  local keys, is_list = keys_of(value)
  found.count = found.count + #keys
  if found.count > MOST_VALUES then error(("it has over %d values"):format(MOST_VALUES), 0) end
  local copy = is_list and (keys[1] or depth > 1) and {} or json.object {}
  for _, key in ipairs(keys) do
    copy[is_list and key or tostring(key)] =
      gather(found, value[key], (depth > 1 and name .. "." or "") .. key, depth + 1)
  end
  return copy
end

---@param returned any Anything but a table gives no results.
---@return carom.sweep.Results?
---@return string? problem
function results.read(returned)
  if type(returned) ~= "table" then return nil end
  local found = { names = {}, values = {}, count = 0 }
  local plain, copy = pcall(gather, found, returned, "", 1)
  if not plain then
    return nil, "the table that the script returned cannot be its results: " .. tostring(copy)
  end
  found.json = json.encode(copy)
  return found
end

return results
