-- Times whole processes, and holds figures against their targets.
local cli = require "support.cli"

local harness = {}

local function middle(results, field)
  local values = {}
  for i, result in ipairs(results) do
    values[i] = result[field]
  end
  table.sort(values)
  return (values[(#values + 1) // 2] + values[#values // 2 + 1]) / 2
end

-- The last word of a program's output, if it is a number: a figure that the program took itself.
local function figure_of(output)
  return tonumber(output:sub(-64):match "(%S+)%s*$" or "")
end

-- Three significant digits, with no exponent.
function harness.number(value)
  local size = math.abs(value)
  return ("%%.%df"):format(size >= 100 and 0 or size >= 10 and 1 or size >= 1 and 2 or 3):format(value)
end

local function add_timing(bench, repeats)
  -- Returns { seconds, megabytes, output, figure }. Raises unless the status is `command.status`, or 0.
  function bench.run(command)
    local words = { cli.quote(bench.build .. "bench_stopwatch") }
    for i, word in ipairs(command) do
      words[i + 1] = cli.quote(word)
    end
    local run = cli.shell(table.concat(words, " "), { env = { LUA_CPATH_5_4 = bench.build .. "?.so;;" } })
    if run.status ~= (command.status or 0) then
      error(("%s ended with status %d\n%s"):format(table.concat(words, " ", 2), run.status, run.stderr), 0)
    end
    local output, seconds, bytes = run.stdout:match "^(.*)\n(%S+) (%d+)\n$"
    return {
      seconds = tonumber(seconds),
      megabytes = bytes / 1e6,
      output = output,
      figure = figure_of(output),
    }
  end

  -- Runs the commands in turn, so that a slow spell of the machine meets them all. Returns their medians.
  -- A first command that is very short may ask for more `rounds` in each repeat.
  function bench.compare(...)
    local runs, medians = {}, {}
    for round = 1, repeats * ((...).rounds or 1) do
      for i, command in ipairs { ... } do
        runs[i] = runs[i] or {}
        runs[i][round] = bench.run(command)
      end
    end
    for i, results in ipairs(runs) do
      medians[i] = {
        seconds = middle(results, "seconds"),
        megabytes = middle(results, "megabytes"),
        figure = results[1].figure and middle(results, "figure"),
        output = results[1].output,
      }
    end
    return table.unpack(medians)
  end
  bench.median = bench.compare
end

local function add_reporting(bench)
  -- "at least 1.5: met". Targets are set for the full size, and are not judged below it.
  function bench.judge(value, target)
    if not target then return "" end
    local limit = target.at_least or target.at_most
    local met = target.at_least and value >= limit or target.at_most and value <= limit
    local text = ("at %s %g"):format(target.at_least and "least" or "most", limit)
    if bench.scale < 1 then return text end
    bench.missed = bench.missed + (met and 0 or 1)
    return text .. (met and ": met" or ": MISSED")
  end

  function bench.report(label, value, unit, target)
    local row = ("  %-72s %8s %-9s %s"):format(label, harness.number(value), unit, bench.judge(value, target))
    print((row:gsub(" +$", "")))
  end

  function bench.skip(label, reason)
    print(("  %-72s skipped: %s"):format(label, reason))
  end
end

-- `scale` multiplies each size. Closing the result removes its scratch folder.
function harness.new(scale, repeats)
  local folder = cli.folder()
  local bench = { carom = cli.carom, build = cli.carom:match "^.*/", scale = scale, missed = 0 }
  add_timing(bench, repeats)
  add_reporting(bench)

  function bench.sized(count)
    return math.max(1, math.floor(count * bench.scale + 0.5))
  end

  function bench.path(name)
    return folder.path .. "/" .. name
  end

  function bench.write(name, text)
    folder:write(name, text)
    return bench.path(name)
  end

  return setmetatable(bench, {
    __close = function()
      folder:remove()
    end,
  })
end

return harness
