--- Events as lines of text: in golden files, and in reports.
local text = require "carom.util.text"

local events = {}

local BEFORE, AFTER = 5, 5

--- A name as one word, in quotes unless it is plain.
---@param name string
---@return string
local function word(name)
  if name:find "^[A-Za-z0-9_#.-]+$" then return name end
  return '"' .. text.safe((name:gsub('["\\]', "\\%0"))) .. '"'
end

--- One side of an event, as in `ball` or `"old crate"/lid`.
---@param body string
---@param shape? string
---@return string
function events.party(body, shape)
  return shape and word(body) .. "/" .. word(shape) or word(body)
end

--- An event in the words of a golden file, with its sides as they were logged.
---@param event carom.Event
---@return string
function events.line(event)
  return ("%-5d %-8s %s %s notify=%s pushes=%s%s"):format(
    event.step,
    event.event,
    events.party(event.a, event.a_shape),
    events.party(event.b, event.b_shape),
    event.notify and "yes" or "no",
    event.pushes,
    event.reason and " reason=" .. event.reason or ""
  )
end

--- The last few events before a step and the first few from it on, without reading all of a long log.
---@param world carom.World
---@param step integer
---@return carom.Event[]
function events.around(world, step)
  local last, reach = world:steps(), 8
  while true do
    local from, to = math.max(step - reach, 1), math.min(step + reach, last)
    local found, split = world:events { from_step = math.min(from, to), to_step = to }, 1
    while found[split] and found[split].step < step do
      split = split + 1
    end
    if (from == 1 or split > BEFORE) and (to == last or found[split + AFTER - 1]) then
      return table.move(found, math.max(split - BEFORE, 1), math.min(split + AFTER - 1, #found), 1, {})
    end
    reach = reach * 4
  end
end

return events
