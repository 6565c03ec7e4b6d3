---@meta carom.process

--- Worker processes. Only the executable has this module.
local process = {}

--- Starts a copy of this process, with no input, and with stdout and stderr going into a pipe.
---@return integer? pid The worker's in the parent, 0 in the worker, nil on failure.
---@return integer|string pipe This side's end of the pipe, or the reason for the failure.
function process.fork() end

--- In a worker: starts a copy of it that writes to the same pipe, and waits for that to end.
---@return integer|string|nil ending Nil in the copy. Otherwise as for `reap`.
function process.fork_and_wait() end

--- Writes all the bytes, after anything still buffered for stdout. Exits if nobody is listening.
---@param pipe integer
---@param bytes string
function process.write(pipe, bytes) end

--- Returns what has arrived, up to about a megabyte, without waiting.
---@param pipe integer
---@return string
function process.read(pipe) end

---@param pipe integer
function process.close(pipe) end

--- If the worker has ended, kills whatever it left running and tells how it ended. Does not wait.
---@param pid integer
---@return integer|string|nil ending Its exit status, or the description of the signal that ended it.
function process.reap(pid) end

--- Kills a worker and all that it has started. It must still be reaped.
---@param pid integer
function process.kill(pid) end

--- Asks a worker to end, in a way that lets it save what it has.
---@param pid integer
function process.terminate(pid) end

--- Keeps Ctrl-C and its like waiting, or lets them through again.
---@param hold boolean
function process.hold_signals(hold) end

--- While signals are held: sleeps until a worker ends, a signal comes or the time is up.
---@param milliseconds integer Under 1000.
---@return integer? signal The signal, if it asks this process to end.
function process.pause(milliseconds) end

--- Ends this process by the signal that `pause` returned.
---@param signal integer
function process.die(signal) end

--- Flushes files and ends this process, running no finalizer.
---@param status integer
function process.exit(status) end

---@return number seconds Of a clock that never goes back.
function process.clock() end

---@return integer count How many cores this process may use.
function process.cores() end

return process
