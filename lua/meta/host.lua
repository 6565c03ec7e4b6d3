---@meta carom.host

--- What only the executable can do. Limits, signals and the random stream belong to the process.
---@class carom.Host
---@field version string
local host = {}

--- Restarts `math.random`.
---@param seed integer
function host.reseed(seed) end

--- Sets the limits of this process from now on; nil lifts one. A forked process inherits no time limit.
---
--- No script can catch a limit. It ends the process at once with status 3, after flushing its files and
--- writing one line such as "game.lua:7: time limit of 2 s reached (--timeout)".
---@param seconds? number Wall-clock time.
---@param megabytes? number All that Lua, carom and Chipmunk hold.
function host.limit(seconds, megabytes) end

--- Names a function that saves what there is when a limit or a signal stops the process; nil for none.
--- It gets the message, and 20 seconds. A process that is stuck in one C call, or far past its memory limit,
--- ends without it.
---@param save? fun(message: string)
function host.on_stop(save) end

---@param file file*
---@return boolean
function host.is_terminal(file) end

return host
