-- Starts `carom play` in a folder, and talks to it as its page does, through curl.
local cli = require "support.cli"
local json = require "dkjson"

-- Only a broken server takes this long, however loaded the machine is.
local PATIENCE_SECONDS = 60

local Play = {}
Play.__index = Play

-- Sends one request, and returns its status and body. Any more arguments are curl's.
function Play:request(path, body, ...)
  local words = { "curl --silent --noproxy '*' --path-as-is --max-time 60 --write-out '%{http_code}'" }
  for _, word in ipairs { path:find "^/" and self.origin .. path or self.address .. path, ... } do
    words[#words + 1] = cli.quote(word)
  end
  if body then
    self.folder:write(".body", body)
    words[#words + 1] = "--data-binary @.body"
  end
  local output = self.folder:shell(table.concat(words, " ")).stdout
  return tonumber(output:sub(-3)), output:sub(1, -4)
end

-- Sends commands: play:send({ "key", "left", true }, { "step", 2 })
function Play:send(...)
  local status, body = self:request("commands", json.encode { ... })
  assert(status == 200, body)
end

-- Follows the game until `done(self)` holds, keeping `status`, `output` and `cursor` up to date.
function Play:await(done)
  local deadline = os.time() + PATIENCE_SECONDS
  repeat
    assert(os.time() < deadline, "gave up at " .. json.encode { self.cursor, self.status, self.output })
    local answer = json.decode((select(2, self:request("view", json.encode(self.cursor)))))
    self.cursor, self.status, self.output =
      answer.cursor, answer.status or self.status, answer.output or self.output
  until done(self)
  return self
end

function Play:await_step(step, world)
  return self:await(function()
    return self.cursor.step == step and self.cursor.world == (world or 1) and not self.status.catching_up
  end)
end

-- Waits for `message`, `notice` or `output` to match a pattern, and returns the match.
function Play:await_text(field, pattern)
  local function found()
    return (self[field] or self.status[field] or ""):match(pattern)
  end
  self:await(found)
  return found()
end

-- Takes single steps, and waits for them.
function Play:step(count)
  local goal = self.cursor.step + count
  self:send { "step", count }
  return self:await_step(goal, self.cursor.world)
end

-- Does something that starts another run, and waits until that is on show.
function Play:rerun(action)
  local old = self.cursor.run
  action()
  return self:await(function()
    return self.cursor.run ~= old and not self.status.catching_up
  end)
end

-- Sends the server a signal, and returns its exit status once it has ended.
function Play:stop(signal)
  if not self.pipe then return end
  os.execute(("kill -%s %d"):format(signal or "TERM", self.pid))
  local _, how, code = self.pipe:close()
  self.pipe = nil
  return how == "signal" and 128 + code or code
end

function Play:__close()
  self:stop()
end

-- Starts it paused, and waits until the script has stopped before its first step, or has ended.
return function(folder, ...)
  local words = {}
  for i, word in ipairs { cli.carom, "play", "--no-open", ... } do
    words[i] = cli.quote(word)
  end
  local command = "cd %s && echo $$ && exec env --default-signal=INT %s 2>.errors"
  local self = {
    folder = folder,
    pipe = assert(io.popen(command:format(cli.quote(folder.path), table.concat(words, " ")))),
  }
  self.pid, self.address = tonumber(self.pipe:read "l"), assert(self.pipe:read "l", folder:read ".errors")
  self.origin, self.cursor = self.address:match "^http://[^/]+", { status = 0 }
  setmetatable(self, Play):send { "running", false }
  return self:await(function()
    return not self.status.catching_up
  end)
end
