--- Inside a worker: runs one file, and tells the parent as each test or block is entered and left.
local engine = require "carom.workers.engine"
local exit = require "carom.terminal.exit"
local filters = require "carom.filters.world"
local golden = require "carom.golden"
local host = require "carom.host"
local identity = require "carom.golden.identity"
local params = require "carom.params"
local process = require "carom.process"
local script = require "carom.script"
local session = require "carom.util.session"
local worlds = require "carom.workers.worlds"

---@class carom.workers.Outcome What is known of a test or block when it ends.
---@field status "passed"|"failed"|"pending"
---@field seconds number
---@field problems? string[]
---@field excerpt? carom.workers.Excerpt Of the first problem.
---@field loose_ends? string[]
---@field disproved? table<string, true> See `LooseEnds`.
---@field goldens? table<string, string|false> See `golden.asked`.
---@field recordings? carom.workers.Recording[]
---@field elsewhere? boolean Whether it holds tests that belong to other shards.
---@field log? string For `carom diff`, as is the next.
---@field met? carom.diff.Meeting[]

local MOST_REPLAYED = 16

---@type carom.workers.FileJob, carom.runner.Plan, fun(message: table)
local job, plan, send

--- What is running now, outermost first: the file, its `describe` blocks, and the test.
---@type { outcome: carom.workers.Outcome, key: string, started: number }[]
local scopes = {}

---@type carom.diff.Probe?
local probe

---@class carom.workers.WorkerObserver: carom.workers.Observer
local observer = {}

---@type table<string, true>
local told = {}

--- Tells the parent which mods and filter files have reached a world. It cannot wait: the test may never end.
local function tell_reached()
  for path in pairs(filters.reached) do
    if not told[path] then send { reached = path } end
    told[path] = true
  end
end

local function restart_clock()
  host.limit(plan.timeout, plan.max_memory)
end

function observer.begin()
  host.reseed(plan.seed)
end

---@param id carom.golden.Identity
---@return boolean
local function in_shard(id)
  return (job.index + id.slot) % plan.shards == plan.shard % plan.shards
end

function observer.enter(kind, id, line)
  if job.done[id.position] then return false end
  if kind == "test" and not in_shard(id) then
    scopes[1].outcome.elsewhere = true
    return false
  end
  if probe and scopes[1] then probe.collect(scopes[#scopes].outcome) end
  send { kind = kind, name = id.name, label = id.label, key = id.key, position = id.position, line = line }
  scopes[#scopes + 1] =
    { outcome = { status = "passed", seconds = 0 }, key = id.key, started = process.clock() }
  worlds.enter()
  observer.begin()
  restart_clock()
  return true
end

function observer.fail(message)
  local outcome = scopes[#scopes].outcome
  if not outcome.problems then
    outcome.status, outcome.problems, outcome.excerpt = "failed", {}, worlds.excerpt(message)
  end
  table.insert(outcome.problems, message)
end

function observer.pend()
  local outcome = scopes[#scopes].outcome
  if not outcome.problems then outcome.status = "pending" end
end

---@return integer status
local function leave()
  host.limit(nil, plan.max_memory)
  local scope = table.remove(scopes)
  local outcome = scope.outcome
  outcome.seconds = process.clock() - scope.started
  if probe then probe.collect(outcome) end
  if job.replay_failures and outcome.problems or job.replay and job.replay[scope.key] then
    outcome.recordings = worlds.recordings()
  end
  outcome.loose_ends, outcome.disproved = worlds.leave()
  if next(golden.asked) then
    outcome.goldens, golden.asked = golden.asked, {}
  end
  tell_reached()
  send(outcome)
  if scopes[1] then restart_clock() end
  return exit.OK
end

--- busted would catch an error here, and the parent would then take the next outcome for this one.
function observer.leave()
  if exit.guard(leave) ~= exit.OK then process.exit(exit.FAILED) end
end

--- A script may end itself. A spec that does would skip its other tests without a word.
---@param status? boolean|integer
local function intercept_exit(status)
  local call, failed = script.exit_call(status)
  if job.script then
    if failed then observer.fail(call) end
    observer.leave()
  else
    send { exit = call }
  end
  process.exit(0)
end

--- A limit or a signal is ending this process. The parent gets the replay of what was running.
local function send_recordings()
  host.limit(nil, 2 * plan.max_memory)
  if scopes[1] then send { recordings = worlds.recordings() } end
end

---@return string? problem
local function run_file()
  local chunk, problem = script.load(job.path)
  if not chunk then return problem end
  if job.script then return not plan.selection.list and script.call(chunk, job.path, {}) or nil end
  script.search(job.path, true)
  engine.run(job.path, chunk, plan, observer)
end

local function follow_worlds()
  probe = job.probe and require "carom.workers.diff_probe" or nil
  local replays = job.replay_failures or job.replay ~= nil
  worlds.start {
    most = replays and MOST_REPLAYED or probe and math.maxinteger or 1,
    replays = replays,
    parting = probe and probe.look,
    opened = function(world, number)
      tell_reached()
      local changes = probe and probe.open(world, number)
      if changes then send { changes = changes } end
    end,
    favourite = function()
      return job.replay and scopes[1] and job.replay[scopes[#scopes].key]
    end,
  }
end

---@param file carom.workers.FileJob
---@param post fun(message: table)
return function(file, post)
  job, plan, send = file, file.plan, post
  session.deliver_warning = function(message)
    send { warning = message }
  end
  if job.unmodded then session.mods = {} end
  session.perturbation = job.perturbation or session.perturbation
  if job.replay_failures or job.replay then host.on_stop(send_recordings) end
  rawset(os, "exit", intercept_exit)
  function params.on_ask(param)
    send { param = param }
  end
  follow_worlds()
  local passed_over = job.script and not in_shard(identity.file)
  observer.enter(job.script and not passed_over and "test" or "block", identity.file)
  if passed_over then
    scopes[1].outcome.elsewhere = true
  else
    local _, problem = xpcall(run_file, script.describe)
    if problem then observer.fail(problem) end
  end
  observer.leave()
end
