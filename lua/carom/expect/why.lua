--- Says, from the history, why two things did or did not make contact.

local core = require "carom.core"
local filters = require "carom.filters.world"
local words = require "carom.expect.words"

local why = {}

--- Two shapes in one step, with their verdict in words.
---@class carom.expect.Case
---@field encounter carom.history.Encounter
---@field names string[] What to call each.
---@field allowed boolean
---@field reasons string[]

---@param selector carom.Selector
---@return boolean
local function names_one_thing(selector)
  return selector ~= "*" and type(selector) ~= "table"
end

---@param span carom.history.Span
---@return string
local function party(span)
  return words.party(span.body_name, span.body, span.name)
end

---@param world carom.World
---@param encounter carom.history.Encounter
---@param name_a string
---@param name_b string
---@return carom.expect.Case
local function case_of(world, encounter, name_a, name_b)
  local a, b = encounter.a.side, encounter.b.side
  local verdict, reasons = filters.explain(world, a, b, encounter.link, name_a, name_b, encounter.step)
  local allowed = verdict.notify or verdict.solid
  return { encounter = encounter, names = { name_a, name_b }, allowed = allowed, reasons = reasons }
end

---@param world carom.World
---@return string
local function rule_set(world)
  return "rule set " .. core.info(world).rules
end

--- What put an end to a shape in this step, if anything did.
---@param span carom.history.Span
---@param step integer
---@return string?
local function fate(span, step)
  return span.to == step and (span.destroyed and "destroyed" or span.then_disabled and "disabled") or nil
end

--- Says which of the two was disabled, if either was.
---@param case carom.expect.Case
---@return string?
local function absence_of(case)
  local side = case.encounter.a.disabled and 1 or case.encounter.b.disabled and 2
  return side and case.names[side] .. " was disabled" or nil
end

--- What stopped a pair that overlapped, though the filters allow it.
---@param world carom.World
---@param case carom.expect.Case
---@return string
local function obstacle(world, case)
  local encounter = case.encounter
  local pass, spans = encounter.pass, { encounter.a, encounter.b }
  if pass and pass.by == "accept" then
    local place = pass.where and " at " .. pass.where or ""
    return ("the accept handler%s returned false at step %d, which let them pass"):format(place, pass.step)
  elseif pass and pass.by == "one_way" then
    local side = encounter.b.one_way and (pass.a == encounter.b.shape or not encounter.a.one_way) and 2 or 1
    local blocks = spans[side].one_way
    local hint = blocks and ": it blocks only what comes from " .. words.point(blocks[1], blocks[2]) or ""
    return ("the one-way side of %s let them pass at step %d%s"):format(case.names[side], pass.step, hint)
  elseif pass then
    return rule_set(world)
      .. " keeps the verdict of a pair's first touch until it parts, and that was nothing"
  end
  for side, span in ipairs(spans) do
    local ending = fate(span, encounter.step)
    if ending and core.history_info(world).continuous then
      return ("%s was %s in that step, before it got that far"):format(case.names[side], ending)
    end
  end
  if not encounter.crossed then return "too slightly to make a contact" end
  if core.history_info(world).continuous then
    return "only grazed between two steps, too slowly to be swept"
  end
  return "were apart again by its end: with continuous = false, fast bodies pass through"
end

---@param account carom.expect.Account
---@param case carom.expect.Case
---@param subject string
---@param exact boolean Whether the overlap is known to be the window's first.
local function say_overlap(account, case, subject, exact)
  local encounter = case.encounter
  local when = encounter.crossed and "during" or exact and "from" or "at"
  local start = ("%s overlapped %s step %d"):format(subject, when, encounter.step)
  local absence = absence_of(case)
  if absence or case.allowed then
    account:say("%s, but %s", start, absence or obstacle(account.world, case))
  else
    account:say("%s, but %s filters the pair:", start, rule_set(account.world))
    account:say_all(case.reasons)
  end
end

