--- In the server: one run of the script, in a process of its own, with the input that it has had.
local Child = require "carom.play.child"
local Sources = require "carom.play.sources"
local recording = require "carom.play.recording"
local stepper = require "carom.play.stepper"

---@class carom.play.Run
---@field id integer
---@field settings carom.play.Settings
---@field tracks carom.input.Recording Until it is `live`, these keep the input that it did not get to.
---@field progress carom.play.Progress
---@field child carom.play.Child
---@field sources carom.play.Sources
---@field params carom.params.Param[]
---@field report? carom.play.Report The latest; nil until it has played its recording.
---@field live? boolean Whether it has gone on past its recording.
---@field moving boolean Whether a report is due.
local Run = {}
Run.__index = Run

---@param id integer
---@param launch carom.play.Launch
---@param settings carom.play.Settings
---@param tracks carom.input.Recording It becomes the run's own.
---@return carom.play.Run
function Run.start(id, launch, settings, tracks)
  local self = { id = id, settings = settings, tracks = tracks, progress = {}, params = {} }
  self.sources = Sources.new()
  self.child = Child.start(function(parent)
    return stepper(parent, launch, settings, tracks)
  end, function(news)
    if news.source then self.sources:add(news.source) end
    self.params[#self.params + 1] = news.param
  end)
  setmetatable(self, Run):go { kind = "start" }
  return self
end

---@private
---@param question table
function Run:go(question)
  self.moving = true
  self.child:ask(question, function(report)
    self.moving = false
    if not report then return end
    for number, step in pairs(report.progress) do
      self.progress[number] = step
      if self.report then recording.end_at(self.tracks, number, step) end
    end
    self.report = report
  end)
end

--- Whether it waits for `advance`.
---@return boolean
function Run:ready()
  return not (self.moving or self.child.ending or self.report.ended)
end

--- Lets it take some more steps, the first of them with what has changed in the controls.
---@param steps integer
---@param controls carom.play.Controls
function Run:advance(steps, controls)
  local number, step = assert(self.report.world), self.report.step
  if not self.live then recording.cut(self.tracks, self.progress) end
  self.live = true
  self:go { kind = "advance", last = step + steps, changes = controls:record(self.tracks[number], step + 1) }
end

--- A copy of the input as far as it has been played.
---@return carom.input.Recording
function Run:played()
  local tracks = recording.copy(self.tracks)
  recording.cut(tracks, self.progress)
  if self.report.world and not tracks[self.report.world] then
    recording.end_at(tracks, self.report.world, 0)
  end
  return tracks
end

--- The error that ended the script, or what ended its process.
---@return string?
function Run:problem()
  local ending = self.child.ending
  if not ending then return self.report and self.report.problem end
  local said = math.type(ending) and self.child.output:match ".*carom: ([^\n]*)\n$"
  return said
    or ("the script's process ended: %s"):format(math.type(ending) and "status " .. ending or ending)
end

return Run
