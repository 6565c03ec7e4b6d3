--- Timers, and tasks that wait in simulated time. Both run at the end of a step, after its handlers.

local core = require "carom.core"
local timers_of = require "carom.tasks.timer_queue"

local MAX_CALLS_PER_STEP = 1000
local CONTACT_KINDS = '"begin", "separate", "enter", "exit", "accept", "pre_solve" or "post_solve"'

---@class carom.tasks.Job: carom.Task
---@field finished? boolean
---@field entry? carom.TimerQueue.Entry Its next call, or the end of its wait.
---@field handler? carom.Handler What it waits for.
---@field thread? thread
---@field note? string Where it waits, and for what.
---@field number? integer
---@field roster? carom.tasks.Roster
local Job = { __name = "carom.Task" }
Job.__index = Job

---@class carom.tasks.Roster
---@field jobs table<thread, carom.tasks.Job> The world's unfinished tasks.
---@field started integer

---@param world carom.World
---@return carom.tasks.Roster
local function roster_of(world)
  local state = core.state(world)
  state.tasks = state.tasks or { jobs = {}, started = 0 }
  return state.tasks
end

---@param job carom.tasks.Job
local function stop_waiting(job)
  if job.entry then job.entry.action = nil end
  if job.handler then job.handler:remove() end
  job.entry, job.handler, job.note = nil, nil, nil
end

---@param method string
---@param job any
local function check_job(method, job)
  if getmetatable(job) == Job then return end
  core.raise(("expected a timer or a task; call it with a colon, as task:%s()"):format(method))
end

function Job:done()
  check_job("done", self)
  return self.finished == true
end

function Job:remove()
  check_job("remove", self)
  self.finished = true
  stop_waiting(self)
  local status = self.thread and coroutine.status(self.thread)
  -- A task that is running now goes on to its next wait, and is closed there.
  if status ~= "suspended" and status ~= "dead" then return end
  self.roster.jobs[self.thread] = nil
  local closed, problem = coroutine.close(self.thread)
  self.thread = nil
  if not closed then error(problem, 0) end
end

---@param job carom.tasks.Job
local function resume(job, ...)
  stop_waiting(job)
  local thread = job.thread
  -- The script may have ended the task itself, with `coroutine.close`.
  if not thread or coroutine.status(thread) == "dead" then return job:remove() end
  local ok, problem = coroutine.resume(thread, ...)
  if ok and job.note and not job.finished then return end
  if ok and coroutine.status(thread) == "suspended" and not job.finished then
    ok, problem = false, "a task may pause only in world:wait or world:wait_for, not in coroutine.yield"
  end
  if ok then return job:remove() end
  if type(problem) == "string" then problem = debug.traceback(thread, problem) end
  pcall(job.remove, job)
  error(problem, 0)
end

---@param method string
---@param fn any
local function check_function(method, fn)
  if type(fn) ~= "function" then core.raise(("%s: expected a function, got %s"):format(method, type(fn))) end
end

---@param what string
---@param seconds any
local function check_seconds(what, seconds)
  if type(seconds) == "number" and seconds >= 0 and seconds < math.huge then return end
  local given = seconds ~= seconds and "NaN" or type(seconds) == "number" and seconds or type(seconds)
  core.raise(("%s must be a finite number of seconds, 0 or more, got %s"):format(what, given))
end

---@param method string
---@param world carom.World
---@return carom.tasks.Job
local function running_task(method, world)
  local job = roster_of(world).jobs[coroutine.running()]
  if not job or not coroutine.isyieldable() then
    core.raise(
      method .. ": only a task of this world can wait; wrap the code in world:task(function() ... end)"
    )
  end
  return job
end

--- Yields until `resume` ends the wait, and returns what that gives. A script's own resume does not end it.
---@param job carom.tasks.Job
---@return any ...
local function pause(job, ...)
  if job.note then return pause(job, coroutine.yield()) end
  return ...
end

