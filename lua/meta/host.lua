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

---@param file file*
---@return boolean
function host.is_terminal(file) end

return host
