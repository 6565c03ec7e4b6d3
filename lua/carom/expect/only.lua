--- The expectation `only`. Its pairs are indexed, so that each record costs the same however many there are.

local core = require "carom.core"
local new_account = require "carom.expect.account"
local text = require "carom.util.text"
local why = require "carom.expect.why"
local words = require "carom.expect.words"

local FORM = "{ { a, b }, { a, c } }"

--- For each term, the numbers of the pairs that have it on one side, as a list and as a set. A term is a
--- name, a body's id, or minus a shape's id.
---@alias carom.expect.Index table<string | integer, { list: integer[], set: table<integer, true> }>

---@param index carom.expect.Index
---@param selector any
---@param number integer
local function file(index, selector, number)
  for _, item in ipairs(type(selector) == "table" and selector or { selector }) do
    local term = type(item) == "string" and item or core.type(item) == "body" and item:id() or -item:id()
    local entry = index[term] or { list = {}, set = {} }
    index[term], entry.list[#entry.list + 1], entry.set[number] = entry, number, true
  end
end

--- The entries that one side of a record has in an index.
---@param index carom.expect.Index
---@param ... string | integer | nil Its terms.
---@return table[]
local function entries_of(index, ...)
  local found = { index["*"] }
  for i = 1, select("#", ...) do
    found[#found + 1] = index[(select(i, ...))]
  end
  return found
end

---@param first carom.expect.Index
---@param second carom.expect.Index
---@param record carom.Event
---@return boolean
local function listed(first, second, record)
  local of_a = entries_of(first, record.a, record.a_shape, record.a_layer, record.a_id, -record.a_shape_id)
  local of_b = entries_of(second, record.b, record.b_shape, record.b_layer, record.b_id, -record.b_shape_id)
  for _, x in ipairs(of_a) do
    for _, y in ipairs(of_b) do
      local shorter, longer = x, y
      if #x.list > #y.list then
        shorter, longer = y, x
      end
      for _, number in ipairs(shorter.list) do
        if longer.set[number] then return true end
      end
    end
  end
  return false
end

--- The pairs that met but are not listed, by their names, in the order they first met.
---@param world carom.World
---@param first carom.expect.Index
---@param second carom.expect.Index
---@return { begin: carom.Event, count: integer }[]
local function strays(world, first, second)
  local found, by_name, query = {}, {}, { event = "begin" }
  local record, place = core.next_event(world, query, 0)
  while record do
    if not listed(first, second, record) and not listed(second, first, record) then
      local a, b = words.parties(record)
      local name = a < b and a .. "\n" .. b or b .. "\n" .. a
      local stray = by_name[name] or { begin = record, count = 0 }
      if stray.count == 0 then found[#found + 1] = stray end
      by_name[name], stray.count = stray, stray.count + 1
    end
    record, place = core.next_event(world, query, place)
  end
  return found
end

---@param call carom.expect.Call
---@param list any
return function(call, list)
  call:need_log()
  local first, second = {}, {}
  for i = 1, call:need_list(list, FORM) do
    local entry, pair = call:entry(i), list[i]
    if type(pair) ~= "table" or pair[3] ~= nil then
      entry:refuse("each pair is two selectors, as in %s", FORM)
    end
    entry:need_selectors(pair[1], pair[2])
    entry:need_list(pair, "{ a, b }")
    file(first, pair[1], i)
    file(second, pair[2], i)
  end
  local found = strays(call.world, first, second)
  if #found == 0 then return end

  local account = new_account(call.world)
  account:point_at_event(found[1].begin)
  account:say_all(words.some(found, function(stray)
    return words.event(stray.begin)
      .. (stray.count > 1 and (" (%d contacts in all)"):format(stray.count) or "")
  end))
  why.met(account, found[1].begin)
  if #list == 0 then account:fail("no contact at all; %s met", text.count(#found, "pair")) end
  local allowed = words.some(list, function(pair)
    return words.pair(pair[1], pair[2])
  end)
  account:fail(
    "contacts only between %s; %s met",
    table.concat(allowed, ", "),
    text.count(#found, "other pair")
  )
end
