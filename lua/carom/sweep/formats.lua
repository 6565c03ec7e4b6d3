--- What `carom sweep` prints. Each format takes the runs in order, and holds none of them in memory.
local Ranges = require "carom.sweep.ranges"
local csv = require "carom.util.csv"
local json = require "carom.util.json"
local painter = require "carom.terminal.painter"
local text = require "carom.util.text"
local wording = require "carom.runner.wording"

local formats = {}

---@class carom.sweep.Format
---@field add fun(run: carom.sweep.Run)
---@field finish fun(tally: carom.sweep.Tally)

local NO_RESULTS = { names = {}, values = {} }
local FLAGS = { ["true"] = true, ["false"] = false }

--- The command that repeats a run.
---@param run carom.sweep.Run
---@return string
local function rerun(run)
  local plan = run.plan
  local words = { plan.program, "run", plan.path:find "^%-" and "./" .. plan.path or plan.path }
  for i, axis in ipairs(plan.axes) do
    table.move({ "--set", axis.name .. "=" .. run.texts[i] }, 1, 2, #words + 1, words)
  end
  table.move(plan.rerun_flags, 1, #plan.rerun_flags, #words + 1, words)
  -- `carom run` has no time limit of its own.
  if run.limit and not plan.timeout_given then
    table.move({ "--timeout", tostring(plan.timeout) }, 1, 2, #words + 1, words)
  end
  if plan.arguments[1] then words[#words + 1] = "--" end
  return wording.command(table.move(plan.arguments, 1, #plan.arguments, #words + 1, words))
end

--- A run's value of a parameter, in the type that the script asked for. Until it has, the text decides.
---@param run carom.sweep.Run
---@param index integer The axis's.
---@return carom.params.Value
local function value_of(run, index)
  local word = run.texts[index]
  if run.plan.types[run.plan.axes[index].name] == "string" then return word end
  if FLAGS[word] ~= nil then return FLAGS[word] end
  return tonumber(word) or word
end

---@param run carom.sweep.Run
---@return string
local function run_line(run)
  local settings, found, results = {}, {}, run.results or NO_RESULTS
  for i, axis in ipairs(run.plan.axes) do
    settings[i] = axis.name .. "=" .. run.texts[i]
  end
  for i, name in ipairs(results.names) do
    local value = results.values[name]
    found[i] = ("%s=%s"):format(name, math.type(value) == "float" and ("%.6g"):format(value) or value)
  end
  return text.safe(table.concat(settings, " ") .. (found[1] and "  ->  " or "") .. table.concat(found, " "))
end

---@param plan carom.sweep.Plan
---@return carom.sweep.Format
function formats.text(plan)
  local paint, ranges, format = painter(io.stdout), Ranges.new(plan), {}
  function format.add(run)
    local lines = { (run.problem and paint("red", "FAIL ") or paint("green", "ok   ")) .. run_line(run) }
    if run.output then lines[2] = "  printed:\n" .. wording.indent(wording.output(run) or "", "    ") end
    if run.problem then
      lines[#lines + 1] = wording.indent(run.problem .. "\nrerun: " .. rerun(run), "  ")
    else
      ranges:add(run.number)
    end
    io.stdout:write(table.concat(lines, "\n"), "\n")
  end
  function format.finish(tally)
    print()
    if tally.passed > 0 then print(plan.shards > 1 and "Passes, among this shard's runs:" or "Passes:") end
    ranges:each_line(function(line)
      print("  " .. line)
    end)
    print(
      paint(
        tally.failed > 0 and "red" or "green",
        ("%d passed, %d failed"):format(tally.passed, tally.failed)
      )
    )
  end
  return format
end

---@param plan carom.sweep.Plan
---@return carom.sweep.Format
function formats.json(plan)
  local lead, order, format = '{"carom":1,"runs":[\n', {}, {}
  for i, axis in ipairs(plan.axes) do
    order[i] = axis.name
  end
  local fields = { "params", "passed", "result", "error", "rerun" }
  function format.add(run)
    local object = { params = json.object({}, order), passed = not run.problem, error = run.problem }
    for i, name in ipairs(order) do
      object.params[name] = value_of(run, i)
    end
    object.result, object.rerun = run.results and json.raw(run.results.json), run.problem and rerun(run)
    io.stdout:write(lead, json.encode(json.object(object, fields)))
    lead = ",\n"
  end
  function format.finish(tally)
    io.stdout:write(tally.passed + tally.failed == 0 and lead or "\n", "]}\n")
  end
  return format
end

--- A later run may bring a new result, and so a new column. Until the end, rows wait in a temporary file.
---@param plan carom.sweep.Plan
---@return carom.sweep.Format
function formats.csv(plan)
  local spool, header, taken, column_of, format = assert(io.tmpfile()), {}, {}, {}, {}
  for _, name in ipairs { "passed", "error", "rerun" } do
    taken[name] = true
  end
  local function add_column(name, prefix)
    while taken[name] do
      name = prefix .. name
    end
    header[#header + 1], taken[name] = name, true
    return #header
  end
  for _, axis in ipairs(plan.axes) do
    add_column(axis.name, "param.")
  end
  header[#header + 1] = "passed"

  function format.add(run)
    local cells, results = {}, run.results or NO_RESULTS
    for i = 1, #plan.axes do
      cells[i] = value_of(run, i)
    end
    cells[#plan.axes + 1] = not run.problem
    for _, name in ipairs(results.names) do
      column_of[name] = column_of[name] or add_column(name, "result.")
      cells[column_of[name]] = results.values[name]
    end
    local start = csv.row(cells, #header):sub(1, -2)
    local rest = csv.row({ run.problem, run.problem and rerun(run) }, 2)
    assert(spool:write(("I4I4I4"):pack(#header, #start, #rest), start, rest))
  end
  function format.finish(tally)
    local columns = #header
    io.stdout:write(csv.row(table.move({ "error", "rerun" }, 1, 2, columns + 1, header)))
    assert(spool:seek "set")
    for _ = 1, tally.passed + tally.failed do
      local count, start, rest = ("I4I4I4"):unpack(spool:read(12))
      io.stdout:write(spool:read(start), (","):rep(columns - count + 1), spool:read(rest))
    end
  end
  return format
end

return formats
