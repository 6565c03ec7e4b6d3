--- What `carom test` prints. It holds no times, so that every run of a suite prints the same.
local exit = require "carom.terminal.exit"
local painter = require "carom.terminal.painter"
local text = require "carom.util.text"
local wording = require "carom.runner.wording"

---@class carom.runner.Report
---@field plan carom.runner.Plan
---@field paint fun(style: carom.text.Style, value: string): string
---@field counts carom.runner.Counts
---@field failures string[]
---@field fragile? integer Set under `--perturb`.
---@field limit boolean Whether a test hit a time or memory limit.
local Report = {}
Report.__index = Report

---@alias carom.runner.Counts { passed: integer, failed: integer, pending: integer }

--- A block counts only when it fails, since it then keeps tests from running.
---@param record carom.workers.Record
---@return boolean
function Report.counts_as_test(record)
  return record.kind == "test" or record.status == "failed"
end

---@param records carom.workers.Record[]
---@return carom.runner.Counts
function Report.count(records)
  local counts = { passed = 0, failed = 0, pending = 0 }
  for _, record in ipairs(records) do
    if Report.counts_as_test(record) then counts[record.status] = counts[record.status] + 1 end
  end
  return counts
end

---@param plan carom.runner.Plan
---@return carom.runner.Report
function Report.new(plan)
  local report = { plan = plan, paint = painter(io.stdout), failures = {}, limit = false }
  report.counts = Report.count {}
  return setmetatable(report, Report)
end

---@param record carom.workers.Record
function Report:add_failure(record)
  local lines = {
    self.paint("red", record.perturbation and "FRAGILE " or "FAIL ")
      .. self.paint("bold", wording.title(record)),
  }
  local output = wording.output(record)
  if output then lines[2] = "  printed:\n" .. wording.indent(output, "    ") end
  lines[#lines + 1] = wording.indent(wording.failure(self.plan, record), "  ")
  self.failures[#self.failures + 1] = "\n" .. table.concat(lines, "\n") .. "\n"
  self.limit = self.limit or record.limit or false
end

---@param record carom.workers.Record
function Report:add_record(record)
  for _, line in ipairs(wording.loose_ends(record)) do
    exit.warn(line)
  end
  if record.status == "failed" then return self:add_failure(record) end
  local output = wording.output(record)
  if record.status == "pending" then
    print("  " .. self.paint("yellow", "pending ") .. wording.title(record))
  end
  if output then
    print(("  %s printed:\n%s"):format(wording.title(record), wording.indent(output, "    ")))
  end
end

--- Prints a file's line. Its failures wait for the end, where they are not scrolled away.
---@param job carom.workers.FileJob
function Report:add(job)
  local counts = Report.count(job.records)
  local total = counts.passed + counts.failed + counts.pending
  if total == 0 then return end
  for status, count in pairs(counts) do
    self.counts[status] = self.counts[status] + count
  end
  local failed = counts.failed > 0
  local tests = (failed and counts.failed .. " of " or "") .. text.count(total, "test")
  local mark = failed and self.paint("red", "FAIL") or self.paint("green", "ok  ")
  print(("%s %s (%s)"):format(mark, text.safe(job.path), tests))
  for _, record in ipairs(job.records) do
    self:add_record(record)
  end
end

--- Counts as failed the tests that `--perturb` found fragile.
---@param records carom.workers.Record[]
function Report:add_fragile(records)
  for _, record in ipairs(records) do
    self:add_failure(record)
    self.counts.passed = self.counts.passed - (record.kind == "test" and 1 or 0)
  end
  self.counts.failed, self.fragile = self.counts.failed + #records, #records
end

--- Prints the failures, some more lines, and the totals.
---@param notes string[]
---@return integer status
function Report:finish(notes)
  local counts = self.counts
  io.stdout:write(table.concat(self.failures), "\n")
  for _, note in ipairs(notes) do
    print(text.safe(note))
  end
  if counts.pending > 0 then print(self.paint("yellow", counts.pending .. " pending")) end
  local totals = ("%d passed, %d failed"):format(counts.passed, counts.failed - (self.fragile or 0))
  if self.fragile then totals = ("%s, %d fragile"):format(totals, self.fragile) end
  print(self.paint(counts.failed > 0 and "red" or "green", totals))
  return self.limit and exit.LIMIT or counts.failed > 0 and exit.FAILED or exit.OK
end

return Report
