--- What narrows a match: a window of steps, and conditions on a record's fields.

local core = require "carom.core"
local read_value = require "carom.expect.value"
local words = require "carom.expect.words"

local match = {}

---@class carom.expect.Key
---@field [1] string Its name.
---@field [2] string Its kind.
---@field of? "begin" | "separate" The only event that has it.
---@field apart? true It is no condition on a record's field.
---@field field? string The record's field, if that has another name.
---@field holds? fun(found: any, wanted: any): boolean By default, equality.

---@param found number[]
---@param wanted number[]
---@return boolean
local function same_vector(found, wanted)
  return found[1] == wanted[1] and found[2] == wanted[2]
end

---@param found number
---@param bound number
---@return boolean
local function at_least(found, bound)
  return found >= bound
end

---@param found number
---@param bound number
---@return boolean
local function at_most(found, bound)
  return found <= bound
end

---@param keys carom.expect.Key[]
---@param more carom.expect.Key[]
---@return carom.expect.Key[]
local function with(keys, more)
  return table.move(keys, 1, #keys, #more + 1, more)
end

--- The keys that each expectation takes.
match.NO_CONTACT = {
  { "from_step", "whole", apart = true },
  { "to_step", "whole", apart = true },
  { "min_impulse", "size", of = "begin", field = "impulse", holds = at_least },
  { "max_impulse", "size", of = "begin", field = "impulse", holds = at_most },
  { "solid", "flag" },
  { "notify", "flag" },
  { "pushes", "pushes" },
}
match.CONTACT = with(match.NO_CONTACT, { { "count", "whole", apart = true } })
match.SEQUENCE = with(match.NO_CONTACT, {
  { "step", "whole" },
  { "time", "number" },
  { "reason", "reason", of = "separate" },
  { "a", "name" },
  { "b", "name" },
  { "a_id", "whole" },
  { "b_id", "whole" },
  { "a_shape", "name" },
  { "b_shape", "name" },
  { "a_shape_id", "whole" },
  { "b_shape_id", "whole" },
  { "a_layer", "name" },
  { "b_layer", "name" },
  { "point", "vector", of = "begin", holds = same_vector },
  { "normal", "vector", of = "begin", holds = same_vector },
  { "speed", "number", of = "begin" },
  { "impulse", "number", of = "begin" },
})

---@class carom.expect.Match
---@field from integer
---@field to integer
---@field values table<string, any> As given.
---@field conditions carom.expect.Key[]
local Match = {}
Match.__index = Match

---@param value any
---@return string
local function show(value)
  return type(value) == "table" and words.point(value[1], value[2], words.exact) or words.exact(value)
end

--- The first condition that a record does not meet, or nil. The window is not looked at.
---@param record carom.Event
---@return carom.expect.Key?
function Match:unmet(record)
  for _, key in ipairs(self.conditions) do
    if not (key.holds or rawequal)(record[key.field or key[1]], self.values[key[1]]) then return key end
  end
  return nil
end

--- Such as "impulse is 212.4, below min_impulse 300", for a record that does not match.
---@param record carom.Event
---@return string
function Match:fault(record)
  local key = assert(self:unmet(record))
  local found, wanted = record[key.field or key[1]], self.values[key[1]]
  if not key.field then return ("%s is %s, not %s"):format(key[1], show(found), show(wanted)) end
  local rounded = words.number(found)
  local shown = key.holds(tonumber(rounded), wanted) and show(found) or rounded
  return ("%s is %s, %s %s %s"):format(
    key.field,
    shown,
    found < wanted and "below" or "above",
    key[1],
    show(wanted)
  )
end

--- Such as " with min_impulse = 300, solid = true", or nothing.
---@return string
function Match:wording()
  local parts = {}
  for i, key in ipairs(self.conditions) do
    parts[i] = key[1] .. " = " .. show(self.values[key[1]])
  end
  return #parts > 0 and " with " .. table.concat(parts, ", ") or ""
end

---@param call carom.expect.Call
---@param given table
---@param keys carom.expect.Key[]
---@param places integer How many values it may have in its list part.
local function refuse_unknown(call, given, keys, places)
  local known, names, unknown = {}, {}, {}
  for i, key in ipairs(keys) do
    known[key[1]], names[i] = true, key[1]
  end
  for key in next, given do
    local listed = math.type(key) == "integer" and key >= 1 and key <= places
    if not known[key] and not listed then unknown[#unknown + 1] = tostring(key) end
  end
  if #unknown == 0 then return end
  table.sort(unknown)
  local near = core.suggest(unknown[1], names)
  local advice = near and ('did you mean "%s"?'):format(near) or "the keys are " .. table.concat(names, ", ")
  call:refuse("unknown key %s; %s", words.exact(unknown[1]), advice)
end

---@param call carom.expect.Call
---@param values table<string, any>
local function check_ranges(call, values)
  for _, key in ipairs { "from_step", "to_step", "step" } do
    local step = values[key]
    if step and step > call.steps then
      call:refuse("%s is %d, past the last step, %d: run the world for longer", key, step, call.steps)
    end
    if step == 0 and key ~= "from_step" then call:refuse("%s is 0, but steps count from 1", key) end
  end
  for _, range in ipairs { { "from_step", "to_step" }, { "min_impulse", "max_impulse" } } do
    local low, high = values[range[1]], values[range[2]]
    if low and high and low > high then
      call:refuse("%s %s is above %s %s, so nothing can match", range[1], show(low), range[2], show(high))
    end
  end
  if values.solid ~= nil and values.pushes and values.solid == (values.pushes == "none") then
    call:refuse("solid = %s contradicts pushes = %s, so nothing can match", values.solid, show(values.pushes))
  end
end

---@param call carom.expect.Call
---@param given any The script's table, or nil.
---@param keys carom.expect.Key[]
---@param event? "begin" | "separate" For an entry of a sequence.
---@return carom.expect.Match
function match.read(call, given, keys, event)
  if given == nil then given = {} end
  if type(given) ~= "table" then call:refuse("the options must be a table, got %s", words.exact(given)) end
  refuse_unknown(call, given, keys, event and 3 or 0)
  local values, conditions = {}, {}
  for _, key in ipairs(keys) do
    local name = key[1]
    if given[name] ~= nil then
      values[name] = read_value(call, name, key[2], given[name])
      if event and key.of and key.of ~= event then
        call:refuse("only a %s has %s", key.of, key.field or name)
      end
      if not key.apart then conditions[#conditions + 1] = key end
    end
  end
  check_ranges(call, values)
  local from, to = math.max(values.from_step or 1, 1), values.to_step or call.steps
  return setmetatable({ from = from, to = to, values = values, conditions = conditions }, Match)
end

return match
