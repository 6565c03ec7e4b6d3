--- Inside a worker of `carom diff`: gathers each test's log, and the changed pairs that came together in it.
local core = require "carom.core"
local filters = require "carom.filters.world"
local verdicts = require "carom.filters.verdicts"

---@class carom.diff.Change A layer pair whose verdict the mods changed.
---@field key string Equal for the same change to setups of the same name, or of none.
---@field setup? string The setup's name.
---@field a string
---@field b string
---@field before string
---@field after string

---@class carom.diff.Meeting
---@field key string The change's.
---@field world integer
---@field step integer The first in which the pair came together.

---@class carom.diff.Probe
local probe = {}

--- Logs are streamed here, so that they outlive their worlds.
local spool, spooled = assert(io.tmpfile()), 0

--- The worlds that have changed pairs, and how many steps each had made when last looked at.
---@type table<carom.World, { changes: carom.diff.Change[], number: integer, steps: integer }>
local watches = setmetatable({}, { __mode = "k" })

--- The same worlds. A weak key lingers while its finalizer waits to run; a weak value does not.
---@type table<table, carom.World>
local watched = setmetatable({}, { __mode = "v" })

---@type carom.diff.Meeting[] Since the last `collect`.
local meetings = {}

---@type table<carom.filters.Setup, { changes: carom.diff.Change[], pairs: string[][] }>
local of_setup = setmetatable({}, { __mode = "k" })

---@param setup carom.filters.Setup
---@return { changes: carom.diff.Change[], pairs: string[][] }
local function changes_of(setup)
  local found = { changes = {}, pairs = {} }
  for i, pair in ipairs(verdicts.changes(setup)) do
    local a, b, before, after = pair.a, pair.b, pair.before.words, pair.after.words
    local key = ("%q %q %q %s: %s"):format(setup.name, a, b, before, after)
    found.changes[i] = { key = key, setup = setup.name, a = a, b = b, before = before, after = after }
    found.pairs[i] = { a, b }
  end
  return found
end

---@param world carom.World
---@param number integer
---@return carom.diff.Change[]? changes Given for the first world of each setup that has had a mod applied.
function probe.open(world, number)
  core.stream(world, spool, "jsonl", number)
  local setup = filters.setup_of(world)
  if not (setup and setup.base) then return nil end
  local known = of_setup[setup]
  local found = known or changes_of(setup)
  of_setup[setup] = found
  if found.pairs[1] then
    core.history_watch(world, found.pairs)
    local watch = { changes = found.changes, number = number, steps = 0 }
    watches[world], watched[watch] = watch, world
  end
  return not known and found.changes or nil
end

--- Notes what has met in a world. One that serves several tests counts for each that stepped it.
---@param world carom.World
function probe.look(world)
  local watch = watches[world]
  if not watch or world:closed() or world:steps() == watch.steps then return end
  watch.steps = world:steps()
  for index, step in pairs(core.history_met(world)) do
    meetings[#meetings + 1] = { key = watch.changes[index].key, world = watch.number, step = step }
  end
end

--- Adds to an outcome what has happened since the last call.
---@param outcome carom.workers.Outcome
function probe.collect(outcome)
  for _, world in pairs(watched) do
    probe.look(world)
  end
  outcome.met = outcome.met or {}
  table.move(meetings, 1, #meetings, #outcome.met + 1, outcome.met)
  meetings = {}

  spool:flush()
  spool:seek("set", spooled)
  local lines = spool:read "a"
  spooled = spooled + #lines
  -- A world's header line is no event.
  outcome.log = (outcome.log or "") .. lines:gsub('{"carom":[^\n]*\n', "")
end

return probe