---@param selector any
---@return string
local function show(selector)
  local kind = core.type(selector)
  if kind then return selector:name() or kind .. "#" .. selector:id() end
  if type(selector) ~= "table" then return selector end
  local names = {}
  for i, item in ipairs(selector) do
    names[i] = show(item)
  end
  return table.concat(names, " or ")
end

local tasks = {}

---@param world carom.World
---@param seconds number
---@param fn function
---@return carom.Task
function tasks.after(world, seconds, fn)
  check_seconds("after: the delay", seconds)
  check_function("after", fn)
  local job = setmetatable({}, Job)
  job.entry = timers_of(world):add(world:steps(), seconds, function()
    job:remove()
    fn()
  end)
  return job
end

--- Each call is timed from the start, so rounding to steps never adds up.
---@param world carom.World
---@param seconds number
---@param fn function
---@return carom.Task
function tasks.every(world, seconds, fn)
  check_seconds("every: the period", seconds)
  check_function("every", fn)
  local job, timers, start, calls = setmetatable({}, Job), timers_of(world), world:steps(), 1
  local shortest = 1 / timers.hz / MAX_CALLS_PER_STEP
  if seconds < shortest then
    core.raise(("every: the period must be at least %.3g s, got %s"):format(shortest, seconds))
  end
  local function call()
    calls = calls + 1
    job.entry = timers:add(start, calls * seconds, call, job.entry)
    fn()
  end
  job.entry = timers:add(start, seconds, call)
  return job
end

---@param world carom.World
---@param fn function
---@return carom.Task
function tasks.task(world, fn)
  check_function("task", fn)
  local roster, thread = roster_of(world), coroutine.create(fn)
  roster.started = roster.started + 1
  local job = setmetatable({ thread = thread, roster = roster, number = roster.started }, Job)
  roster.jobs[thread] = job
  resume(job)
  return job
end

---@param world carom.World
---@param seconds number
function tasks.wait(world, seconds)
  check_seconds("wait: the time", seconds)
  local job = running_task("wait", world)
  job.entry = timers_of(world):add(world:steps(), seconds, function()
    resume(job)
  end)
  job.note = ("%s: wait(%.14g)"):format(core.where(), seconds)
  pause(job)
end

---@param world carom.World
---@param kind carom.ContactKind
---@param a? carom.Selector
---@param b? carom.Selector
---@param timeout? number
---@return carom.Body, carom.Body, carom.Contact
function tasks.wait_for(world, kind, a, b, timeout)
  local job = running_task("wait_for", world)
  if type(kind) ~= "string" or not CONTACT_KINDS:find(('"%s"'):format(kind), 1, true) then
    local got = type(kind) == "string" and kind or type(kind)
    core.raise(("wait_for: the kind must be %s, got %s"):format(CONTACT_KINDS, got))
  end
  if timeout ~= nil then check_seconds("wait_for: the timeout", timeout) end
  a, b = a or "*", b or "*"
  local function wake(...)
    resume(job, ...)
  end
  job.handler = core.observe(world, kind, a, b, wake)
  if timeout then job.entry = timers_of(world):add(world:steps(), timeout, wake) end
  local event = ("%s between %s and %s"):format(kind, show(a), show(b))
  job.note = ("%s: wait_for %s"):format(core.where(), event)
  local body_a, body_b, contact = pause(job)
  if not body_a then
    core.check_selector(world, a)
    core.check_selector(world, b)
    core.raise(("wait_for: no %s within %.14g s, by step %d"):format(event, timeout, world:steps()))
  end
  return body_a, body_b, contact
end

--- "file:line: what" for each task that is still waiting, oldest first.
---@param world carom.World
---@return string[]
function tasks.waiting(world)
  local jobs, notes = {}, {}
  for _, job in pairs(roster_of(world).jobs) do
    if job.note then jobs[#jobs + 1] = job end
  end
  table.sort(jobs, function(a, b)
    return a.number < b.number
  end)
  for i, job in ipairs(jobs) do
    notes[i] = job.note
  end
  return notes
end

return tasks
