--- A run as JUnit XML. A test is known by its file and its name, so moving lines keeps its history in CI.
local Report = require "carom.runner.report"
local escape = require("carom.util.xml").escape
local wording = require "carom.runner.wording"

local junit = {}

local CASE = '    <testcase classname="%s" name="%s" file="%s" line="%d" time="%.6f">%s</testcase>\n'

---@param counts carom.runner.Counts
---@return string
local function totals(counts)
  local tests = counts.passed + counts.failed + counts.pending
  return ('tests="%d" failures="%d" errors="0" skipped="%d"'):format(tests, counts.failed, counts.pending)
end

---@param name string
---@param lines string[]
---@return string
local function element(name, lines)
  return lines[1] and ("<%s>%s</%s>"):format(name, escape(table.concat(lines, "\n")), name) or ""
end

--- Jenkins and GitLab pick attachments out of a test's output.
---@param plan carom.runner.Plan
---@param record carom.workers.Record
---@return string
local function details(plan, record)
  local result, output = record.status == "pending" and "<skipped/>" or "", { wording.output(record) }
  if record.problems then
    local summary, whole = record.problems[1]:match "[^\n]*", wording.failure(plan, record)
    result = ('<failure message="%s">%s</failure>'):format(escape(summary), escape(whole))
  end
  for _, path in ipairs(record.artifacts or {}) do
    output[#output + 1] = ("[[ATTACHMENT|%s]]"):format(path)
  end
  return result .. element("system-out", output) .. element("system-err", wording.waiting(record))
end

--- One file's `testsuite` element, or "" if it has no test.
---@param plan carom.runner.Plan
---@param job carom.workers.FileJob
---@return string
function junit.suite(plan, job)
  local path, cases, seconds = escape(job.path), {}, 0
  for _, record in ipairs(job.records) do
    if Report.counts_as_test(record) then
      local label = record.line and record.label .. (record.kind == "block" and " (block)" or "") or job.path
      seconds = seconds + record.seconds
      cases[#cases + 1] =
        CASE:format(path, escape(label), path, record.line or 1, record.seconds, details(plan, record))
    end
  end
  if not cases[1] then return "" end
  local head = ('  <testsuite name="%s" %s time="%.6f">\n'):format(
    path,
    totals(Report.count(job.records)),
    seconds
  )
  return head .. table.concat(cases) .. "  </testsuite>\n"
end

---@param suites string[]
---@param counts carom.runner.Counts
---@return string[] pieces
function junit.document(suites, counts)
  local head = ('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="carom" %s>\n'):format(
    totals(counts)
  )
  return { head, table.concat(suites), "</testsuites>\n" }
end

return junit
