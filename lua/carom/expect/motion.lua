--- The expectations on where bodies go: `inside` and `at_rest`.

local core = require "carom.core"
local log = require "carom.expect.log"
local match = require "carom.expect.match"
local new_account = require "carom.expect.account"
local series = require "carom.series"
local words = require "carom.expect.words"

local methods = {}

---@param call carom.expect.Call
---@return string
local function history_fault(call)
  local history = core.history_info(call.world)
  if not history then return "the log was not kept, so there is no history" end
  if history.last < call.steps then return words.history_end(history) end
  return ("the history keeps only one step in %d of a run this large"):format(history.stride)
end

---@param call carom.expect.Call
---@param selector carom.Selector
---@param step integer
---@param name? string The body in question, if one is known.
local function ask_for_watch(call, selector, step, name)
  local argument = type(selector) == "string" and words.exact(selector) or "..."
  local wording = "cannot tell where %s was in step %d: %s\n  call world:watch(%s) before running"
  call:refuse(wording, name or words.selector(selector), step, history_fault(call), argument)
end

--- With no history, all the bodies that a term ever selected, each watched since the window began or it did.
---@param call carom.expect.Call
---@param term carom.SingleSelector
---@param from integer
---@return carom.Body[]
local function watched_bodies(call, term, from)
  local watches, _, any_destroyed = series.of(call.world), core.series_info(call.world)
  local search = watches.search_of[term]
  if search and search.from <= from then return search.found end
  if type(term) == "string" and any_destroyed then ask_for_watch(call, term, from) end
  local bodies = type(term) == "string" and call.world:bodies(term)
    or {
      series.body_of(term --[[@as carom.Body]]),
    }
  for _, body in ipairs(bodies) do
    local first = watches.bodies[body] and core.series_steps(call.world, watches.bodies[body].track)
    if not first or first > from then ask_for_watch(call, term, from, words.selector(body)) end
  end
  return bodies
end

--- Runs the core's check, and refuses what the run has no evidence for.
---@param call carom.expect.Call
---@param selector carom.Selector
---@param wanted carom.expect.Match
---@param ... number? The rule.
---@return carom.series.Motion
local function check(call, selector, wanted, ...)
  local history, bodies = core.history_info(call.world), selector
  if not history or history.last < wanted.to then
    bodies = {}
    for _, term in ipairs(type(selector) == "table" and selector or { selector }) do
      local found = watched_bodies(call, term, wanted.from)
      table.move(found, 1, #found, #bodies + 1, bodies)
    end
  end
  local result = core.check_motion(call.world, bodies, wanted.from, wanted.to, ...)
  local unknown = not result.first and result.unknown
  if unknown then ask_for_watch(call, selector, unknown.step, words.party(unknown.name, unknown.body)) end
  if not result.any then
    local window = words.steps(wanted.from, wanted.to)
    call:refuse("%s had no shape in %s, so there is nothing to check", words.selector(selector), window)
  end
  return result
end

--- A fault's body as messages name it, and what its series' names start with if it is watched.
---@param world carom.World
---@param fault carom.series.Fault
---@return string name
---@return string? prefix
local function identify(world, fault)
  for body, watched in pairs(series.of(world).bodies) do
    if body:id() == fault.body then return words.selector(watched.prefix), watched.prefix end
  end
  return words.party(fault.name, fault.body)
end

--- Fails with the first fault, the worst, and the contacts at the first.
---@param call carom.expect.Call
---@param result carom.series.Motion
---@param claim string
---@param describe fun(fault: carom.series.Fault): string
---@param chart carom.expect.Chart With a `column`, from which its series is found.
local function fail(call, result, claim, describe, chart)
  local first, worst = assert(result.first), assert(result.worst)
  local account, name, prefix = new_account(call.world), identify(call.world, first)
  local function tell(fault, who)
    return ("at %s %s %s"):format(words.moment(call.world, fault.step), who, describe(fault))
  end
  chart.body, chart.series = first.body, prefix and prefix .. "." .. chart.column
  account:point_at(first.step, first.body)
  account.chart = chart
  account:say("the worst: %s", tell(worst, (identify(call.world, worst))))
  log.say_open(account, "body#" .. first.body, first.step, name)
  account:fail("%s; %s", claim, tell(first, name))
end

---@param call carom.expect.Call
---@param selector carom.Selector
---@param box carom.Area
function methods.inside(call, selector, box)
  call:need_selector(selector, "the body")
  call:up_to_last_finished_step()
  local wanted = match.read(call, box, match.INSIDE)
  local given, sides = wanted.values, {}
  for _, side in ipairs { "left", "bottom", "right", "top" } do
    sides[#sides + 1] = given[side] and side .. " = " .. words.exact(given[side])
  end
  if not sides[1] then call:refuse "give at least one side, as in { left, bottom, right, top }" end
  local left, bottom = given.left or -math.huge, given.bottom or -math.huge
  local right, top = given.right or math.huge, given.top or math.huge
  local result = check(call, selector, wanted, left, bottom, right, top)
  if not result.first then return end

  local function side_of(fault)
    if fault.excess == left - fault.x then return "left" end
    if fault.excess == fault.x - right then return "right" end
    return fault.y < bottom and "bottom" or "top"
  end
  local function describe(fault)
    local place = words.point(fault.x, fault.y)
    return ("was at %s, %.4g past the %s"):format(place, fault.excess, side_of(fault))
  end
  local across = side_of(result.first) == "left" or side_of(result.first) == "right"
  local chart = across and { column = "x", min = given.left, max = given.right }
    or { column = "y", min = given.bottom, max = given.top }
  local claim = ("%s to stay inside { %s } in %s"):format(
    words.selector(selector),
    table.concat(sides, ", "),
    words.steps(wanted.from, wanted.to)
  )
  fail(call, result, claim, describe, chart)
end

---@param fault carom.series.Fault
---@return string
local function describe_speed(fault)
  local speed = words.outside(fault.speed, nil, fault.limit)
  local motion = fault.turning and "was turning, with its rim at speed " or "was moving at speed "
  return ("%s%s, above max_speed %s"):format(motion, speed, words.number(fault.limit))
end

---@param call carom.expect.Call
---@param selector carom.Selector
---@param options carom.Rest
function methods.at_rest(call, selector, options)
  call:need_selector(selector, "the body")
  call:up_to_last_finished_step()
  local wanted = match.read(call, options, match.AT_REST)
  if not wanted.windowed then call:refuse "say when, as in { from_time = 3 }" end
  local result = check(call, selector, wanted, wanted.values.max_speed)
  local name = words.selector(selector)
  if result.first then
    local claim = ("%s to be at rest in %s"):format(name, words.steps(wanted.from, wanted.to))
    local chart = result.first.turning and { column = "spin" }
      or { column = "speed", max = result.first.limit }
    fail(call, result, claim, describe_speed, chart)
  elseif result.first_empty then
    call:refuse("%s did not exist in step %d, so it was not at rest there", name, result.first_empty)
  end
end

return methods
