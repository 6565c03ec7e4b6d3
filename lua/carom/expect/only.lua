--- The expectation `only`.

local core = require "carom.core"
local new_account = require "carom.expect.account"
local read_pairs = require "carom.expect.pair_list"
local text = require "carom.util.text"
local why = require "carom.expect.why"
local words = require "carom.expect.words"

--- The pairs that met but are not listed, by their names, in the order they first met.
---@param world carom.World
---@param is_listed fun(record: carom.Event): boolean
---@return { begin: carom.Event, count: integer }[]
local function strays(world, is_listed)
  local found, by_name, query = {}, {}, { event = "begin" }
  local record, place = core.next_event(world, query, 0)
  while record do
    if not is_listed(record) then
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
  local found = strays(call.world, read_pairs(call, list))
  if #found == 0 then return end

  local account = new_account(call.world)
  account:point_at_event(found[1].begin)
  account:say_all(words.some(found, function(stray)
    return words.event(stray.begin)
      .. (stray.count > 1 and (" (%d contacts in all)"):format(stray.count) or "")
  end))
  why.met(account, found[1].begin)
  -- The script's own table may have a metatable that gives another length.
  list = table.move(list, 1, rawlen(list), 1, {})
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
