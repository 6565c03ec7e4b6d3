--- What `carom play` does with its runs: paces the one on show, and replaces it when something changes.
---
--- A new run plays the recording beside the old one, and takes its place only if it gets to the present.
local Controls = require "carom.play.controls"
local Run = require "carom.play.run"
local exit = require "carom.terminal.exit"
local recording = require "carom.play.recording"

--- How often the script's files are looked at.
local WATCH_SECONDS = 0.025
--- Time that a slow run has lost is made up only to this much, and only this much of it at once.
local MOST_LAG, LONGEST_ADVANCE = 0.1, 1 / 30

---@class carom.play.Game
---@field launch carom.play.Launch
---@field settings carom.play.Settings For the next run.
---@field controls carom.play.Controls
---@field run? carom.play.Run The one on show.
---@field next? carom.play.Run The one that is catching up.
---@field latest carom.play.Run The one started last, whatever became of it.
---@field running? boolean Whether time passes, if the run can go on. Nil until a page has started it.
---@field speed number
---@field problem? string Why the latest run was not taken, or why the one before it was stopped.
---@field saver carom.play.Saver
---@field steps_asked integer Single steps that are still to be taken.
---@field private due number When the next step should start.
---@field private watched number When the files were last looked at.
---@field private warned? string
---@field private stopped? string What ended the process that the next run stands in for.
local Game = {}
Game.__index = Game

---@param launch carom.play.Launch
---@param settings carom.play.Settings
---@param tracks carom.input.Recording
---@param saver carom.play.Saver
---@return carom.play.Game
function Game.new(launch, settings, tracks, saver)
  local self = { launch = launch, settings = settings, saver = saver, controls = Controls.new() }
  self.speed, self.steps_asked, self.due, self.watched = 1, 0, 0, 0
  self.latest = Run.start(1, launch, settings, recording.copy(tracks))
  self.next = self.latest
  return setmetatable(self, Game)
end

--- Runs the script again from its start.
---@param tracks? carom.input.Recording By default, all the input so far.
function Game:rerun(tracks)
  tracks = tracks or recording.copy((self.next or self.run or self.latest).tracks)
  if self.next then self.next.child:kill() end
  self.latest, self.stopped = Run.start(self.latest.id + 1, self.launch, self.settings, tracks), nil
  self.next = self.latest
end

--- Makes an earlier step of the world on show the present.
---@param step integer
function Game:rewind(step)
  local run = self.run
  if not (run and run.report.world and step <= run.report.step) then return end
  local tracks = run:played()
  recording.end_at(tracks, run.report.world, step)
  self:rerun(tracks)
end

--- Whether a run that failed still shows all that the present one does.
---@private
---@param report carom.play.Report
---@return boolean
function Game:is_as_far(report)
  local old = self.run and self.run.report
  if not (old and old.world) then return true end
  return report.world ~= nil
    and (report.world > old.world or report.world == old.world and report.step >= old.step)
end

--- Takes or drops the next run, once it has played the recording or failed to.
---@private
function Game:settle()
  local new = self.next
  if not new or new.moving then return end
  self.next, self.problem = nil, new:problem()
  if new.child.ending or self.problem and not self:is_as_far(new.report) then return new.child:kill() end
  if self.run then self.run.child:kill() end
  self.run, self.problem = new, self.stopped
end

--- After a limit has ended the run on show, runs it again up to its last good step, so that it can still be
--- looked into. That is tried only once for each step.
---@private
function Game:recover()
  local run = self.run
  if not (run and run.child.ending and run == self.latest) or self.stopped then return end
  self:rerun()
  self.stopped, self.running = run:problem(), false
  self.problem = self.stopped
end

---@private
---@param steps integer
function Game:advance(steps)
  if self.stopped then
    self.stopped, self.problem = nil, nil
  end
  self.run:advance(steps, self.controls)
end

---@private
---@param now number
---@return number seconds Until it next has something to do.
function Game:pace(now)
  local run = self.run
  if run and run.moving then return math.huge end
  local free, asked = not self.next and run and run:ready(), self.steps_asked
  self.steps_asked = 0
  if not (run and free and self.running) then
    if free and asked > 0 then self:advance(asked) end
    self.due = now
    return math.huge
  end
  if now < self.due then return self.due - now end
  local rate = run.report.hz * self.speed
  self.due = math.max(self.due, now - MOST_LAG)
  local steps = math.min(math.floor((now - self.due) * rate) + 1, math.ceil(rate * LONGEST_ADVANCE))
  self.due = self.due + steps / rate
  self:advance(steps)
  return math.huge
end

--- What has gone wrong, if anything.
---@return string?
function Game:message()
  return self.problem or self.run and self.run:problem()
end

---@return carom.play.Child[]
function Game:children()
  local children = { self.saver.child }
  for _, run in pairs { self.run, self.next } do
    children[#children + 1] = run.child
  end
  return children
end

--- Does what is due, after its children have been attended to.
---@param now number
---@return number seconds Until it next has something to do, unless a child speaks first.
function Game:update(now)
  self.saver:update_notice()
  self:settle()
  self:recover()
  if now >= self.watched + WATCH_SECONDS then
    self.watched = now
    if self.latest.sources:changed(now) then self:rerun() end
  end
  local message = self:message() or self.run and self.run.report.notes[1]
  if message and message ~= self.warned then exit.warn(message) end
  self.warned = message
  return math.min(self:pace(now), self.watched + WATCH_SECONDS - now)
end

return Game
