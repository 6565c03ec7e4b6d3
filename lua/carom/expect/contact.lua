--- The expectations `contact` and `no_contact`.

local log = require "carom.expect.log"
local match = require "carom.expect.match"
local new_account = require "carom.expect.account"
local text = require "carom.util.text"
local why = require "carom.expect.why"
local words = require "carom.expect.words"

local methods = {}

---@param a carom.Selector
---@param b carom.Selector
---@param wanted carom.expect.Match
---@return string
local function subject(a, b, wanted)
  return ("between %s%s in %s"):format(
    words.pair(a, b),
    wanted:wording(),
    words.steps(wanted.from, wanted.to)
  )
end

---@param count integer
---@return string
local function there_were(count)
  return count == 0 and "there was none" or count == 1 and "there was one" or "there were " .. count
end

--- The first wanted contact of each meeting. A meeting is a time for which two bodies touch without a break.
---@param contacts carom.expect.Contact[]
---@param wanted carom.expect.Match
---@param open_counts boolean Whether one that began before the window will do.
---@return carom.expect.Contact[]
local function meetings(contacts, wanted, open_counts)
  local found, seen = {}, {}
  for _, contact in ipairs(contacts) do
    local in_time = (open_counts or contact.begin.step >= wanted.from)
      and log.within(contact, wanted.from, wanted.to)
    if in_time and not seen[contact.meeting] and not wanted:unmet(contact.begin) then
      found[#found + 1], seen[contact.meeting] = contact, true
    end
  end
  return found
end

--- Fails where no begin matches.
---@param call carom.expect.Call
---@param query carom.expect.Query
---@param wanted carom.expect.Match
local function fail_for_none(call, query, wanted)
  local a, b, count = query.a, query.b, wanted.values.count
  call:refuse_strangers(a, b)
  local account, others = new_account(call.world), call.world:events(query)
  if #others > 0 then
    log.say_faults(account, others, wanted)
  else
    log.say_no_begin(account, call, a, b, wanted.from, wanted.to)
  end
  local expected = count and text.count(count, "contact") or "a contact"
  account:fail("%s %s; there was none", expected, subject(a, b, wanted))
end

---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
---@param options? carom.ContactMatch
---@return carom.Event?
function methods.contact(call, a, b, options)
  call:need_log()
  call:need_selectors(a, b)
  local wanted = match.read(call, options, match.CONTACT)
  local count = wanted.values.count
  local query = { event = "begin", a = a, b = b, from_step = wanted.from, to_step = wanted.to }
  local first = log.find(call.world, query, wanted, 0)
  if not first and count == 0 then return call:need_together(a, b) end
  if not first then fail_for_none(call, query, wanted) end
  if not count then return first end

  local found = meetings(log.contacts(call.world, a, b), wanted, false)
  if #found == count then return first end
  local account = new_account(call.world)
  account:point_at_event(found[math.min(count + 1, #found)].begin)
  account:say_all(words.some(found, log.tell))
  account:fail("%s %s; %s", text.count(count, "contact"), subject(a, b, wanted), there_were(#found))
end

---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
---@param options? carom.ContactMatch
function methods.no_contact(call, a, b, options)
  call:need_log()
  call:need_selectors(a, b)
  local wanted = match.read(call, options, match.NO_CONTACT)
  local contacts = log.contacts(call.world, a, b)
  if #contacts == 0 then return call:need_together(a, b) end
  local found = meetings(contacts, wanted, true)
  if #found == 0 then return end

  local account, first = new_account(call.world), found[1].begin
  account:point_at(
    math.max(first.step, wanted.from),
    first.a_id,
    first.b_id,
    first.a_shape_id,
    first.b_shape_id
  )
  account:say_all(words.some(found, log.tell))
  why.met(account, first)
  account:fail("no contact %s; %s", subject(a, b, wanted), there_were(#found))
end

return methods
