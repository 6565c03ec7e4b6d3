--- Reads the log as contacts, and tells what it has on a pair that did not do as expected.

local core = require "carom.core"
local why = require "carom.expect.why"
local words = require "carom.expect.words"

local log = {}

---@class carom.expect.Query: carom.EventQuery
---@field a carom.Selector
---@field b carom.Selector
---@field from_step integer
---@field to_step integer

---@class carom.expect.Contact
---@field begin carom.Event
---@field separate? carom.Event
---@field meeting integer The same for contacts of two bodies that did not part in between.

---@param a integer
---@param b integer
---@return integer
local function pair_key(a, b)
  return a < b and a << 32 | b or b << 32 | a
end

--- Every contact between two selectors, in the order they began.
---@param world carom.World
---@param a carom.Selector
---@param b carom.Selector
---@return carom.expect.Contact[]
function log.contacts(world, a, b)
  local contacts, open, open_count, meetings = {}, {}, {}, {}
  for _, record in ipairs(world:events { a = a, b = b }) do
    local shapes, bodies = pair_key(record.a_shape_id, record.b_shape_id), pair_key(record.a_id, record.b_id)
    local count = open_count[bodies] or 0
    if record.event == "begin" then
      if count == 0 then meetings[bodies] = #contacts + 1 end
      open[shapes], open_count[bodies] = { begin = record, meeting = meetings[bodies] }, count + 1
      contacts[#contacts + 1] = open[shapes]
    elseif open[shapes] then
      open[shapes].separate = record
      open[shapes], open_count[bodies] = nil, count - 1
    end
  end
  return contacts
end

--- Whether a contact began or was open in a window. One that ended by a destroy was still open in the step of
--- its `separate`. One that ended by moving apart or by a filter was not.
---@param contact carom.expect.Contact
---@param from integer
---@param to integer
---@return boolean
function log.within(contact, from, to)
  local first, separate = contact.begin.step, contact.separate
  if first > to or not separate then return first <= to end
  return math.max(first, separate.reason == "destroyed" and separate.step or separate.step - 1) >= from
end

--- Such as "bird and crate met at step 31 at (290, 20) with impulse 420, and separated at step 33".
---@param contact carom.expect.Contact
---@return string
function log.tell(contact)
  local begin, separate = contact.begin, contact.separate
  local force = begin.solid and " with impulse " .. words.number(begin.impulse) or " without a push"
  local ending = "are still touching"
  if separate then
    ending = "separated at step " .. separate.step
    if separate.reason ~= "moved" then ending = ending .. " (" .. separate.reason .. ")" end
  end
  local place = words.point(begin.point[1], begin.point[2])
  return ("%s at %s%s, and %s"):format(words.event(begin), place, force, ending)
end

--- The first record past a place in the log that is of the query and meets the match's conditions.
---@param world carom.World
---@param query carom.EventQuery
---@param match carom.expect.Match
---@param after integer
---@return carom.Event?, integer? place
function log.find(world, query, match, after)
  local record, place = core.next_event(world, query, after)
  while record and match:unmet(record) do
    record, place = core.next_event(world, query, place)
  end
  return record, place
end

--- The contacts that a step saw, or saw end, newest first. Only the open ones are held on the way.
---@param world carom.World
---@param selector carom.Selector?
---@param step integer
---@return carom.expect.Contact[]
local function contacts_at(world, selector, step)
  local query, open, found = { a = selector }, {}, {}
  local record, place = core.next_event(world, query, 0)
  while record and (record.step <= step or next(open)) do
    local key = pair_key(record.a_shape_id, record.b_shape_id)
    if record.event == "begin" and record.step <= step then
      open[key] = { begin = record, meeting = place }
    elseif open[key] then
      if record.step >= step then
        found[#found + 1], open[key].separate = open[key], record
      end
      open[key] = nil
    end
    record, place = core.next_event(world, query, place)
  end
  for _, contact in pairs(open) do
    found[#found + 1] = contact
  end
  table.sort(found, function(a, b)
    return a.meeting > b.meeting
  end)
  return found
end

--- Says which contacts a body had in a step, or with no body, the world.
---@param account carom.expect.Account
---@param body? carom.SingleSelector
---@param step integer
---@param name? string In place of the body's.
function log.say_open(account, body, step, name)
  if not core.info(account.world).keep_log then return end
  local contacts = contacts_at(account.world, body, step)
  local whose = body and " of " .. (name or words.selector(body)) or ""
  account:say("contacts%s at step %d:%s", whose, step, contacts[1] and "" or " none")
  for _, line in ipairs(words.some(contacts, log.tell)) do
    account:say("  %s", line)
  end
end

local OF_VERDICT = { solid = true, notify = true, pushes = true }

--- Says what is wrong with each of the records that came close.
---@param account carom.expect.Account
---@param records carom.Event[] At least one. None meets the match's conditions.
---@param match carom.expect.Match
function log.say_faults(account, records, match)
  account:point_at_event(records[1])
  account:say_all(words.some(records, function(record)
    return words.event(record) .. ", but " .. match:fault(record)
  end))
  if records[1].event == "begin" and OF_VERDICT[match:unmet(records[1])[1]] then
    why.met(account, records[1])
  end
end

--- Says why no contact began in a window, and gives the nearest ones outside it.
---@param account carom.expect.Account
---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
---@param from integer
---@param to integer
function log.say_no_begin(account, call, a, b, from, to)
  local before, open, after
  for _, contact in ipairs(log.contacts(call.world, a, b)) do
    if contact.begin.step > to then
      after = after or contact
    elseif log.within(contact, from, to) then
      open = open or contact
    else
      before = contact
    end
  end
  if open then
    account:point_at_event(open.begin)
    account:say("a contact was open already: %s", log.tell(open))
  else
    why.not_met(account, call, a, b, from, to)
  end
  if before then account:say("earlier, %s", log.tell(before)) end
  if after then account:say("later, %s", log.tell(after)) end
end

return log
