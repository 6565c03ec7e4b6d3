--- The expectations about order: `sequence` and `before`.

local core = require "carom.core"
local log = require "carom.expect.log"
local match = require "carom.expect.match"
local new_account = require "carom.expect.account"
local read_value = require "carom.expect.value"
local words = require "carom.expect.words"

local methods = {}

local FORM = '{ { "begin", a, b }, { "separate", a, b } }'
local ENTRIES_SHOWN = 4

---@class carom.expect.Entry
---@field query carom.expect.Query
---@field wanted carom.expect.Match
---@field found? carom.Event

---@param call carom.expect.Call
---@param given any
---@return carom.expect.Entry
local function read_entry(call, given)
  if type(given) ~= "table" then
    call:refuse("got %s, but each event is a table of its own, as in %s", words.exact(given), FORM)
  end
  local event = read_value(call, "the event", "event", given[1])
  call:need_selectors(given[2], given[3])
  local wanted = match.read(call, given, match.SEQUENCE, event)
  local query = { event = event, a = given[2], b = given[3], from_step = wanted.from, to_step = wanted.to }
  return { query = query, wanted = wanted }
end

--- Such as "separate of bird and crate with reason = "destroyed"".
---@param entry carom.expect.Entry
---@return string
local function describe(entry)
  local query, wanted = entry.query, entry.wanted
  local window = wanted.windowed and " in " .. words.steps(wanted.from, wanted.to) or ""
  return ("%s of %s%s%s"):format(query.event, words.pair(query.a, query.b), wanted:wording(), window)
end

--- Says that the pair's contacts have not ended, or that there were none to end.
---@param account carom.expect.Account
---@param call carom.expect.Call
---@param entry carom.expect.Entry
local function say_no_separate(account, call, entry)
  local a, b = entry.query.a, entry.query.b
  local contacts = log.contacts(call.world, a, b)
  if #contacts == 0 then
    account:say "they made no contact that could end"
    return log.say_no_begin(account, call, a, b, 1, call.steps)
  end
  account:say("their last contact: %s", log.tell(contacts[#contacts]))
end

--- Says what the log has in place of an entry.
---@param account carom.expect.Account
---@param call carom.expect.Call
---@param entry carom.expect.Entry
---@param after integer The place of the entry before it in the log, or 0.
---@param since integer That entry's step, or 1.
local function say_missing(account, call, entry, after, since)
  local query, others = entry.query, {}
  local early = log.find(call.world, query, entry.wanted, 0)
  if early then
    account:point_at_event(early)
    account:say("it came too soon: %s, and not again after the entry before it", words.event(early))
  end
  local record, place = core.next_event(call.world, query, after)
  while record do
    others[#others + 1] = record
    record, place = core.next_event(call.world, query, place)
  end
  local from = math.max(since, query.from_step)
  if #others > 0 then
    log.say_faults(account, others, entry.wanted)
  elseif from > query.to_step then
    account:say "its steps were over before the entry before it came"
  elseif not early and query.event == "begin" then
    log.say_no_begin(account, call, query.a, query.b, from, query.to_step)
  elseif not early then
    say_no_separate(account, call, entry)
  end
end

---@param call carom.expect.Call
---@param entries carom.expect.Entry[]
---@param missing integer
---@param after integer
local function fail(call, entries, missing, after)
  local entry, account = entries[missing], new_account(call.world)
  call:refuse_strangers(entry.query.a, entry.query.b)
  local since = 1
  for i = math.max(1, missing - ENTRIES_SHOWN), missing - 1 do
    since = entries[i].found.step
    account:say("%d. %s: at step %d", i, describe(entries[i]), since)
  end
  account:say("%d. %s: not found", missing, describe(entry))
  say_missing(account, call, entry, after, since)
  local expected = #entries == 1 and "1 event" or #entries .. " events in order"
  account:fail("a sequence of %s; entry %d is missing", expected, missing)
end

--- Taking the earliest match for each entry finds an order if there is one.
---@param call carom.expect.Call
---@param list any
function methods.sequence(call, list)
  call:need_log()
  local entries = {}
  for i = 1, call:need_list(list, FORM) do
    entries[i] = read_entry(call:entry(i), list[i])
  end
  if #entries == 0 then call:refuse "the sequence is empty, so it checks nothing" end
  local after = 0
  for i, entry in ipairs(entries) do
    local record, place = log.find(call.world, entry.query, entry.wanted, after)
    if not place then return fail(call, entries, i, after) end
    entry.found, after = record, place
  end
end

--- Both must come: an order between an event and nothing proves nothing.
---@param call carom.expect.Call
---@param x any
---@param y any
function methods.before(call, x, y)
  call:need_log()
  local entries, places = { read_entry(call:entry(1), x), read_entry(call:entry(2), y) }, {}
  for i, entry in ipairs(entries) do
    entry.found, places[i] = log.find(call.world, entry.query, entry.wanted, 0)
  end
  if places[1] and places[2] and places[1] < places[2] then return end

  local account, outcome = new_account(call.world), "they came the other way round"
  if places[2] then account:point_at_event(entries[2].found) end
  for i, entry in ipairs(entries) do
    if entry.found then
      account:say("%d. %s", i, words.event(entry.found))
    else
      call:refuse_strangers(entry.query.a, entry.query.b)
      account:say("%d. %s: not found", i, describe(entry))
      say_missing(account, call, entry, 0, 1)
      outcome = places[3 - i] and ("the %s never came"):format(i == 1 and "first" or "second")
        or "neither came"
    end
  end
  if places[1] and places[1] == places[2] then outcome = "one event is the first of both" end
  account:fail("%s before %s; %s", describe(entries[1]), describe(entries[2]), outcome)
end

return methods
