--- The parent's side of one file's run: gathers what its worker tells, and carries on after a worker dies.
local exit = require "carom.terminal.exit"
local work = require "carom.workers.worker"

--- A worker enforces its own time limit. If it is still running this much later, the parent kills it.
local GRACE_SECONDS = 30
local MOST_OUTPUT = 65536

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
---@field artifacts? string[]

---@class carom.workers.Variant How one run of a file differs from another.
---@field unmodded? boolean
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

---@param record carom.workers.Record
---@param room integer
local function trim_output(record, room)
  local excess = #(record.output or "") - MOST_OUTPUT
  if excess <= room then return end
  record.output, record.omitted = record.output:sub(excess + 1), (record.omitted or 0) + excess
end

function Job:overhear(printed)
  local record = self.open[#self.open]
  if not record then return end
  record.output = (record.output or "") .. printed
  trim_output(record, MOST_OUTPUT)
end

---@param outcome table
function Job:finish_record(outcome)
  local record = table.remove(self.open)
  for field, value in pairs(outcome) do
    record[field] = value
  end
  trim_output(record, 0)
  if record.kind == "test" then self.tests = self.tests + 1 end
  self.records[#self.records + 1], self.done[record.position] = record, true
end

function Job:hear(message)
  if message.status then
    self:finish_record(message)
  elseif message.kind then
    message.path = self.path
    self.open[#self.open + 1] = message
  elseif message.reached then
    self.reached[message.reached] = true
  elseif message.param then
    self.asked[#self.asked + 1] = message.param
  elseif message.changes then
    self.changes =
      table.move(message.changes, 1, #message.changes, #(self.changes or {}) + 1, self.changes or {})
  else
    self.exit = message.exit
  end
end

--- Why a worker ended inside a record, and whether a limit was the cause.
---@param record carom.workers.Record
---@param ending integer|string
---@param silent boolean
---@return string
---@return boolean?
function Job:cause(record, ending, silent)
  if self.exit then return self.exit end
  if silent then return ("time limit of %g s reached (--timeout)"):format(self.plan.timeout), true end
  if type(ending) == "string" then return "the worker process crashed: " .. ending end
  local before, last_words = (record.output or ""):match "^(.*)carom: ([^\n]*)\n$"
  if ending ~= exit.LIMIT or not last_words then return "the worker process exited with status " .. ending end
  record.output = before ~= "" and before or nil
  return last_words, true
end

--- Fails what was running. Unless that was the file itself, a new worker then runs the rest.
function Job:ended(ending, silent)
  local record = self.open[#self.open]
  if not record then
    if self.done[""] then return false end
    self:hear { kind = "block", name = "", label = "", key = "", position = "" }
    record = self.open[1]
  end
  local cause, limit = self:cause(record, ending, silent)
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
    probe = variant.probe,
    replay_failures = variant.replay_failures,
    replay = variant.replay,
    patience = plan.timeout + GRACE_SECONDS,
    records = {},
    open = {},
    done = {},
    tests = 0,
    reached = {},
    asked = {},
  }, Job)
end
