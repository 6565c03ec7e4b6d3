--- The expectations about now: `touching`, `apart` and `near`. They need no log.

local core = require "carom.core"
local log = require "carom.expect.log"
local new_account = require "carom.expect.account"
local read_value = require "carom.expect.value"
local why = require "carom.expect.why"
local words = require "carom.expect.words"

local methods = {}

---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
---@return carom.expect.Contact[]
local function known_contacts(call, a, b)
  return core.info(call.world).keep_log and log.contacts(call.world, a, b) or {}
end

---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
function methods.touching(call, a, b)
  call:need_selectors(a, b)
  if call.world:touching(a, b) then return end
  call:refuse_strangers(a, b)
  local account, last = new_account(call.world), nil
  for _, contact in ipairs(known_contacts(call, a, b)) do
    if contact.separate and (not last or contact.separate.step >= last.separate.step) then last = contact end
  end
  if last then
    account:point_at_event(last.separate)
    account:say("their last contact: %s", log.tell(last))
  end
  if not last or last.separate.reason ~= "destroyed" then
    why.not_met(account, call, a, b, last and call.steps or 1, call.steps)
  end
  account:fail("%s to be touching at step %d; they are not", words.pair(a, b), call.steps)
end

---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
function methods.apart(call, a, b)
  call:need_selectors(a, b)
  if not call.world:touching(a, b) then return call:need_together(a, b) end
  local account, open = new_account(call.world), {}
  for _, contact in ipairs(known_contacts(call, a, b)) do
    if not contact.separate then open[#open + 1] = contact end
  end
  if open[1] then
    local begin = open[1].begin
    account:point_at(call.steps, begin.a_id, begin.b_id, begin.a_shape_id, begin.b_shape_id)
    account:say_all(words.some(open, log.tell))
    why.met(account, open[1].begin)
  end
  account:fail("%s to be apart at step %d; they are touching", words.pair(a, b), call.steps)
end

--- Says where a body is heading, and what may be in its way.
---@param account carom.expect.Account
---@param body carom.Body
local function say_state(account, body)
  local vx, vy = body:velocity()
  local names, seen = {}, {}
  for _, contact in ipairs(body:contacts()) do
    if not seen[contact.body] then names[#names + 1] = contact.body end
    seen[contact.body] = true
  end
  local touching = #names > 0 and table.concat(words.some(names, words.selector), ", ") or "nothing"
  account:say("its velocity is %s, and it touches %s", words.point(vx, vy), touching)
end

--- A format that shows a length as fine as this, and no more.
---@param length number
---@return fun(value: number): string
local function as_fine_as(length)
  local format = ("%%.%df"):format(math.min(math.max(2 - math.floor(math.log(length, 10)), 0), 20))
  return function(value)
    return words.exact(tonumber(format:format(value)) + 0.0)
  end
end

---@param call carom.expect.Call
---@param selector carom.Selector
---@param point carom.Vector
---@param tolerance number
function methods.near(call, selector, point, tolerance)
  call:need_selector(selector, "the body")
  local x, y = table.unpack(read_value(call, "the point", "vector", point))
  read_value(call, "the tolerance", "number", read_value(call, "the tolerance", "size", tolerance))
  local name, bodies = words.selector(selector), call.world:bodies(selector)
  if #bodies > 1 then call:refuse("%s matches %d bodies, but must match one", name, #bodies) end

  local account, body = new_account(call.world), bodies[1]
  local outcome = "it is no longer in the world"
  if body then
    local at_x, at_y = body:position()
    local distance = math.sqrt((at_x - x) * (at_x - x) + (at_y - y) * (at_y - y))
    if distance <= tolerance then return end
    local show = as_fine_as(math.min(distance - tolerance, tolerance > 0 and tolerance or distance))
    outcome = ("it is at %s, %s away"):format(words.point(at_x, at_y, show), show(distance))
    say_state(account, body)
  end
  local target = words.point(x, y, words.exact)
  account:fail("%s within %s of %s at step %d; %s", name, words.exact(tolerance), target, call.steps, outcome)
end

return methods
