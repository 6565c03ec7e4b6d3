---@meta carom.http

--- An HTTP server on 127.0.0.1. Only the executable has this module.
local http = {}

---@class carom.http.Request Its body is at most 64 kB: a longer one is refused before Lua hears of it.
---@field id integer
---@field method string
---@field path string Decoded, and without its query.
---@field peer string The client's address and port, as /proc/net/tcp spells them.
---@field host? string
---@field origin? string
---@field body string

---@class carom.http.Server It lasts as long as the process, and must stay reachable.
local Server = {}

---@param port integer 0 picks a free one.
---@return carom.http.Server?
---@return integer|string port The one that it has, or the reason for the failure.
function http.listen(port) end

--- Reads and writes what it can without waiting.
---@return carom.http.Request[] requests Those that have arrived whole. Each waits until it is answered.
function Server:exchange() end

--- When to call `exchange` again.
---@return integer descriptor Once this can be read,
---@return number seconds or after this long.
function Server:wakeup() end

--- The answer goes out in the calls of `exchange` that follow.
---@param id integer
---@param status integer
---@param headers table<string, string?>
---@param body string
function Server:answer(id, status, headers, body) end

return http
