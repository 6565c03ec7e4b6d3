--- A world's keys and pointer. They change only as a step starts, so all code in one step sees the same.
local core = require "carom.core"

---@class carom.input.State
---@field step integer The latest step to start.
---@field down table<string, boolean>
---@field pressed_in table<string, integer> The step in which each key last went down.
---@field x number
---@field y number
---@field asked table<string, true> The keys that the script has read.
---@field queued carom.input.Change[] What the script has asked of the next step.
---@field feeds { track: carom.input.Track, next: integer }[]
---@field before_step? fun(step: integer) Runs first. It may wait, add to a track that is being fed, or raise.
local State = {}
State.__index = State

--- Plays a track from now on. Its steps are the world's.
---@param track carom.input.Track
function State:feed(track)
  self.feeds[#self.feeds + 1] = { track = track, next = 1 }
end

---@param change carom.input.Change
function State:apply(change)
  local key = change.key
  if not key then
    self.x, self.y = change.x, change.y
    return
  end
  if change.down and not self.down[key] then self.pressed_in[key] = change.step end
  self.down[key] = change.down
end

---@param step integer
function State:start_step(step)
  if self.before_step then self.before_step(step) end
  self.step = step
  for _, feed in ipairs(self.feeds) do
    local change = feed.track[feed.next]
    while change and change.step <= step do
      self:apply(change)
      feed.next = feed.next + 1
      change = feed.track[feed.next]
    end
  end
  if not self.queued[1] then return end
  for _, change in ipairs(self.queued) do
    change.step = step
    self:apply(change)
  end
  self.queued = {}
end

--- A world's input. A world that has never been asked for it pays nothing.
---@param world carom.World
---@return carom.input.State
return function(world)
  local parts = core.state(world)
  if parts.input then return parts.input end
  local state =
    { step = 0, down = {}, pressed_in = {}, x = 0.0, y = 0.0, asked = {}, queued = {}, feeds = {} }
  parts.input = setmetatable(state, State)
  core.before_step(world, function(step)
    State.start_step(state, step)
  end)
  return state
end
