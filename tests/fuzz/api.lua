-- The API fuzzer: random legal and illegal calls, in and out of every kind of handler, under every rule set.
--
--   carom run --quiet tests/fuzz/api.lua CALLS [SEED [trace]]
--
-- A round is 500 calls on one world. One round in four is played again with an eager collector, and the two
-- plays must agree. Another is played again with calls from finalizers, whose timing no play can repeat. Only
-- first plays count towards CALLS. A failure names the seed that brings it back.
local play = require "round"

local CALLS_PER_ROUND = 500

local rounds = math.ceil(assert(tonumber(arg[1]), "give the number of calls") / CALLS_PER_ROUND)
local first_seed, trace = math.tointeger(tonumber(arg[2] or 1)), arg[3] == "trace"

local function check(seed)
  collectgarbage("incremental", 400)
  local lazy = play { seed = seed, calls = CALLS_PER_ROUND, trace = trace }
  if seed % 4 > 1 then return lazy end
  collectgarbage("generational", 1, 10)
  if seed % 4 == 0 then
    play { seed = seed, calls = CALLS_PER_ROUND, finalizers = true, trace = trace }
    return lazy
  end
  local eager = play { seed = seed, calls = CALLS_PER_ROUND, eager = true }
  for i = 1, math.max(#lazy.transcript, #eager.transcript) do
    local one, other = lazy.transcript[i], eager.transcript[i]
    if one ~= other then error(("two plays differ at call %d:\n  %s\n  %s"):format(i, one, other)) end
  end
  return lazy
end

local calls, refused, events = 0, 0, 0
for seed = first_seed, first_seed + rounds - 1 do
  local ok, round = xpcall(check, debug.traceback, seed)
  if not ok then error(("seed %d: %s"):format(seed, round), 0) end
  calls, refused, events = calls + CALLS_PER_ROUND, refused + round.refused, events + round.events
end
print(("%d calls, %d refused, %d events"):format(calls, refused, events))
