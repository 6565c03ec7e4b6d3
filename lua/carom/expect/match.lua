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
---@field place? integer Where it may stand in the table's list part, in place of its name.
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

local WINDOW = {
  { "from_step", "whole", apart = true },
  { "to_step", "whole", apart = true },
  { "from_time", "seconds", apart = true },
  { "to_time", "seconds", apart = true },
}

--- The keys that each expectation takes.
match.BOUNDS =
  with(WINDOW, { { "min", "bound", apart = true, place = 1 }, { "max", "bound", apart = true, place = 2 } })
match.INSIDE = with(WINDOW, {
  { "left", "bound", apart = true, place = 1 },
  { "bottom", "bound", apart = true, place = 2 },
  { "right", "bound", apart = true, place = 3 },
  { "top", "bound", apart = true, place = 4 },
})
match.AT_REST = with(WINDOW, { { "max_speed", "size", apart = true } })
match.GOLDEN = { { "only", "table", apart = true }, { "tolerance", "seconds", apart = true } }
match.NO_CONTACT = with(WINDOW, {
  { "min_impulse", "size", of = "begin", field = "impulse", holds = at_least },
  { "max_impulse", "size", of = "begin", field = "impulse", holds = at_most },
  { "solid", "flag" },
  { "notify", "flag" },
  { "pushes", "pushes" },
})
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
---@field windowed boolean Whether either end was given.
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
    known[key[1]], known[key.place or key[1]], names[i] = true, true, key[1]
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

local RANGES = {
  { "from_step", "to_step" },
  { "from_time", "to_time" },
  { "min_impulse", "max_impulse" },
  { "min", "max" },
  { "left", "right" },
  { "bottom", "top" },
}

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
  for _, range in ipairs(RANGES) do
    local low, high = values[range[1]], values[range[2]]
    if low and high and low > high then
      call:refuse("%s %s is above %s %s, so nothing can match", range[1], show(low), range[2], show(high))
    end
  end
  if values.solid ~= nil and values.pushes and values.solid == (values.pushes == "none") then
    call:refuse("solid = %s contradicts pushes = %s, so nothing can match", values.solid, show(values.pushes))
  end
end

--- One end of the window, as a step.
---@param call carom.expect.Call
---@param values table<string, any>
---@param side "from" | "to"
---@return integer?
local function window_end(call, values, side)
  local step, seconds = values[side .. "_step"], values[side .. "_time"]
  if not seconds then return step end
  if step then call:refuse("give %s_step or %s_time, not both", side, side) end
  step = select(side == "from" and 1 or 2, core.steps_around(call.world, seconds))
  if step > call.steps then
    local last = words.moment(call.world, call.steps)
    call:refuse("%s_time is %s, past the last %s: run the world for longer", side, show(seconds), last)
  end
  return step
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
    local name, value = key[1], given[key[1]]
    if key.place and given[key.place] ~= nil then
      if value ~= nil then call:refuse("%s is given twice: by name, and as value %d", name, key.place) end
      value = given[key.place]
    end
    if value ~= nil then
      values[name] = read_value(call, name, key[2], value)
      if event and key.of and key.of ~= event then
        call:refuse("only a %s has %s", key.of, key.field or name)
      end
      if not key.apart then conditions[#conditions + 1] = key end
    end
  end
  check_ranges(call, values)
  local from, to = window_end(call, values, "from"), window_end(call, values, "to")
  local wanted = { windowed = (from or to) ~= nil, values = values, conditions = conditions }
  wanted.from, wanted.to = math.max(from or 1, 1), to or call.steps
  if wanted.from > wanted.to then call:refuse "no step falls in the window, so nothing can match" end
  return setmetatable(wanted, Match)
end

return match
