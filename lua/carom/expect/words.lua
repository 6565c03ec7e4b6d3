--- The phrases that failures are made of. Names come out safe for a terminal.

local core = require "carom.core"
local text = require "carom.util.text"

local words = {}

local LONGEST_LIST = 6

--- Up to four digits, but never fewer than the whole part has. What is only rounding noise is 0.
---@param value number
---@return string
function words.number(value)
  if math.abs(value) < 1e-12 then return "0" end
  return (math.abs(value) >= 1e3 and "%.0f" or "%.4g"):format(value)
end

--- A value that a script gave, or that it is compared with: short, but never equal to another in print.
---@param value any
---@return string
function words.exact(value)
  if type(value) == "string" then return '"' .. text.safe(value) .. '"' end
  if type(value) == "number" then
    return core.number_text(value) or value ~= value and "NaN" or tostring(value)
  end
  if type(value) == "boolean" or value == nil then return tostring(value) end
  return "a " .. (core.type(value) or type(value))
end

---@param x number
---@param y number
---@param format? fun(value: number): string
---@return string
function words.point(x, y, format)
  format = format or words.number
  return ("(%s, %s)"):format(format(x), format(y))
end

---@param from integer
---@param to integer
---@return string
function words.steps(from, to)
  return from == to and ("step %d"):format(from) or ("steps %d-%d"):format(from, to)
end

--- Such as "step 48 (0.8 s)".
---@param world carom.World
---@param step integer
---@return string
function words.moment(world, step)
  return ("step %d (%s s)"):format(step, words.number(step / core.info(world).hz))
end

--- A value that is out of bounds, with enough digits to look it.
---@param value number
---@param min? number
---@param max? number
---@return string
function words.outside(value, min, max)
  local rounded = tonumber(words.number(value))
  return (min and rounded < min or max and rounded > max) and words.number(value) or words.exact(value)
end

--- Why the history ends before the world's last step.
---@param history carom.history.Info
---@return string
function words.history_end(history)
  local cause = history.full and "ran out of room after step %d" or "ends with the last finished step, %d"
  return "the history " .. cause:format(history.last)
end

--- The first few items, and how many more there are.
---@generic T
---@param items T[]
---@param phrase fun(item: T): string
---@return string[]
function words.some(items, phrase)
  local shown = #items > LONGEST_LIST and LONGEST_LIST - 1 or #items
  local phrases = {}
  for i = 1, shown do
    phrases[i] = phrase(items[i])
  end
  if shown < #items then phrases[#phrases + 1] = ("and %d more"):format(#items - shown) end
  return phrases
end

--- A body, with its shape where that has a name.
---@param body_name? string
---@param body_id integer
---@param shape_name? string
---@return string
function words.party(body_name, body_id, shape_name)
  local body = body_name or ("body#" .. body_id)
  return text.safe(shape_name and shape_name ~= body and body .. "/" .. shape_name or body)
end

---@param selector any
---@return string
function words.selector(selector)
  if type(selector) == "string" then return selector == "*" and "anything" or text.safe(selector) end
  local kind = core.type(selector)
  if kind then return text.safe(selector:name() or kind .. "#" .. selector:id()) end
  if #selector == 1 then return words.selector(selector[1]) end
  return "{" .. table.concat(words.some(selector, words.selector), ", ") .. "}"
end

---@param a carom.Selector
---@param b carom.Selector
---@return string
function words.pair(a, b)
  return words.selector(a) .. " and " .. words.selector(b)
end

--- The two sides of a record.
---@param record carom.Event
---@return string a
---@return string b
function words.parties(record)
  return words.party(record.a, record.a_id, record.a_shape),
    words.party(record.b, record.b_id, record.b_shape)
end

--- Such as "bird and crate met at step 31".
---@param record carom.Event
---@return string
function words.event(record)
  local a, b = words.parties(record)
  local what = record.event == "begin" and "met" or "separated"
  local reason = record.reason and record.reason ~= "moved" and " (" .. record.reason .. ")" or ""
  return ("%s and %s %s at step %d%s"):format(a, b, what, record.step, reason)
end

return words
