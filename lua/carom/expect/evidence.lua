--- Refuses what an expectation could not judge: wrong arguments, and questions that the run does not answer.

local core = require "carom.core"
local words = require "carom.expect.words"

--- One call of an expectation.
---@class carom.expect.Call
---@field world carom.World
---@field name string What its refusals start with.
---@field steps integer The world's.
local Call = {}
Call.__index = Call

---@param wording string As for `string.format`.
function Call:refuse(wording, ...)
  core.raise(self.name .. ": " .. wording:format(...))
end

--- The same call, for one entry of its list.
---@param index integer
---@return carom.expect.Call
function Call:entry(index)
  local name = ("%s: entry %d"):format(self.name, index)
  return setmetatable({ world = self.world, steps = self.steps, name = name }, Call)
end

--- For a check of motion, made from a handler or a task: the step under way is not recorded yet.
function Call:up_to_last_finished_step()
  self.steps = core.series_info(self.world)
  if self.steps == 0 then self:refuse "the world has not finished a step" end
end

function Call:need_log()
  if not core.info(self.world).keep_log then
    self:refuse "the log was not kept (keep_log = false, or --no-keep-log), so there is nothing to check"
  end
end

---@param selector any
---@param place string Such as "the first selector".
function Call:need_selector(selector, place)
  local kind = core.type(selector) or type(selector)
  if kind ~= "string" and kind ~= "body" and kind ~= "shape" and kind ~= "table" then
    self:refuse("%s must be a name, a body, a shape or a list of them, got %s", place, words.exact(selector))
  end
  if kind == "table" and selector[1] == nil then self:refuse("%s is an empty list", place) end
  core.check_selector(self.world, selector)
end

---@param a any
---@param b any
function Call:need_selectors(a, b)
  self:need_selector(a, "the first selector")
  self:need_selector(b, "the second selector")
end

--- Wants a table with the keys 1, 2, ... and no others, and returns its length.
---@param list any
---@param form string An example.
---@return integer
function Call:need_list(list, form)
  if type(list) ~= "table" then self:refuse("expected a list such as %s, got %s", form, words.exact(list)) end
  local count = 0
  for _ in next, list do
    count = count + 1
    if list[count] == nil then self:refuse("expected a list such as %s, with no gaps or named keys", form) end
  end
  return count
end

--- Says when a selector had shapes.
---@param selector carom.Selector
---@param life? carom.history.Life
---@return string
local function life_of(selector, life)
  local name = words.selector(selector)
  return life and name .. " existed in " .. words.steps(life.from, life.to)
    or name .. " had no shape in any step"
end

--- Why no step of a window saw both, or nil if one did or it is not known.
---@param a carom.Selector
---@param b carom.Selector
---@param from integer
---@param to integer
---@return string?
function Call:never_together(a, b, from, to)
  local history = core.history_info(self.world)
  if not history or history.last < to then return nil end
  local together, life_a, life_b = core.history_together(self.world, a, b, from, to)
  if together then return nil end
  local first, second = life_of(a, life_a), life_of(b, life_b)
  if life_a and first == second and life_a.from <= to and life_a.to >= from then
    return ("no step had two bodies that match %s"):format(words.selector(a))
  end
  return first == second and first or first .. ", and " .. second
end

--- Refuses two things that the history shows never to have existed at the same time.
---@param a carom.Selector
---@param b carom.Selector
function Call:refuse_strangers(a, b)
  local reason = self:never_together(a, b, 1, self.steps)
  if reason then
    self:refuse("%s never existed at the same time, so they could not meet\n  %s", words.pair(a, b), reason)
  end
end

--- Whether there are two different shapes now, one for each selector.
---@param world carom.World
---@param a carom.Selector
---@param b carom.Selector
---@return boolean
local function both_live(world, a, b)
  local first, second = core.shapes(world, a), core.shapes(world, b)
  return #first > 0 and #second > 0 and (first[1] ~= second[1] or #first + #second > 2)
end

--- For an expectation that is about to pass because nothing happened: wants proof that something could have.
---@param a carom.Selector
---@param b carom.Selector
function Call:need_together(a, b)
  local history = core.history_info(self.world)
  if history and core.history_together(self.world, a, b, 1, self.steps) then return end
  self:refuse_strangers(a, b)
  if both_live(self.world, a, b) then return end
  local cause = history and words.history_end(history) or "the log was not kept"
  self:refuse("cannot tell whether %s ever existed at the same time: %s", words.pair(a, b), cause)
end

--- Starts a call. Every expectation needs an open world that has stepped.
---@param world carom.World
---@param method string
---@return carom.expect.Call
return function(world, method)
  local info = core.info(world)
  local call = setmetatable({ world = world, name = "expect:" .. method, steps = info.steps }, Call)
  if info.closed then call:refuse "the world is closed: check it before closing it" end
  if info.steps == 0 then call:refuse "the world has not stepped: call world:run or world:step first" end
  return call
end
