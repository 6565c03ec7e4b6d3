--- The server of `carom play`: lets in only the holder of its address, and runs the loop that drives a game.
local Viewers = require "carom.play.viewers"
local commands = require "carom.play.commands"
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local http = require "carom.http"
local posix = require "carom.posix"
local process = require "carom.process"

local TOKEN_BYTES = 16
-- The states of sockets in /proc/net/tcp.
local ESTABLISHED, LISTENING = "01", "0A"

---@class carom.play.Server
---@field address string The page's, which holds the token.
---@field invitation string An address that others may see. It leads to the page, but only for this user.
---@field private port integer
---@field private invitation_path string
---@field private http carom.http.Server
---@field private root string The page's path.
---@field private hosts table<string?, true>
---@field private page string
---@field private game carom.play.Game
---@field private viewers carom.play.Viewers
local Server = {}
Server.__index = Server

---@return string
local function random_token()
  local source <close> = exit.need(files.open("/dev/urandom", "rb"))
  return ("%02x"):rep(TOKEN_BYTES):format(source:read(TOKEN_BYTES):byte(1, -1))
end

--- Whether a path starts with the root. The time that it takes does not tell how much of it matched.
---@param path string
---@param root string
---@return boolean
local function is_under(path, root)
  local difference = 0
  for i = 1, #root do
    difference = difference | (root:byte(i) ~ (path:byte(i) or 0))
  end
  return difference == 0
end

--- Whether a client runs as the user who listens on the port, or as root, who can read the token anyway.
---@param peer string
---@param port integer
---@return boolean
local function is_own_user(peer, port)
  local sockets = files.read "/proc/net/tcp" or ""
  local function user_of(socket)
    return sockets:match(" " .. socket .. " %S+ %S+ %S+ +(%d+) ")
  end
  local here = ("%08X:%04X"):format(string.unpack("=I4", "\127\0\0\1"), port)
  local client = user_of(("%s %s %s"):format(peer, here, ESTABLISHED))
  return client ~= nil and (client == "0" or client == user_of(("%s 0+:0+ %s"):format(here, LISTENING)))
end

--- Starts to listen, or ends the command.
---@param wanted_port integer 0 for any.
---@param page string
---@return carom.play.Server
function Server.listen(wanted_port, page)
  local server, port = http.listen(wanted_port)
  exit.need(server, "cannot start the server: " .. port)
  local self = { http = server, port = port, page = page, hosts = {} }
  self.root, self.invitation_path = "/" .. random_token() .. "/", "/" .. random_token() .. "/open"
  local origin = "http://127.0.0.1:" .. port
  self.address, self.invitation = origin .. self.root, origin .. self.invitation_path
  for _, name in ipairs { "127.0.0.1", "localhost" } do
    self.hosts[port == 80 and name or name .. ":" .. port] = true
  end
  return setmetatable(self, Server)
end

---@private
---@param request carom.http.Request
---@param status integer
---@param body string
---@param kind? string
function Server:reply(request, status, body, kind)
  self.http:answer(request.id, status, {
    ["Content-Type"] = (kind or "text/plain") .. "; charset=utf-8",
    ["Location"] = status == 303 and self.root or nil,
    ["Cache-Control"] = "no-store",
    ["Content-Security-Policy"] = "frame-ancestors 'none'",
    ["Cross-Origin-Resource-Policy"] = "same-origin",
    ["Referrer-Policy"] = "same-origin",
    ["X-Content-Type-Options"] = "nosniff",
  }, body)
end

--- Checking `Host` keeps out a site whose own name leads to this machine, and checking `Origin` any other.
---@private
---@param request carom.http.Request
---@param root string
---@return boolean
function Server:admits(request, root)
  return self.hosts[request.host] == true
    and (request.origin == nil or request.origin == "http://" .. request.host)
    and is_under(request.path, root)
end

---@param body string
---@return table?
local function decode(body)
  local finished, value = pcall(require("dkjson").decode, body, 1, nil, nil, nil)
  return finished and type(value) == "table" and value or nil
end

--- A cursor holds only whole numbers and short strings, by name. It goes to the script's process and back.
---@param value table
---@return boolean
local function is_cursor(value)
  for key, item in pairs(value) do
    if
      type(key) ~= "string"
      or not (math.type(item) == "integer" or key == "output" and type(item) == "string")
    then
      return false
    end
  end
  return true
end

---@private
---@param request carom.http.Request
function Server:handle(request)
  if self:admits(request, self.invitation_path) and is_own_user(request.peer, self.port) then
    return self:reply(request, 303, "")
  end
  if not self:admits(request, self.root) then
    return self:reply(request, 403, "Use the address that carom play printed.\n")
  end
  local route = request.method .. " " .. request.path:sub(#self.root + 1)
  if route == "GET " then return self:reply(request, 200, self.page, "text/html") end
  if route ~= "POST view" and route ~= "POST commands" then
    return self:reply(request, 404, "There is no such page.\n")
  end
  local value = decode(request.body)
  if not value or route == "POST view" and not is_cursor(value) then
    return self:reply(request, 400, "The request is not one that the page sends.\n")
  end
  if route == "POST commands" then
    local problem = commands(self.game, value)
    return self:reply(request, problem and 400 or 200, problem or "")
  end
  self.viewers:add(value, process.clock(), function(body)
    self:reply(request, 200, body, "application/json")
  end)
end

--- Does all that can be done now, and sleeps until there may be more.
---@private
function Server:turn()
  for _, child in ipairs(self.game:children()) do
    child:attend()
  end
  for _, request in ipairs(self.http:exchange()) do
    self:handle(request)
  end
  local rest = self.game:update(process.clock())
  self.viewers:update(process.clock())
  local descriptor, seconds = self.http:wakeup()
  local pipes = {}
  for _, child in ipairs(self.game:children()) do
    pipes[#pipes + 1] = not child.ending and child.pipe or nil
  end
  posix.wait(math.max(0, math.min(rest, seconds)), descriptor, table.unpack(pipes))
end

--- Serves until Ctrl-C or its like, and then ends this process and all that it has started.
---@param game carom.play.Game
function Server:serve(game)
  self.game, self.viewers = game, Viewers.new(game)
  local signal
  do
    local _ <close> = setmetatable({}, {
      __close = function()
        for _, child in ipairs(game:children()) do
          child:kill()
        end
      end,
    })
    while not signal do
      self:turn()
      signal = process.pause(0)
    end
  end
  process.die(signal)
end

return Server
