-- The API fuzzer: random legal and illegal calls, in and out of every kind of handler, under every rule set.
--
--   carom run --quiet tests/fuzz/api.lua CALLS [SEED [trace | coverage]]
--
-- A round is 500 calls on one world. One round in four is played again with an eager collector, and the two
-- plays must agree. Another is played again with calls from finalizers, whose timing no play can repeat. Only
-- first plays count towards CALLS. A failure names the seed that brings it back. With `coverage`, it also
-- fails if a function or key in lua/meta was never used.
local play = require "api.round"

local CALLS_PER_ROUND = 500

local rounds = math.ceil(assert(tonumber(arg[1]), "give the number of calls") / CALLS_PER_ROUND)
local first_seed, trace = math.tointeger(tonumber(arg[2] or 1)), arg[3] == "trace"
local coverage = arg[3] == "coverage" and require "api.coverage"() or nil

local scratch = os.tmpname()
local _ <close> = setmetatable({}, {
  __close = function()
    os.remove(scratch)
  end,
})

local function round(seed, plan)
  plan.seed, plan.calls, plan.scratch = seed, CALLS_PER_ROUND, scratch
  return play(plan)
end

local function check(seed)
  collectgarbage("incremental", 400)
  local lazy = round(seed, { trace = trace, coverage = coverage })
  if seed % 4 > 1 then return lazy end
  collectgarbage("generational", 1, 10)
  if seed % 4 == 0 then
    round(seed, { finalizers = true, trace = trace })
    return lazy
  end
  local eager = round(seed, { eager = true })
  for i = 1, math.max(#lazy.transcript, #eager.transcript) do
    local one, other = lazy.transcript[i], eager.transcript[i]
    if one ~= other then error(("two plays differ at call %d:\n  %s\n  %s"):format(i, one, other)) end
  end
  return lazy
end

local calls, refused, events = 0, 0, 0
for seed = first_seed, first_seed + rounds - 1 do
  local ok, played = xpcall(check, debug.traceback, seed)
  if not ok then error(("seed %d: %s"):format(seed, played), 0) end
  calls, refused, events = calls + CALLS_PER_ROUND, refused + played.refused, events + played.events
end
local missed = coverage and coverage:missed() or {}
if missed[1] then error("never used: " .. table.concat(missed, ", "), 0) end
print(("%d calls, %d refused, %d events"):format(calls, refused, events))
