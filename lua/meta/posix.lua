---@meta carom.posix

--- System calls for `carom play`. Only the executable has this module.
local posix = {}

--- Two connected descriptors that never block.
---@return integer? one
---@return integer|string other Or the reason for the failure.
function posix.socket_pair() end

--- Sends as much as a socket has room for; nothing if its other end is closed.
---@param socket integer
---@param bytes string
---@return integer count
function posix.send(socket, bytes) end

--- Sleeps until one of the descriptors can be read, or the time is up.
---@param seconds number
---@param ... integer
function posix.wait(seconds, ...) end

--- A string that changes whenever a file is written or replaced. It is empty if there is no such file.
---@param path string
---@return string
function posix.stamp(path) end

--- Makes an empty file, unless anything has that name, a dangling link included.
---@param path string
---@return boolean?
---@return string? problem
function posix.create(path) end

return posix
