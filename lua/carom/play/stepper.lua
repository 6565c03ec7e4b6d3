--- In the script's process: runs the script through its recording, and from there only as far as the server
--- allows. Between steps, and after the script has ended, it answers questions about the run.
---
--- One world at a time is played: the newest open one that the script steps. Any other, such as one that a
--- handler runs to look ahead, steps at once and unseen.
local LooseEnds = require "carom.script.loose_ends"
local Sources = require "carom.play.sources"
local View = require "carom.play.view"
local core = require "carom.core"
local exit = require "carom.terminal.exit"
local filters = require "carom.filters.world"
local host = require "carom.host"
local pair_edit = require "carom.play.pair_edit"
local params = require "carom.params"
local process = require "carom.process"
local recording = require "carom.play.recording"
local script = require "carom.script"
local session = require "carom.util.session"
local state_of = require "carom.input.state"

---@class carom.play.Launch What the command line says about every run.
---@field script string
---@field arguments string[]
---@field seed integer
---@field timeout number For each step.
---@field max_memory number

---@class carom.play.Settings What the page can change.
---@field params table<string, carom.params.Value>
---@field mod? string The text of the mod that holds the changes to the matrix.

---@class carom.play.Report Where a run stands when it stops to wait.
---@field world? integer The number of the world on show.
---@field step integer
---@field hz? number
---@field progress carom.play.Progress Of the played worlds that have stepped since the last report.
---@field keys string[] Those that the script reads.
---@field ended? boolean
---@field problem? string The error that it ended with.
---@field notes? string[] What it was given or set up, and has not used.

---@class carom.play.Shown The world that is played or, until one has taken a step, the newest.
---@field world carom.World
---@field number integer
---@field view carom.play.View
---@field played? boolean
---@field last_digest? string Once it is closed.

---@class carom.play.Stepper
---@field parent carom.play.Parent
---@field launch carom.play.Launch
---@field tracks carom.input.Recording
---@field progress carom.play.Progress
---@field loose_ends carom.script.LooseEnds
---@field made integer How many worlds there have been.
---@field shown? carom.play.Shown
---@field live? boolean Whether the recording has run out.
local Stepper = {}
Stepper.__index = Stepper

--- What the server may ask between steps.
---@type table<string, fun(shown: carom.play.Shown, question: table): table>
local ANSWERS = {
  view = function(shown, question)
    local seen = shown.view:since(question.cursor.world == shown.number and question.cursor or {})
    seen.cursor.world = shown.number
    return seen
  end,
  digest = function(shown)
    return { digest = shown.last_digest or shown.world:digest() }
  end,
  pair = function(shown, question)
    local mod, problem = pair_edit.change(shown.world, question.mod, question.a, question.b)
    return { mod = mod, problem = problem }
  end,
}

---@param ended? boolean
---@return string[]
function Stepper:notes(ended)
  local notes = ended and self.loose_ends:list() or {}
  for _, list in ipairs { params.unasked(), filters.unreached() } do
    table.move(list, 1, #list, #notes + 1, notes)
  end
  return notes
end

--- Reports, and answers questions until one lets the run go on.
---@param ended? boolean
---@param problem? string
---@return table question
function Stepper:report_and_answer(ended, problem)
  host.limit(nil, self.launch.max_memory)
  local shown = self.shown
  local report = { step = 0, progress = self.progress, keys = {}, ended = ended, problem = problem }
  if shown then
    report.world, report.step, report.hz = shown.number, shown.world:steps(), core.info(shown.world).hz
    for key in pairs(core.state(shown.world).input.asked) do
      table.insert(report.keys, key)
    end
  end
  report.notes = not problem and self:notes(ended) or {}
  self.parent.answer(report)
  self.progress = {}
  while true do
    local question = self.parent.question()
    if question.kind == "advance" then return question end
    self.parent.answer(shown and ANSWERS[question.kind](shown, question) or {})
  end
end

--- As `report_and_answer`. An error must not reach the script, which would go on with a question unanswered.
---@param ended? boolean
---@param problem? string
---@return table question
function Stepper:wait(ended, problem)
  local answered, result = pcall(self.report_and_answer, self, ended, problem)
  if not answered then
    pcall(exit.warn, "cannot read the run: " .. tostring(result):match "[^\n]*")
    process.exit(exit.FAILED)
  end
  return result
end

---@param world carom.World
---@param number integer
---@return boolean
function Stepper:plays(world, number)
  local shown = assert(self.shown)
  if shown.world ~= world then
    local other = core.info(shown.world)
    if shown.played and (other.stepping or shown.number > number and not other.closed) then return false end
    shown = { world = world, number = number, view = View.new(world) }
  end
  self.shown, shown.played = shown, true
  return true
end

--- Returns once the server allows a step past the end of a track.
---@param number integer
---@param track carom.input.Track
function Stepper:extend(number, track)
  if not self.live then recording.cut(self.tracks, self.progress) end
  self.live = true
  local advance = self:wait()
  table.move(advance.changes, 1, #advance.changes, #track + 1, track)
  self.tracks[number], track.last = track, advance.last
end

---@param world carom.World
function Stepper:follow(world)
  self.made = self.made + 1
  local number, state, track, started = self.made, state_of(world), nil, 0
  core.history_extend(world)
  self.loose_ends:follow(world)
  if not (self.shown and self.shown.played) then
    self.shown = { world = world, number = number, view = View.new(world) }
  end
  function state.before_step(step)
    if step > started and self:plays(world, number) then
      if not track then
        track = self.tracks[number] or { last = 0 }
        state:feed(track)
      end
      self.progress[number] = started
      if step > track.last then self:extend(number, track) end
      host.limit(self.launch.timeout, self.launch.max_memory)
    end
    started, self.progress[number] = step, track and step
  end
end

---@param world carom.World
function Stepper:part_with(world)
  self.loose_ends:inspect(world)
  local shown = self.shown
  if not (shown and shown.world == world) then return end
  shown.last_digest = world:digest()
  shown.view:keep()
end

---@param path string
---@param arguments string[]
---@return string? problem
local function run_script(path, arguments)
  local chunk, problem = script.load(path)
  if not chunk then return problem end
  return filters.check_session() or (script.call(chunk, path, arguments))
end

---@param parent carom.play.Parent
---@param launch carom.play.Launch
---@param settings carom.play.Settings
---@param tracks carom.input.Recording
---@return integer status It never returns: the server ends this process.
return function(parent, launch, settings, tracks)
  local self = { parent = parent, launch = launch, tracks = tracks, progress = {}, made = 0 }
  self.loose_ends = LooseEnds.new()
  setmetatable(self, Stepper)
  Sources.trace(function(source)
    parent.tell { source = source }
  end)
  params.given = settings.params
  function params.on_ask(param)
    parent.tell { param = param }
  end
  session.force_log = true
  session.watch(function(world)
    pair_edit.apply(world, settings.mod)
    self:follow(world)
  end)
  session.on_close(function(world)
    self:part_with(world)
  end)
  rawset(os, "exit", function(status)
    local fine = status == nil or status == true or status == 0
    self:wait(true, not fine and ("%s: os.exit(%s) was called"):format(core.where(), status) or nil)
  end)
  parent.question()
  host.limit(launch.timeout, launch.max_memory)
  host.reseed(launch.seed)
  self:wait(true, run_script(launch.script, launch.arguments))
  return 0
end
