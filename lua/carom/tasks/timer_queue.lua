--- What a world has to do at the end of later steps, kept in a heap behind the world's one alarm.

local core = require "carom.core"

--- Later than any world can run.
local NEVER = 1 << 31

---@class carom.TimerQueue.Entry
---@field step integer
---@field rank integer Orders the entries of one step.
---@field action? function Clear it to cancel the entry.

---@class carom.TimerQueue
---@field world carom.World
---@field hz number
---@field heap carom.TimerQueue.Entry[]
---@field added integer
---@field alarm integer The step for which the alarm is set.
local TimerQueue = {}
TimerQueue.__index = TimerQueue

---@param a carom.TimerQueue.Entry
---@param b carom.TimerQueue.Entry
---@return boolean
local function before(a, b)
  return a.step < b.step or a.step == b.step and a.rank < b.rank
end

---@param heap carom.TimerQueue.Entry[]
---@param entry carom.TimerQueue.Entry
local function push(heap, entry)
  local at = #heap + 1
  while at > 1 and before(entry, heap[at // 2]) do
    heap[at], at = heap[at // 2], at // 2
  end
  heap[at] = entry
end

---@param heap carom.TimerQueue.Entry[]
---@return carom.TimerQueue.Entry
local function pop(heap)
  local first, last, at = heap[1], table.remove(heap), 1
  while heap[2 * at] do
    local child = 2 * at
    if heap[child + 1] and before(heap[child + 1], heap[child]) then child = child + 1 end
    if not before(heap[child], last) then break end
    heap[at], at = heap[child], child
  end
  if heap[1] then heap[at] = last end
  return first
end

---@param step integer
function TimerQueue:set_alarm(step)
  self.alarm = step
  if step == NEVER then return end
  core.alarm(self.world, step, function()
    self:run_due()
  end)
end

function TimerQueue:run_due()
  local heap, now = self.heap, self.world:steps()
  -- If an action raises, the next step runs the rest.
  self:set_alarm(now + 1)
  while heap[1] and heap[1].step <= now do
    local action = pop(heap).action
    if action then action() end
  end
  self:set_alarm(heap[1] and heap[1].step or NEVER)
end

--- Adds an action for that many seconds after the step `start`: the nearest step, but at least the next.
---@param start integer
---@param seconds number
---@param action function
---@param earlier? carom.TimerQueue.Entry An entry whose rank the new one takes over.
---@return carom.TimerQueue.Entry
function TimerQueue:add(start, seconds, action, earlier)
  self.added = self.added + 1
  local step = math.floor(math.min(start + math.max(seconds * self.hz + 0.5, 1), NEVER))
  local entry = { step = step, rank = earlier and earlier.rank or self.added, action = action }
  push(self.heap, entry)
  if step < self.alarm then self:set_alarm(step) end
  return entry
end

---@param world carom.World
---@return carom.TimerQueue
return function(world)
  local state = core.state(world)
  state.timer_queue = state.timer_queue
    or setmetatable(
      { world = world, hz = core.info(world).hz, heap = {}, added = 0, alarm = NEVER },
      TimerQueue
    )
  return state.timer_queue
end
