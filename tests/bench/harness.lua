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

-- Prints a row of a Markdown table, and returns its number of cells. An argument is a cell or a list.
function harness.print_row(...)
  local cells = {}
  for _, part in ipairs { ... } do
    part = type(part) == "table" and part or { part }
    table.move(part, 1, #part, #cells + 1, cells)
  end
  print("| " .. table.concat(cells, " | ") .. " |")
  return #cells
end

function harness.print_header(...)
  print(("|---"):rep(harness.print_row(...)) .. "|")
end

-- Reads "x y x y ..." as a list of { x, y }. A body at "nan" counts as infinitely far away.
function harness.positions(line)
  local positions = {}
  for x, y in line:gmatch "(%S+) (%S+)" do
    positions[#positions + 1] = { x = tonumber(x) or -math.huge, y = tonumber(y) or -math.huge }
  end
  return positions
end

function harness.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

local function shell_line(command)
  local words = {}
  for i, word in ipairs(command) do
    words[i] = cli.quote(word)
  end
  return table.concat(words, " ")
end

local function add_timing(bench, repeats)
  -- Returns { seconds, megabytes, output, figure }. Raises unless the status is `command.status`, or 0.
  function bench.run(command)
    local line = shell_line { bench.build .. "bench_stopwatch", table.unpack(command) }
    local run = cli.shell(line, { env = { LUA_CPATH_5_4 = bench.build .. "?.so;;" } })
    if run.status ~= (command.status or 0) then
      error(("%s ended with status %d\n%s"):format(shell_line(command), run.status, run.stderr), 0)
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

  -- Returns `read(next_line)`, which may leave off early: the closed pipe then ends the program. Raises if
  -- the output ends first.
  function bench.stream(command, read)
    local errors = bench.path "stderr"
    local pipe <close> = assert(io.popen(("%s 2>%s"):format(shell_line(command), cli.quote(errors))))
    return (
      read(function()
        local line = pipe:read()
        if line then return line end
        local file <close> = assert(io.open(errors))
        error(("%s ended early\n%s"):format(shell_line(command), file:read "a"), 0)
      end)
    )
  end
end

local function add_reporting(bench)
  -- Counts a miss. Targets are set for the full size, and are not judged below it.
  function bench.misses(value, target)
    local met = target.at_least and value >= target.at_least or target.at_most and value <= target.at_most
    if met or bench.scale < 1 then return false end
    bench.missed = bench.missed + 1
    return true
  end

  -- "at least 1.5: met".
  function bench.judge(value, target)
    if not target then return "" end
    local text = ("at %s %g"):format(target.at_least and "least" or "most", target.at_least or target.at_most)
    if bench.scale < 1 then return text end
    return text .. (bench.misses(value, target) and ": MISSED" or ": met")
  end

  function bench.report(label, value, unit, target)
    local row = ("  %-72s %8s %-9s %s"):format(label, harness.number(value), unit, bench.judge(value, target))
    print((row:gsub(" +$", "")))
  end

  function bench.skip(label, reason)
    print(("  %-72s skipped: %s"):format(label, reason))
  end

  -- Skips what needs a browser if there is none to drive, and returns whether it did.
  function bench.skip_without_browser(label)
    local lacking =
      not os.execute '[ -d tests/browser/node_modules ] && command -v "${CHROMIUM:-chromium}" >/dev/null'
    if lacking then
      bench.skip(label, "install Chromium, and run tests/browser/run.sh once for its driver")
    end
    return lacking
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
