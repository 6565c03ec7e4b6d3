-- Every figure but the comparison with the peers. Each section is a function of the harness.
local harness = require "bench.harness"

local HOSTS = { "carom run", "module" }

-- The command that runs a case of probes/, with further options for `carom run`.
local function probe(bench, host, group, case, count, ...)
  if host == "module" then return { "lua5.4", "tests/bench/probe.lua", group, case, count } end
  return { bench.carom, "run", "--quiet", "tests/bench/probe.lua", group, case, count, ... }
end

local function sized(bench, case, count, ...)
  return probe(bench, "carom run", "sizes", case, bench.sized(count), ...)
end

local function start_up(bench)
  local script = bench.write(
    "one_step.lua",
    'local world = require("carom").world()\nworld:body { circle = 1 }\nworld:step()'
  )
  local run, module = bench.compare({ bench.carom, "run", script, rounds = 10 }, { "lua5.4", script })
  bench.report("a one-step script, carom run", run.seconds * 1e3, "ms", { at_most = 10 })
  bench.report("a one-step script, module", module.seconds * 1e3, "ms")
end

local function growth(group)
  local row = "  %-50s %-9s %7s %8s %8s %6s %-18s %6s %s"
  return function(bench)
    print(row:format("", "", "count", "seconds", "at 10x", "time", "", "memory", ""))
    for i, case in ipairs(require("bench.probes." .. group)) do
      for _, host in ipairs(HOSTS) do
        local count, number = bench.sized(case.count), harness.number
        local one, ten =
          bench.compare(probe(bench, host, group, i, count), probe(bench, host, group, i, 10 * count))
        local time, memory = ten.figure / one.figure, ten.megabytes / one.megabytes
        local times = { case.label, host, count, number(one.figure), number(ten.figure) }
        local ratios = {
          number(time),
          bench.judge(time, { at_most = 15 }),
          number(memory),
          bench.judge(memory, { at_most = 11 }),
        }
        print(row:format(table.unpack(table.move(ratios, 1, 4, 6, times))))
      end
    end
  end
end

local function calls(bench)
  for i, case in ipairs(require "bench.probes.calls") do
    for _, host in ipairs(HOSTS) do
      local count = bench.sized(case.count)
      local result = bench.median(probe(bench, host, "calls", i, count))
      bench.report(case.label .. ", " .. host, result.figure / count * 1e6, "us", case.target)
    end
  end
  local garbage = bench.run(sized(bench, "getter_garbage", 100000)).figure
  bench.report("garbage from six getters", garbage, "bytes", { at_most = 0 })
end

local function library(bench)
  for i, case in ipairs(require "bench.probes.library") do
    local count = bench.sized(case.count)
    local own, stock = bench.compare(
      probe(bench, "carom run", "library", i, count),
      probe(bench, "module", "library", i, count)
    )
    local label = ("%s (%s ns each), over stock Lua"):format(
      case.label,
      harness.number(own.figure / count * 1e9)
    )
    bench.report(label, own.figure / stock.figure, "times")
  end
end

local function log(bench)
  local millions, rate = bench.sized(1e6) / 1e6, { at_least = 1 }
  local written, streamed, unwritten = bench.compare(
    sized(bench, "write_log", 1e6),
    sized(bench, "events", 1e6, "--log", bench.path "log.jsonl"),
    sized(bench, "events", 1e6)
  )
  bench.report("JSON Lines, writing a kept log to a file", millions / written.figure, "million/s", rate)
  bench.report("JSON Lines, a whole run with --log", millions / streamed.seconds, "million/s", rate)
  bench.report("the same run without --log", millions / unwritten.seconds, "million/s")
end

local function maps(bench)
  local tiles, tiled = bench.compare(sized(bench, "tiles", 1e6), sized(bench, "tiled", 1e6))
  bench.report("1000x1000 tiles from rows", tiles.figure, "s", { at_most = 1 })
  bench.report("1000x1000 tiles from a .tmx file", tiled.figure, "s", { at_most = 1 })
  local objects = bench.compare(sized(bench, "tiled_objects", 1e4))
  bench.report("10,000 polygons from a .tmx file", objects.figure, "s")
end

local function characters(bench)
  local seconds = bench.median(sized(bench, "characters", 1e6)).figure
  bench.report("1,000 walking on 1000x1000 tiles, over real time", 10 / seconds, "times", { at_least = 10 })
end

