--- `--update`: writes golden files, and finds those no longer used. Workers only send the text, so that
--- killing one cannot leave half a file.
local discover = require "carom.runner.discover"
local files = require "carom.util.files"
local golden = require "carom.golden"
local text = require "carom.util.text"

---@class carom.runner.Update
---@field plan carom.runner.Plan
---@field written string[]
---@field used table<string, true>
---@field complete table<string, true> The specs that ran to their end, without ".lua".
local Update = {}
Update.__index = Update

---@param plan carom.runner.Plan
---@return carom.runner.Update
function Update.new(plan)
  golden.mode = "update"
  return setmetatable({ plan = plan, written = {}, used = {}, complete = {} }, Update)
end

--- A test whose file cannot be written fails.
---@param record carom.workers.Record
function Update:store(record)
  for path, content in pairs(record.goldens or {}) do
    self.used[path] = true
    local problem = content and select(2, files.write(path, content))
    if content and not problem then self.written[#self.written + 1] = path end
    if problem then
      record.status, record.problems = "failed", record.problems or {}
      table.insert(record.problems, problem)
    end
  end
end

---@param job carom.workers.FileJob
function Update:add(job)
  local complete = true
  for _, record in ipairs(job.records) do
    self:store(record)
    if record.status == "pending" then self.used[golden.path(job.path, record)] = true end
    complete = complete and record.status ~= "failed"
  end
  self.complete[job.path:gsub("%.lua$", "")] = complete or nil
end

---@param path string
---@return boolean
local function is_golden(path)
  return path:find "%.golden$" ~= nil
end

--- A file is unused if its spec ran whole without asking for it, or is gone from a folder that was searched.
---@return string[]
function Update:unused()
  local unused = {}
  for _, root in ipairs(self.plan.roots) do
    local searched = files.kind(root) == "directory"
    discover.each({ searched and root or files.folder(root) }, is_golden, function(path)
      local spec = path:match "^(.*)%.[^./]*%.golden$"
      if not spec or self.used[path] then return end
      if self.complete[spec] or searched and not files.kind(spec .. ".lua") then
        unused[#unused + 1], self.used[path] = path, true
      end
    end)
  end
  return unused
end

--- The report's lines.
---@return string[]
function Update:notes()
  local notes = {}
  table.sort(self.written)
  for i, path in ipairs(self.written) do
    notes[i] = "updated " .. path
  end
  for _, path in ipairs(self.plan.selects and {} or self:unused()) do
    notes[#notes + 1] = "no longer used: " .. path
  end
  notes[#notes + 1] = text.count(#self.written, "golden file") .. " written"
  return notes
end

return Update
