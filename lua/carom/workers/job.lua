--- The parent's side of one file's run: gathers what its worker tells, and carries on after a worker dies.
local output = require "carom.workers.output"
local session = require "carom.util.session"
local work = require "carom.workers.worker"

--- A test, a block, or (with an empty label) the file itself.
---@class carom.workers.Record: carom.workers.Outcome
---@field kind "test"|"block"
---@field path string
---@field name string
---@field label string
---@field key string
---@field position string
---@field line? integer
---@field output? string The end of what it printed.
---@field omitted? integer How many bytes came before that.
---@field died? boolean Its worker did not get to its end.
---@field limit? boolean Because of a time or memory limit.
---@field perturbation? integer Of a fragile test: the one under which it first failed.
---@field artifacts? string[]

---@class carom.workers.Variant How one run of a file differs from another.
---@field unmodded? boolean
---@field perturbation? integer
---@field probe? boolean Send logs and the changed pairs met.
---@field replay_failures? boolean Send the recordings of tests that fail.
---@field replay? table<string, integer> Send those of the tests with these keys, above all of that world.

---@class carom.workers.FileJob: carom.workers.Job, carom.runner.File, carom.workers.Variant
---@field plan carom.runner.Plan
---@field records carom.workers.Record[] Those that have ended, in that order.
---@field tests integer How many of them are tests.
---@field open carom.workers.Record[]
---@field done table<string, true> The positions of the records.
---@field reached table<string, true> The mods and filter files that reached a world.
---@field asked carom.params.Param[]
---@field changes? carom.diff.Change[] Nil unless a world had a mod applied.
---@field exit? string How a spec called `os.exit`.
local Job = { work = work }
Job.__index = Job

function Job:overhear(printed)
  if self.open[1] then output.keep(self.open[#self.open], printed) end
end

--- Tests often share a game's handlers, and make only some of its bodies. A name that one of them had is no
--- misspelling.
function Job:drop_disproved_notes()
  local disproved = {}
  for _, record in ipairs(self.records) do
    for note in pairs(record.disproved or {}) do
      disproved[note] = true
    end
  end
  for _, record in ipairs(self.records) do
    local notes = record.loose_ends or {}
    for i = #notes, 1, -1 do
      if disproved[notes[i]] then table.remove(notes, i) end
    end
  end
end

---@param outcome table
function Job:finish_record(outcome)
  local record = table.remove(self.open)
  for field, value in pairs(outcome) do
    record[field] = value
  end
  output.keep(record)
  if record.kind == "test" then self.tests = self.tests + 1 end
  self.records[#self.records + 1], self.done[record.position] = record, true
  if record.position == "" then self:drop_disproved_notes() end
end

function Job:hear(message)
  if message.status then
    self:finish_record(message)
  elseif message.kind then
    message.path = self.path
    self.open[#self.open + 1] = message
  elseif message.reached then
    self.reached[message.reached] = true
  elseif message.recordings then
    self.open[#self.open].recordings = message.recordings
  elseif message.warning then
    session.warn(message.warning)
  elseif message.param then
    self.asked[#self.asked + 1] = message.param
  elseif message.changes then
    self.changes =
      table.move(message.changes, 1, #message.changes, #(self.changes or {}) + 1, self.changes or {})
  else
    self.exit = message.exit
  end
end

--- Fails what was running. Unless that was the file itself, a new worker then runs the rest.
function Job:ended(ending, silent)
  local record = self.open[#self.open]
  if not record then
    if self.done[""] then return false end
    self:hear { kind = "block", name = "", label = "", key = "", position = "" }
    record = self.open[1]
  end
  local cause, limit = output.cause(record, ending, silent and self.plan.timeout or nil)
  if self.exit then
    cause, limit = self.exit, nil
  end
  self:finish_record { status = "failed", seconds = 0, problems = { cause }, died = true, limit = limit }
  self.open, self.exit = {}, nil
  return not self.done[""]
end

---@param file carom.runner.File
---@param plan carom.runner.Plan
---@param variant carom.workers.Variant
---@return carom.workers.FileJob
return function(file, plan, variant)
  return setmetatable({
    path = file.path,
    script = file.script,
    index = file.index,
    plan = plan,
    unmodded = variant.unmodded,
    perturbation = variant.perturbation,
    probe = variant.probe,
    replay_failures = variant.replay_failures,
    replay = variant.replay,
    saves = variant.replay_failures,
    patience = plan.timeout + output.GRACE_SECONDS,
    records = {},
    open = {},
    done = {},
    tests = 0,
    reached = {},
    asked = {},
  }, Job)
end
