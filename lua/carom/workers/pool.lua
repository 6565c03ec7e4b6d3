--- Runs jobs side by side, each in a process of its own, and finishes them in the order given.
local channel = require "carom.workers.channel"
local exit = require "carom.terminal.exit"
local output = require "carom.workers.output"
local process = require "carom.process"

local pool = {}

--- Reading at every message would wake the parent twice a test, on a core that a worker needs.
local TICK_MILLISECONDS = 20

---@class carom.workers.Job
---@field work fun(self, send: fun(message: table)) Runs in the worker. The other methods run in the parent.
---@field hear fun(self, message: table)
---@field overhear fun(self, printed: string)
---@field ended fun(self, ending: integer|string, silent: boolean): boolean Returns true to be run again.
---@field saves? boolean Whether its worker has something to send when a signal stops it.
---@field patience number The seconds of silence after which its worker is killed.

---@class carom.workers.Worker
---@field index integer Its job's place in the list.
---@field job carom.workers.Job
---@field pid integer
---@field pipe integer
---@field feed fun(bytes: string)
---@field heard number When its last message came.
---@field silent? boolean

---@param job carom.workers.Job
---@param pipe integer
local function work(job, pipe)
  process.exit(exit.guard(function()
    job:work(function(message)
      process.write(pipe, channel.encode(message))
    end)
    return exit.OK
  end))
end

---@param job carom.workers.Job
---@param index integer
---@return carom.workers.Worker
local function start(job, index)
  local pid, pipe = process.fork()
  if not pid then exit.fail(exit.FAILED, ("cannot start a worker: %s; try a smaller -j"):format(pipe)) end
  ---@cast pipe integer
  if pid == 0 then work(job, pipe) end
  local worker = { index = index, job = job, pid = pid, pipe = pipe, heard = process.clock() }
  worker.feed = channel.decoder(function(message)
    worker.heard = process.clock()
    job:hear(message)
  end, function(printed)
    job:overhear(printed)
  end)
  return worker
end

--- Takes in what a worker has sent. If it has ended, returns how.
---@param worker carom.workers.Worker
---@return integer|string|nil
local function attend(worker)
  local ending = process.reap(worker.pid)
  if ending then worker.pid = 0 end
  worker.feed(process.read(worker.pipe))
  if ending then
    process.close(worker.pipe)
  elseif process.clock() - worker.heard > worker.job.patience then
    worker.silent = true
    process.kill(worker.pid)
  end
  return ending
end

---@param workers carom.workers.Worker[]
local function kill_all(workers)
  for _, worker in ipairs(workers) do
    if worker.pid ~= 0 then
      process.kill(worker.pid)
      while not process.reap(worker.pid) do
        process.pause(1)
      end
    end
  end
end

--- Asks the workers that have something to save to end, and waits until they have.
---@param workers carom.workers.Worker[]
local function let_save(workers)
  for _, worker in ipairs(workers) do
    if worker.job.saves then
      worker.heard, worker.job.patience = process.clock(), output.GRACE_SECONDS
      process.terminate(worker.pid)
    end
  end
  for _, worker in ipairs(workers) do
    while worker.job.saves and not attend(worker) do
      process.pause(TICK_MILLISECONDS)
    end
  end
end

--- Drops the workers that have ended, and starts again the jobs that ask for it.
---@param workers carom.workers.Worker[]
---@param done table<integer, boolean>
local function attend_all(workers, done)
  for i = #workers, 1, -1 do
    local worker = workers[i]
    local ending = attend(worker)
    if ending and worker.job:ended(ending, worker.silent or false) then
      workers[i] = start(worker.job, worker.index)
    elseif ending then
      done[table.remove(workers, i).index] = true
    end
  end
end

--- Ctrl-C is held back, and acted on only between calls of `finish`. So a file written there is always whole.
---@generic J: carom.workers.Job
---@param jobs J[] Each is taken out of the list when it is finished.
---@param width integer The most to run at once.
---@param finish fun(job: J)
---@param tick fun(finished: integer) Called many times a second.
---@param interrupted? fun(unfinished: J[]) Called after Ctrl-C, before this process ends.
function pool.run(jobs, width, finish, tick, interrupted)
  local workers, done, count, started, finished = {}, {}, #jobs, 0, 0
  -- A collection in a worker copies every page that it shares with us, so put the next one far off.
  collectgarbage()
  process.hold_signals(true)
  local _ <close> = setmetatable({}, {
    __close = function()
      kill_all(workers)
      process.hold_signals(false)
    end,
  })
  while finished < count do
    while #workers < width and started < count do
      started = started + 1
      workers[#workers + 1] = start(jobs[started], started)
    end
    if done[finished + 1] then
      finished = finished + 1
      finish(jobs[finished])
      jobs[finished], done[finished] = nil, nil
    end
    tick(finished)
    local signal = process.pause((done[finished + 1] or finished == count) and 0 or TICK_MILLISECONDS)
    if signal then
      let_save(workers)
      kill_all(workers)
      if interrupted then interrupted(table.move(jobs, finished + 1, started, 1, {})) end
      process.die(signal)
    end
    attend_all(workers, done)
  end
end

return pool
