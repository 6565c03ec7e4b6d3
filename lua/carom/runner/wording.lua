--- How reports speak of a test.
local each = require "carom.util.each"
local events = require "carom.golden.events"
local text = require "carom.util.text"

local wording = {}

--- Such as "spec/shot_spec.lua:12: a shot hits". A file or a plain script is just its path.
---@param record carom.workers.Record
---@param name? string In place of its label.
---@return string
function wording.title(record, name)
  if not record.line then return text.safe(record.path) end
  return text.safe(("%s:%d: %s"):format(record.path, record.line, name or record.label))
end

--- Someone's text, made safe, with every line indented.
---@param block string
---@param margin string
---@return string
function wording.indent(block, margin)
  local lines = text.safe_lines((block:gsub("\r\n", "\n"):gsub("\n$", "")))
  return (("\n" .. lines):gsub("\n([^\n])", "\n" .. margin .. "%1"):sub(2))
end

---@param word string
---@return string
local function shell_word(word)
  if word:find "^[A-Za-z0-9_./+=-]+$" then return word end
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

--- Words as a command for a shell.
---@param words string[]
---@return string
function wording.command(words)
  return table.concat(each(words, shell_word), " ")
end

--- A pattern for just this name, with nothing in it that a terminal could not show.
---@param name string
---@return string
local function pattern_of(name)
  local pattern = text.mend(name:gsub("[%%^$().[%]*+?-]", "%%%0"), function()
    return "."
  end)
  return (
    pattern:gsub("[\0-\31\127\xc2-\xf4][\x80-\xbf]*", function(character)
      if text.safe(character) ~= character then return #character == 1 and "%c" or ("."):rep(#character) end
    end)
  )
end

--- The command that runs a test alone, or all of a block.
---@param plan carom.runner.Plan
---@param record carom.workers.Record
---@return string
function wording.rerun(plan, record)
  local words = { plan.program, "test", record.path:find "^%-" and "./" .. record.path or record.path }
  if record.line then
    words[4], words[5] = "--filter", "^" .. pattern_of(record.name) .. (record.kind == "test" and "$" or " ")
  end
  table.move(plan.rerun_flags, 1, #plan.rerun_flags, #words + 1, words)
  if record.perturbation then
    table.move({ "--perturbation", tostring(record.perturbation) }, 1, 2, #words + 1, words)
  end
  return wording.command(words)
end

--- An event for a reader: its line in a golden file, and its impulse.
---@param event carom.Event
---@return string
function wording.event(event)
  local impulse = event.impulse and event.impulse > 0 and (" impulse=%.5g"):format(event.impulse)
  return events.line(event) .. (impulse or "")
end

---@param excerpt carom.workers.Excerpt
---@return string
local function excerpt_text(excerpt)
  local world = excerpt.number > 1 and " of world " .. excerpt.number or ""
  if not excerpt.events[1] then return ("the log%s is empty"):format(world) end
  local lines = { ("events around step %d%s:"):format(excerpt.step, world) }
  for i, event in ipairs(excerpt.events) do
    lines[i + 1] = (event.step == excerpt.step and "> " or "  ") .. wording.event(event)
  end
  return table.concat(lines, "\n")
end

--- What a test printed.
---@param record { output?: string, omitted?: integer }
---@return string?
function wording.output(record)
  return record.omitted and ("[%d bytes left out]\n%s"):format(record.omitted, record.output) or record.output
end

---@param record carom.workers.Record
---@return string?
function wording.artifacts(record)
  local lines = {}
  for i, path in ipairs(record.artifacts or {}) do
    lines[i] = (path:find "%.html$" and "replay: " or "log: ") .. path
  end
  return lines[1] and table.concat(lines, "\n")
end

--- All that explains a failure, but for its output.
---@param plan carom.runner.Plan
---@param record carom.workers.Record
---@return string
function wording.failure(plan, record)
  local parts = { table.concat(record.problems, "\n") }
  parts[#parts + 1] = record.excerpt and excerpt_text(record.excerpt)
  parts[#parts + 1] = wording.artifacts(record)
  parts[#parts + 1] = "rerun: " .. wording.rerun(plan, record)
  return table.concat(parts, "\n")
end

--- A line for each task that a test left waiting, and each handler selector that never existed. Either may be
--- why a test passes, and the second why one fails.
---@param record carom.workers.Record
---@return string[]
function wording.loose_ends(record)
  local lines = {}
  for _, note in ipairs(record.loose_ends or {}) do
    local telling = record.status == "passed" or not note:find "^a task"
    if telling then lines[#lines + 1] = wording.title(record) .. ": " .. note end
  end
  return lines
end

return wording
