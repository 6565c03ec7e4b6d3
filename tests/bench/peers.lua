-- The eight scenes in carom and in its peers. A time counts only with a right answer, so each engine first
-- runs each scene untimed, for its check, and a peer gets the fewest sub-steps that pass.
local checks = require "bench.scenes.checks"
local engines = require "bench.engines"
local harness = require "bench.harness"

local FOLDER = "tests/bench/scenes"
local MOST_SUB_STEPS = 64
local MEAN_FLOOR = 3

-- The check reads positions after each `every` steps. `floor` is the least that the faster peer's time over
-- carom's may be.
local peers = {
  scenes = {
    { name = "circles", count = 1000, steps = 1000, check = checks.bin, every = 20, floor = 2 },
    { name = "boxes", count = 1000, steps = 1000, check = checks.bin, every = 20, floor = 2 },
    { name = "stirred", count = 600, steps = 600, check = checks.bin, every = 20, floor = 1.5 },
    { name = "props", count = 1000, steps = 600, check = checks.props, every = 60, floor = 2 },
    { name = "swarm", count = 5000, steps = 600, check = checks.swarm, every = 600, floor = 4.5 },
    { name = "platformer", count = 300, steps = 600, check = checks.platformer, every = 5, floor = 2.2 },
    { name = "chains", count = 100, steps = 600, check = checks.chains, every = 1, floor = 3 },
    { name = "small", count = 1000, steps = 120, check = checks.small, every = 120, floor = 2 },
  },
  engines = { engines.carom, engines.love, engines.pymunk },
}

local function command_of(bench, engine, scene, every, sub_steps)
  local count = bench.sized(scene.count)
  return engine.command(
    bench,
    FOLDER,
    scene.name,
    count,
    scene.steps,
    every,
    engine.is_peer and sub_steps or nil
  )
end

-- What is wrong with a run, or nil. A run that goes wrong is stopped there.
local function fault_of(bench, engine, scene, sub_steps)
  return bench.stream(command_of(bench, engine, scene, scene.every, sub_steps), function(next_line)
    local run = {}
    function run.samples()
      local line = next_line()
      run.contacts = tonumber(line)
      return not run.contacts and harness.positions(line) or nil
    end
    return scene.check(run, bench.sized(scene.count), scene.steps)
  end)
end

-- Returns { sub_steps }, or { fault } if none will do. carom runs only as it is.
local function search(bench, engine, scene)
  local fault
  for sub_steps = 1, engine.is_peer and MOST_SUB_STEPS or 1 do
    fault = fault_of(bench, engine, scene, sub_steps)
    if not fault then return { sub_steps = sub_steps } end
  end
  return { fault = fault }
end

-- For each engine, what `search` found, with the seconds `at_defaults` and the `seconds` of a right answer.
local function measure(bench, scene, chosen)
  local results, commands, places = {}, {}, {}
  for i, engine in ipairs(chosen) do
    results[i], places[i] = search(bench, engine, scene), #commands + 1
    table.insert(commands, command_of(bench, engine, scene, 0, 1))
    if (results[i].sub_steps or 1) > 1 then
      table.insert(commands, command_of(bench, engine, scene, 0, results[i].sub_steps))
    end
  end
  local times = { bench.compare(table.unpack(commands)) }
  for i, result in ipairs(results) do
    result.at_defaults = times[places[i]].seconds
    result.seconds = result.sub_steps and times[places[i] + (result.sub_steps > 1 and 1 or 0)].seconds
  end
  return results
end

local function time_cell(result)
  local at_defaults = harness.number(result.at_defaults) .. " s"
  if result.fault then return ("**%s** (%s)"):format(result.fault, at_defaults) end
  if result.sub_steps == 1 then return at_defaults end
  return ("%s s with %d sub-steps (%s with 1)"):format(
    harness.number(result.seconds),
    result.sub_steps,
    at_defaults
  )
end

-- The faster peer's time over carom's, if both have a right answer.
local function ratio_of(chosen, results)
  local own, fastest
  for i, engine in ipairs(chosen) do
    local seconds = results[i].seconds
    if not engine.is_peer then
      own = seconds
    elseif seconds then
      fastest = math.min(seconds, fastest or seconds)
    end
  end
  return own and fastest and fastest / own
end

local function ratio_cell(bench, ratio, floor)
  if not ratio then return "" end
  local missed = floor and bench.misses(ratio, { at_least = floor })
  return (missed and "**%s**" or "%s"):format(harness.number(ratio))
end

function peers.run(bench, scenes, chosen)
  local blanks, product = {}, 1
  harness.print_header("Scene", "Count", engines.titles(chosen), "Faster peer ÷ carom", "Floor")
  for _, scene in ipairs(scenes) do
    local results, cells = measure(bench, scene, chosen), {}
    for i, result in ipairs(results) do
      cells[i], blanks[i] = time_cell(result), ""
      if result.fault and not chosen[i].is_peer then bench.missed = bench.missed + 1 end
    end
    local ratio = ratio_of(chosen, results)
    product = product and ratio and product * ratio
    local name, count = "`" .. scene.name .. "`", bench.sized(scene.count)
    harness.print_row(name, count, cells, ratio_cell(bench, ratio, scene.floor), scene.floor)
  end
  if not product then return end
  local floor = #scenes == #peers.scenes and MEAN_FLOOR or nil
  harness.print_row(
    "Geometric mean",
    "",
    blanks,
    ratio_cell(bench, product ^ (1 / #scenes), floor),
    floor or ""
  )
end

return peers
