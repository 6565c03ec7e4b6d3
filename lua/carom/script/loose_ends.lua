--- Finds what a script set up that never came to anything: handlers for names that never existed, and tasks
--- left waiting. It keeps no world alive.
local core = require "carom.core"
local session = require "carom.util.session"

---@class carom.script.LooseEnds
---@field disproved table<string, true> The notes that would be false of some world.
---@field private notes table<string, true>
---@field private guards table<carom.World, table>
---@field private guard_marks metatable
local LooseEnds = {}
LooseEnds.__index = LooseEnds

---@return carom.script.LooseEnds
function LooseEnds.new()
  local self =
    setmetatable({ notes = {}, disproved = {}, guards = setmetatable({}, { __mode = "k" }) }, LooseEnds)
  self.guard_marks = {
    __gc = function(guard)
      self:inspect(guard.world)
    end,
  }
  return self
end

--- One that follows every world from now on.
---@return carom.script.LooseEnds
function LooseEnds.of_session()
  local self = LooseEnds.new()
  session.watch(function(world)
    self:follow(world)
  end)
  session.on_close(function(world)
    self:inspect(world)
  end)
  return self
end

--- Follows a new world. The guard, a table with a finalizer, is newer than the world and so is
--- finalized just before it, while the world can still be read.
---@param world carom.World
function LooseEnds:follow(world)
  self.guards[world] = setmetatable({ world = world }, self.guard_marks)
end

--- Takes a last look at a world, while it is still open.
---@param world carom.World
function LooseEnds:inspect(world)
  if not self.guards[world] then return end
  self.guards[world] = nil
  for name, existed in pairs(core.handler_names(world)) do
    local notes = existed and self.disproved or self.notes
    notes[('a handler waits for "%s", which never existed'):format(name)] = true
  end
  local tasks = package.loaded["carom.tasks"]
  for _, task in ipairs(tasks and tasks.waiting(world) or {}) do
    self.notes["a task was left waiting: " .. task] = true
  end
end

--- The notes on all worlds so far, sorted, each once.
---@return string[]
function LooseEnds:list()
  for world in pairs(self.guards) do
    self:inspect(world)
  end
  local notes = {}
  for note in pairs(self.notes) do
    notes[#notes + 1] = note
  end
  table.sort(notes)
  return notes
end

return LooseEnds
