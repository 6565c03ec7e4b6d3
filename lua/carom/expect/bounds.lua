--- The expectations on a series: `always` and `eventually`.

local core = require "carom.core"
local log = require "carom.expect.log"
local match = require "carom.expect.match"
local new_account = require "carom.expect.account"
local series = require "carom.series"
local words = require "carom.expect.words"

local methods = {}

--- One call of `always` or `eventually`.
---@class carom.expect.Bounded
---@field world carom.World
---@field series carom.series.Series
---@field min? number
---@field max? number
---@field from integer
---@field to integer
---@field survey carom.series.Survey

---@param call carom.expect.Call
---@param name any
---@param bounds any
---@return carom.expect.Bounded
local function survey(call, name, bounds)
  local found = series.find(call.world, name, call.name)
  call:up_to_last_finished_step()
  local wanted = match.read(call, bounds, match.BOUNDS)
  local min, max, from, to = wanted.values.min, wanted.values.max, wanted.from, wanted.to
  if not (min or max) then call:refuse "give min, max or both, as in { min = 0 }" end
  local check = { world = call.world, series = found, min = min, max = max, from = from, to = to }
  check.survey = core.series_survey(call.world, found.track, found.column, from, to, min, max)
  return check
end

---@param check carom.expect.Bounded
---@param step integer
---@return number
local function value_at(check, step)
  return core.series_values(check.world, check.series.track, check.series.column, step, step)[step]
end

--- Such as "ball.y to be at least 0".
---@param check carom.expect.Bounded
---@return string
local function claim(check)
  local min, max = words.exact(check.min), words.exact(check.max)
  local bounds = not check.max and "at least " .. min
    or not check.min and "at most " .. max
    or ("from %s to %s"):format(min, max)
  return ("%s to be %s"):format(words.selector(check.series.name), bounds)
end

--- Such as "-3.2 at step 48 (0.8 s)".
---@param check carom.expect.Bounded
---@param step integer
---@return string
local function reading(check, step)
  local value = words.outside(value_at(check, step), check.min, check.max)
  return ("%s at %s"):format(value, words.moment(check.world, step))
end

--- Why a step of the window has no value.
---@param check carom.expect.Bounded
---@return string
local function lack(check)
  local name, step = words.selector(check.series.name), check.survey.first_missing
  local first, last = core.series_steps(check.world, check.series.track)
  if not first then return name .. " has no values: call world:watch before running" end
  local cause = step < first and "it was watched too late; give from_step = " .. first
    or step > last and "its body was destroyed; give to_step = " .. last
    or "its function failed"
  return ("%s has no value for step %d: %s"):format(name, step, cause)
end

--- Starts the explanation of a failure, pointing a replay at a step.
---@param check carom.expect.Bounded
---@param step integer
---@return carom.expect.Account
local function account_at(check, step)
  local account, body = new_account(check.world), check.series.body
  account:point_at(step, body and body:id())
  account.chart = { series = check.series.name, min = check.min, max = check.max }
  return account
end

---@param call carom.expect.Call
---@param name string
---@param bounds carom.Bounds
function methods.always(call, name, bounds)
  local check = survey(call, name, bounds)
  local found, step = check.survey, check.survey.first_outside
  if not step then return found.first_missing and call:refuse("%s", lack(check)) or nil end
  local account = account_at(check, step)
  account:say("the worst was %s", reading(check, found.furthest))
  account:say("it was out of bounds in %d of %d steps", found.outside, check.to - check.from + 1)
  log.say_open(account, check.series.body, step)
  account:fail("%s in %s; it was %s", claim(check), words.steps(check.from, check.to), reading(check, step))
end

--- Whether the values of two steps, neither within the bounds, lie on opposite sides of them.
---@param check carom.expect.Bounded
---@param step integer
---@param other integer
---@return boolean
local function is_jump(check, step, other)
  local value = check.min and other >= check.from and other <= check.to and value_at(check, other)
  return value and (value < check.min) ~= (value_at(check, step) < check.min) or false
end

---@param call carom.expect.Call
---@param name string
---@param bounds carom.Bounds
---@return integer? step
function methods.eventually(call, name, bounds)
  local check = survey(call, name, bounds)
  local found, step = check.survey, check.survey.nearest
  if found.first_inside then return found.first_inside end
  if not step then return call:refuse("%s", lack(check)) end
  local account = account_at(check, step)
  account:say("the nearest was %s", reading(check, step))
  if is_jump(check, step, step - 1) or is_jump(check, step, step + 1) then
    account:say "it crossed the whole range between two steps"
  end
  if found.first_missing then account:say("%s", lack(check)) end
  log.say_open(account, check.series.body, step)
  account:fail("%s at some time in %s; it never was", claim(check), words.steps(check.from, check.to))
end

return methods
