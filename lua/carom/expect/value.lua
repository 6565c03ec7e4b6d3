--- Reads one argument or option, and refuses it unless it is of its kind.

local words = require "carom.expect.words"

--- A kind of value. `read` returns the value as it is compared, or nil if it is not of that kind.
---@class carom.expect.Kind
---@field wanted string
---@field read fun(value: any): any

---@param value any
---@return number?
local function finite(value)
  return type(value) == "number" and math.abs(value) < math.huge and value or nil
end

---@param ... string | boolean
---@return carom.expect.Kind
local function one_of(...)
  local allowed, shown = {}, {}
  for i, value in ipairs { ... } do
    allowed[value], shown[i] = value, words.exact(value)
  end
  local wanted = table.concat(shown, ", ", 1, #shown - 1) .. " or " .. shown[#shown]
  return {
    wanted = wanted,
    read = function(value)
      return allowed[value]
    end,
  }
end

---@type table<string, carom.expect.Kind>
local KINDS = {
  flag = one_of(true, false),
  pushes = one_of("both", "a", "b", "none"),
  reason = one_of("moved", "destroyed", "filtered"),
  event = one_of("begin", "separate"),
  number = { wanted = "a finite number", read = finite },
  size = {
    wanted = "a number, 0 or more",
    read = function(value)
      return type(value) == "number" and value >= 0 and value or nil
    end,
  },
  seconds = {
    wanted = "a number of seconds, 0 or more",
    read = function(value)
      return finite(value) and value >= 0 and value or nil
    end,
  },
  bound = {
    wanted = "a number",
    read = function(value)
      return type(value) == "number" and value == value and value or nil
    end,
  },
  table = {
    wanted = "a table",
    read = function(value)
      return type(value) == "table" and value or nil
    end,
  },
  whole = {
    wanted = "a whole number, 0 or more",
    read = function(value)
      return finite(value) and value >= 0 and math.tointeger(value) or nil
    end,
  },
  name = {
    wanted = "a string",
    read = function(value)
      return type(value) == "string" and value or nil
    end,
  },
  vector = {
    wanted = "a vector such as { 1, 2 }",
    read = function(value)
      if type(value) ~= "table" or value[3] ~= nil then return nil end
      local x, y = finite(value[1] or value.x), finite(value[2] or value.y)
      return x and y and { x, y }
    end,
  },
}

---@param call carom.expect.Call
---@param name string
---@param kind string
---@param value any
---@return any
return function(call, name, kind, value)
  local read = KINDS[kind].read(value)
  if read == nil then call:refuse("%s must be %s, got %s", name, KINDS[kind].wanted, words.exact(value)) end
  return read
end
