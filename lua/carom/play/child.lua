--- A child process that answers questions, in the order asked. Nothing here waits for it.
local channel = require "carom.workers.channel"
local exit = require "carom.terminal.exit"
local posix = require "carom.posix"
local process = require "carom.process"

--- How much of the end of its output is kept.
local OUTPUT_BYTES = 1 << 14

---@class carom.play.Child
---@field output string The end of what it has printed.
---@field printed integer How many bytes that was in all.
---@field ending? integer|string How it ended, as `process.reap` tells.
---@field pipe integer
---@field private pid integer
---@field private socket integer
---@field private unsent string
---@field private waiting fun(answer?: table)[]
---@field private feed fun(bytes: string)
local Child = {}
Child.__index = Child

---@class carom.play.Parent What a child has of its parent.
---@field tell fun(news: table) Sends what no question asked for.
---@field answer fun(answer: table) Answers the oldest question that is still open.
---@field question fun(): table Waits for the next.

--- Left open, the parent's connections would not close when it closes them.
---@param kept table<integer, true>
local function close_all_but(kept)
  local open = {}
  for name in require("carom.util.lfs").dir "/proc/self/fd" do
    open[#open + 1] = tonumber(name)
  end
  for _, descriptor in ipairs(open) do
    if descriptor > 2 and not kept[descriptor] then process.close(descriptor) end
  end
end

---@param pipe integer
---@param socket integer
---@return carom.play.Parent
local function parent_at(pipe, socket)
  local questions = {}
  local feed = channel.decoder(function(question)
    questions[#questions + 1] = question
  end, error)
  local parent = {}
  function parent.tell(news)
    process.write(pipe, channel.encode(news))
  end
  function parent.answer(answer)
    parent.tell { answer = answer }
  end
  function parent.question()
    while not questions[1] do
      posix.wait(60, socket)
      feed(process.read(socket))
    end
    return table.remove(questions, 1)
  end
  return parent
end

---@param work fun(parent: carom.play.Parent): integer Runs in the child, and returns its exit status.
---@param hear? fun(news: table)
---@return carom.play.Child
function Child.start(work, hear)
  local socket, other = posix.socket_pair()
  local pid, pipe = nil, other
  if socket then
    pid, pipe = process.fork()
  end
  if not pid then exit.fail(exit.FAILED, "cannot start a process: " .. pipe) end
  ---@cast pipe integer
  ---@cast other integer
  if pid == 0 then
    close_all_but { [pipe] = true, [other] = true }
    process.exit(exit.guard(work, parent_at(pipe, other)))
  end
  process.close(other)
  local self =
    { pid = pid, pipe = pipe, socket = socket, unsent = "", waiting = {}, output = "", printed = 0 }
  self.feed = channel.decoder(function(message)
    if message.answer then return table.remove(self.waiting, 1)(message.answer) end
    if hear then hear(message) end
  end, function(printed)
    self.output, self.printed = (self.output .. printed):sub(-OUTPUT_BYTES), self.printed + #printed
  end)
  return setmetatable(self, Child)
end

---@param question table
---@param answered fun(answer?: table) Gets nil if the child ends first.
function Child:ask(question, answered)
  if self.ending then return answered() end
  self.waiting[#self.waiting + 1] = answered
  self.unsent = self.unsent .. channel.encode(question)
  self:send()
end

---@private
function Child:send()
  if self.unsent ~= "" then self.unsent = self.unsent:sub(posix.send(self.socket, self.unsent) + 1) end
end

---@private
---@param ending integer|string
function Child:finish(ending)
  self.ending = ending
  process.close(self.pipe)
  process.close(self.socket)
  for _, answered in ipairs(self.waiting) do
    answered()
  end
end

--- Takes in what it has sent, and notices if it has ended. The functions that this calls must not kill it.
function Child:attend()
  if self.ending then return end
  local ending = process.reap(self.pid)
  self:send()
  self.feed(process.read(self.pipe))
  if ending then self:finish(ending) end
end

--- Ends it, and whatever it has started.
function Child:kill()
  if self.ending then return end
  process.kill(self.pid)
  repeat
    posix.wait(0.001)
  until process.reap(self.pid)
  self:finish "killed"
end

return Child
