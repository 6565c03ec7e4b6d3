--- `--artifacts`: a test's replay and log, as files.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local identity = require "carom.golden.identity"
local replay = require "carom.replay"

local artifacts = {}

---@class carom.runner.Focus What a replay is to show.
---@field number? integer The world to open at.
---@field step? integer
---@field pair? integer[] As carom.expect.Failure has it.
---@field chart? carom.expect.Chart
---@field message? string
---@field diff? carom.replay.Diff
---@field ghosts? carom.workers.Recording[]

--- Writes a record's recordings, and names the files in it. One that cannot be written costs only a warning:
--- the run's result matters more.
---@param folder string
---@param record carom.workers.Record
---@param focus carom.runner.Focus
function artifacts.write(folder, record, focus)
  local recordings = record.recordings or {}
  if not recordings[1] then return end
  local options = {
    script = record.path,
    line = record.line,
    title = record.line and record.label,
    numbers = {},
    ghosts = {},
  }
  options.world, options.step, options.pair, options.chart = focus.number, focus.step, focus.pair, focus.chart
  options.message, options.diff = focus.message, focus.diff
  local captures, logs = {}, {}
  for i, recording in ipairs(recordings) do
    captures[i], logs[i], options.numbers[i] = recording.capture, recording.log, recording.number
  end
  for _, ghost in ipairs(focus.ghosts or {}) do
    options.ghosts[ghost.number] = ghost.capture
  end

  local label = files.name(record.path):gsub("%.lua$", "") .. " " .. record.label
  local stem = files.join(folder, identity.slug(label, record.path .. "\0" .. record.key))
  record.artifacts, record.recordings = {}, nil
  local function keep(path, written, problem)
    if written then return table.insert(record.artifacts, path) end
    exit.warn(problem)
  end
  keep(stem .. ".html", replay.write(stem .. ".html", captures, options))
  keep(stem .. ".jsonl", files.write(stem .. ".jsonl", logs))
end

--- The same, with the replay opening where a run failed.
---@param folder string
---@param record carom.workers.Record
---@param run carom.workers.Record That run: the record itself, or a perturbed run of its test.
function artifacts.of_failure(folder, record, run)
  local at = run.excerpt or {}
  local focus =
    { number = at.number, step = at.step, pair = at.pair, chart = at.chart, message = run.problems[1] }
  record.recordings = run.recordings
  artifacts.write(folder, record, focus)
end

return artifacts