---@param account carom.expect.Account
---@param case carom.expect.Case
---@param subject string
---@param wording string Takes the gap and the step.
local function say_closest(account, case, subject, wording)
  local encounter, world = case.encounter, account.world
  local between = subject == "they" and "" or ", between " .. subject
  account:say("%s%s", wording:format(words.number(encounter.gap), encounter.step), between)
  for side, span in ipairs { encounter.a, encounter.b } do
    local ending = fate(span, encounter.step)
    if ending then account:say("%s was %s in that step", case.names[side], ending) end
  end
  local absence = absence_of(case)
  if absence then account:say("%s then", absence) end
  if case.allowed then
    account:say("%s allows the pair", rule_set(world))
  else
    account:say("had they touched, %s would have filtered the pair:", rule_set(world))
    account:say_all(case.reasons)
  end
end

--- The wording of a closest gap. It says "never" only of a window that is the whole run, fully recorded.
---@param exact boolean
---@param from integer
---@param to integer
---@param steps integer
---@return string
local function gap_wording(exact, from, to, steps)
  if not exact then return "their closest recorded gap was %s, at step %d" end
  if from > 1 and from == steps then return "their gap is %s at step %d" end
  local whole = from == 1 and to == steps
  local claim = whole and "they never overlapped" or "they did not overlap in " .. words.steps(from, to)
  return claim .. ": their closest gap was %s, at step %d"
end

--- What the history cannot know of a window.
---@param history carom.history.Info
---@param approach carom.history.Approach
---@param from integer
---@param to integer
---@return string[]
local function doubts(history, approach, from, to)
  local lines = {}
  if history.stride > 1 and not (from == to and (approach.closest or approach.overlaps[1])) then
    local kept = history.stride > history.last and "its last step" or "one step in " .. history.stride
    lines[1] = ("this run is large, so only %s was recorded: the others are unknown"):format(kept)
  end
  if approach.stopped then
    lines[#lines + 1] = ("too many shapes match to search them from step %d on"):format(approach.stopped)
  elseif history.last < to then
    lines[#lines + 1] = words.history_end(history) .. ": later steps are unknown"
  end
  return lines
end

--- Says how near two selectors came in a window in which they had no contact, and what kept them from one.
---@param account carom.expect.Account
---@param call carom.expect.Call
---@param a carom.Selector
---@param b carom.Selector
---@param from integer
---@param to integer
function why.not_met(account, call, a, b, from, to)
  local world = call.world
  local history = core.history_info(world)
  if not history then return account:say "the log was not kept, so there is no more to tell" end
  local absence = call:never_together(a, b, from, to)
  if absence then return account:say("they did not both exist in %s: %s", words.steps(from, to), absence) end

  local approach = core.history_approach(world, a, b, from, to)
  local unknown = doubts(history, approach, from, to)
  local encounters = #approach.overlaps > 0 and approach.overlaps or { approach.closest }
  local plain = #encounters == 1 and names_one_thing(a) and names_one_thing(b)
  for _, encounter in ipairs(encounters) do
    local name_a = plain and words.selector(a) or party(encounter.a)
    local name_b = plain and words.selector(b) or party(encounter.b)
    local subject = plain and "they" or name_a .. " and " .. name_b
    local case = case_of(world, encounter, name_a, name_b)
    if encounter == approach.closest then
      say_closest(account, case, subject, gap_wording(#unknown == 0, from, to, call.steps))
    else
      say_overlap(account, case, subject, #unknown == 0)
    end
    account:point_at(encounter.step, encounter.a.body, encounter.b.body, encounter.a.shape, encounter.b.shape)
  end
  if #encounters + #unknown == 0 then account:say "they are shapes of one body, and those never meet" end
  account:say_all(unknown)
end

--- Says which rule gave a logged contact its verdict.
---@param account carom.expect.Account
---@param begin carom.Event
function why.met(account, begin)
  local encounter = core.history_encounter(account.world, begin.a_shape_id, begin.b_shape_id, begin.step)
  if not encounter then return end
  local name_a, name_b = words.parties(begin)
  local case = case_of(account.world, encounter, name_a, name_b)
  account:say("%s allows %s and %s:", rule_set(account.world), name_a, name_b)
  account:say_all(case.reasons)
end

return why
