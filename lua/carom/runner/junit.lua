--- A run as JUnit XML. A test is known by its file and its name, so moving lines keeps its history in CI.
local Report = require "carom.runner.report"
local each = require "carom.util.each"
local escape = require("carom.util.xml").escape
local wording = require "carom.runner.wording"

-- The attributes are those that the schema of Jenkins' xUnit plugin allows, with its three decimals.
local SUITE = '  <testsuite name="%s" file="%s" %s skipped="%d" time="%.3f">\n%s  </testsuite>\n'
local CASE = '    <testcase classname="%s" name="%s" time="%.3f">%s</testcase>\n'

---@param counts carom.runner.Counts
---@return string
local function totals(counts)
  local tests = counts.passed + counts.failed + counts.pending
  return ('tests="%d" failures="%d" errors="0"'):format(tests, counts.failed)
end

---@param name string
---@param lines string[]
---@return string
local function element(name, lines)
  return lines[1] and ("<%s>%s</%s>"):format(name, escape(table.concat(lines, "\n")), name) or ""
end

--- Jenkins and GitLab pick attachments out of a test's output. GitLab shows only the first, so the replay
--- comes before anything that the test printed.
---@param plan carom.runner.Plan
---@param record carom.workers.Record
---@return string
local function details(plan, record)
  local result, output = record.status == "pending" and "<skipped/>" or "", {}
  if record.problems then
    local summary, whole = record.problems[1]:match "[^\n]*", wording.failure(plan, record)
    result = ('<failure message="%s">%s</failure>'):format(escape(summary), escape(whole))
  end
  for _, path in ipairs(record.artifacts or {}) do
    output[#output + 1] = ("[[ATTACHMENT|%s]]"):format(path)
  end
  output[#output + 1] = wording.output(record)
  return result .. element("system-out", output) .. element("system-err", wording.loose_ends(record))
end

--- One file's `testsuite` element, or "" if it has no test.
---@param plan carom.runner.Plan
---@param job carom.workers.FileJob
---@return string
local function suite(plan, job)
  local path, cases, seconds = escape(job.path), {}, 0
  for _, record in ipairs(job.records) do
    if Report.counts_as_test(record) then
      local label = record.line and record.label .. (record.kind == "block" and " (block)" or "") or job.path
      seconds = seconds + record.seconds
      cases[#cases + 1] = CASE:format(path, escape(label), record.seconds, details(plan, record))
    end
  end
  if not cases[1] then return "" end
  local counts = Report.count(job.records)
  return SUITE:format(path, path, totals(counts), counts.pending, seconds, table.concat(cases))
end

---@param plan carom.runner.Plan
---@param jobs carom.workers.FileJob[]
---@param counts carom.runner.Counts
---@return string[] pieces
return function(plan, jobs, counts)
  local suites = each(jobs, function(job)
    return suite(plan, job)
  end)
  local head = ('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="carom" %s>\n'):format(
    totals(counts)
  )
  return { head, table.concat(suites), "</testsuites>\n" }
end