-- Each layer collides with every third, itself included, so `lint` finds nothing.
local function pair_table(count)
  local names, rows = {}, {}
  for i = 1, count do
    names[i] = ('"layer%d"'):format(i)
  end
  for i = 1, count do
    local others = {}
    for j = i, count, 3 do
      others[#others + 1] = names[j]
    end
    rows[i] = ("layer%d = { %s }"):format(i, table.concat(others, ", "))
  end
  return ("return { layers = { %s }, collide = {\n%s } }"):format(
    table.concat(names, ", "),
    table.concat(rows, ",\n")
  )
end

local function filters(bench)
  local setup = bench.write("layers.lua", pair_table(math.min(256, bench.sized(256) + 1)))
  for _, name in ipairs { "matrix", "lint" } do
    bench.report(
      name .. ", 256 layers",
      bench.median({ bench.carom, name, setup }).seconds,
      "s",
      { at_most = 0.5 }
    )
  end
  bench.report(
    "why, 256 layers",
    bench.median({ bench.carom, "why", setup, "layer1", "layer2" }).seconds,
    "s"
  )
  for _, mod in ipairs {
    { "loops", "while true do end" },
    { "eats memory", 'local s = "x" while true do s = s .. s end' },
  } do
    local result =
      bench.run { bench.carom, "lint", setup, "--mod", bench.write("mod.lua", mod[2]), status = 2 }
    bench.report("refusing a mod that " .. mod[1], result.seconds, "s", { at_most = 1 })
  end
end

local function memory(bench)
  bench.report(
    "100,000 loose bodies",
    bench.run(sized(bench, "loose", 1e5)).megabytes,
    "MB",
    { at_most = 150 }
  )
  for _, flat in ipairs {
    { "100,000 worlds made and dropped", "worlds", 1e5 },
    { "10 million short-lived bodies, log streamed", "short_lived", 1e7, "--log", "/dev/null" },
  } do
    local tenth = bench.run(sized(bench, flat[2], flat[3] / 10, table.unpack(flat, 4)))
    local whole = bench.run(sized(bench, table.unpack(flat, 2)))
    bench.report(("%s (%s s)"):format(flat[1], harness.number(whole.seconds)), whole.megabytes, "MB")
    bench.report("  over a tenth as many", whole.megabytes / tenth.megabytes, "times", { at_most = 1.2 })
  end
end

local function limits(bench)
  local function report(label, command)
    local result = bench.run(command)
    bench.report(("%s (%s MB)"):format(label, harness.number(result.megabytes)), result.seconds, "s")
  end
  report("200,000 bodies, 10 steps", sized(bench, "loose", 2e5))
  report("1,000,000 contacts at once", sized(bench, "contacts", 1e6))
  report("10,000,000 events kept", sized(bench, "events", 1e7))
  for _, things in ipairs { "bodies", "contacts", "events" } do
    local label = "reaching the limit on " .. things
    if bench.scale < 1 then
      bench.skip(label, "only at full size")
    else
      report(label, sized(bench, "too_many_" .. things, 1))
    end
  end
  local spin = bench.write("spin.lua", "while true do pcall(function() while true do end end) end")
  report("stopped by --timeout 0.1", { bench.carom, "run", spin, "--timeout", 0.1, status = 3 })
  local hoard = bench.write("hoard.lua", "local all = {} while true do pcall(table.insert, all, {}) end")
  report("stopped by --max-memory 20", { bench.carom, "run", hoard, "--max-memory", 20, status = 3 })
end

local function from_file(name)
  return function(bench)
    require("bench." .. name)(bench)
  end
end

return {
  { name = "start", title = "Start-up", run = start_up },
  { name = "growth", title = "Ten times the count", run = growth "objects" },
  { name = "layouts", title = "Ten times the bodies, by layout, 30 steps", run = growth "layouts" },
  { name = "calls", title = "One call, among 10,000 shapes", run = calls },
  { name = "library", title = "The repeatable standard library", run = library },
  { name = "log", title = "Events a second", run = log },
  { name = "maps", title = "Loading a map", run = maps },
  { name = "characters", title = "Characters", run = characters },
  { name = "filters", title = "Filter commands", run = filters },
  { name = "projects", title = "Reading a game's project", run = from_file "projects" },
  { name = "memory", title = "Peak memory", run = memory },
  { name = "limits", title = "Limits", run = limits },
  { name = "runner", title = "carom test", run = from_file "runner" },
  { name = "sweep", title = "carom sweep", run = from_file "sweep" },
  { name = "replay", title = "Replays", run = from_file "replay" },
  { name = "play", title = "carom play", run = from_file "play" },
}
