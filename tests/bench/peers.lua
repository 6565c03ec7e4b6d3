-- The six scenes in carom and in its peers.
local harness = require "bench.harness"

local FOLDER = "tests/bench/scenes"

-- `floor` is the least that the faster peer's time over carom's may be, and `over_c` the most that carom's
-- time over plain C's may be.
local peers = {
  scenes = {
    { name = "circles", count = 1000, steps = 1000, floor = 1.5, over_c = 1.15 },
    { name = "boxes", count = 1000, steps = 1000, floor = 1.5, over_c = 1.15 },
    { name = "swarm", count = 5000, steps = 600, floor = 4 },
    { name = "platformer", count = 300, steps = 600, floor = 2.5 },
    { name = "chains", count = 100, steps = 600, floor = 1.5 },
    { name = "small", count = 1000, steps = 120, floor = 1.2 },
  },
  engines = { { name = "carom" }, { name = "love" }, { name = "pymunk" }, { name = "c" } },
}

local MEAN = { at_least = 2 }
local ROW = "%-11s %7s  %-7s %8s %8s %9s"

local function command_of(bench, engine, scene)
  local command = ({
    carom = { bench.carom, "run", "--quiet", FOLDER .. "/with_carom.lua" },
    love = { "love", FOLDER },
    pymunk = { os.getenv "PYTHON" or "python3", FOLDER .. "/with_pymunk.py" },
    c = { bench.build .. "bench_chipmunk" },
  })[engine.name]
  return table.move({ scene.name, bench.sized(scene.count), scene.steps }, 1, 3, #command + 1, command)
end

-- Prints a row for each engine, and returns their seconds by name.
local function time_scene(bench, scene, engines)
  local commands, seconds = {}, {}
  for i, engine in ipairs(engines) do
    commands[i] = command_of(bench, engine, scene)
  end
  for i, result in ipairs { bench.compare(table.unpack(commands)) } do
    local time, memory = harness.number(result.seconds), harness.number(result.megabytes)
    print(
      ROW:format(scene.name, bench.sized(scene.count), engines[i].name, time, memory, result.figure // 1 | 0)
    )
    seconds[engines[i].name] = result.seconds
  end
  return seconds
end

local function report_peers(bench, scenes, times)
  print "\nThe faster peer's time over carom's"
  local product = 1
  for i, scene in ipairs(scenes) do
    local seconds = times[i]
    local peer = (seconds.love or math.huge) < (seconds.pymunk or math.huge) and "love" or "pymunk"
    local ratio = seconds[peer] / seconds.carom
    product = product * ratio
    bench.report(("%s (%s)"):format(scene.name, peer), ratio, "times", { at_least = scene.floor })
  end
  bench.report("geometric mean", product ^ (1 / #scenes), "times", #scenes == #peers.scenes and MEAN or nil)
end

local function report_plain_c(bench, scenes, times)
  print "\ncarom's time over plain C's"
  for i, scene in ipairs(scenes) do
    bench.report(
      scene.name,
      times[i].carom / times[i].c,
      "times",
      scene.over_c and { at_most = scene.over_c }
    )
  end
end

function peers.run(bench, scenes, engines)
  print(ROW:format("scene", "count", "engine", "seconds", "peak MB", "contacts"))
  local times = {}
  for i, scene in ipairs(scenes) do
    times[i] = time_scene(bench, scene, engines)
  end
  local ran = times[1]
  if ran.carom and (ran.love or ran.pymunk) then report_peers(bench, scenes, times) end
  if ran.carom and ran.c then report_plain_c(bench, scenes, times) end
end

return peers
