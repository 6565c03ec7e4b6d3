--- Runs a sweep on the workers, showing progress on a terminal.
local carom = require "carom"
local exit = require "carom.terminal.exit"
local new_batch = require "carom.sweep.batch"
local new_progress = require "carom.terminal.progress"
local params = require "carom.params"
local pool = require "carom.workers.pool"
local process = require "carom.process"

---@class carom.sweep.Plan
---@field program string How this executable was named on the command line.
---@field path string
---@field chunk function The script, compiled.
---@field arguments string[]
---@field axes carom.sweep.Axis[]
---@field size integer The runs of the whole sweep.
---@field runs integer Those of this shard, which has every `shards`th, from number `shard` on.
---@field shard integer
---@field shards integer
---@field width integer How many workers run at once.
---@field seed integer
---@field timeout number For each run.
---@field timeout_given boolean
---@field max_memory number
---@field rerun_flags string[]
---@field types table<string, string> Of each parameter that a run has asked for.

---@class carom.sweep.Tally
---@field passed integer
---@field failed integer
---@field asked carom.params.Param[]
---@field reached table<string, true> The mods and filter files that reached a world.
---@field heard boolean Whether any run got to its end, and so could tell of those two.

--- Batches are small enough that the last ones keep no worker waiting for long.
local LARGEST_BATCH, BATCHES_A_WORKER = 64, 32

--- The dynamic linker looks up Chipmunk's functions at their first call. It does so here, not in each run.
local function warm_up()
  local world <close> = carom.world()
  world:body { box = { 2, 2 }, angle = 1 }
  world:body { circle = 1 }
  world:step(2)
end

---@param plan carom.sweep.Plan
---@param tally carom.sweep.Tally
---@param run carom.sweep.Run
local function count(plan, tally, run)
  local outcome = run.problem and "failed" or "passed"
  tally[outcome], tally.heard = tally[outcome] + 1, tally.heard or run.asked ~= nil
  -- What is loaded here, later runs need not load again.
  for _, name in ipairs(run.modules or {}) do
    require(name)
  end
  for _, param in ipairs(run.asked or {}) do
    if not plan.types[param.name] then
      plan.types[param.name], tally.asked[#tally.asked + 1] = type(param.default), param
    end
  end
  for path in pairs(run.reached or {}) do
    tally.reached[path] = true
  end
end

--- Returns functions that count a run as it ends, show how far the sweep is, and take that line away again.
---@param plan carom.sweep.Plan
---@return fun(run: carom.sweep.Run) note
---@return fun() show
---@return fun() clear
local function progress(plan)
  local write, started = new_progress(io.stderr), process.clock()
  local ended, failed = 0, 0
  local function note(run)
    ended, failed = ended + 1, failed + (run.problem and 1 or 0)
  end
  local function show()
    if not write then return end
    local left = ended > 0
      and (", %.0f s left"):format((process.clock() - started) / ended * (plan.runs - ended))
    io.stdout:flush()
    write(("[%d/%d runs, %d failed%s] "):format(ended, plan.runs, failed, left or ""))
  end
  return note, show, function()
    if write then write "" end
  end
end

--- Says each thing once, as soon as it is known: a long sweep should not run in vain.
---@param plan carom.sweep.Plan
---@param tally carom.sweep.Tally
---@return fun(run: carom.sweep.Run)
local function warner(plan, tally)
  local said, checked = {}, plan.runs <= 100
  return function(run)
    for _, note in ipairs(run.notes or {}) do
      if not said[note] then exit.warn(note) end
      said[note] = true
    end
    for _, message in ipairs(not checked and run.asked and params.unasked(tally.asked) or {}) do
      exit.warn("so far, " .. message)
    end
    checked = checked or run.asked ~= nil
  end
end

--- After Ctrl-C, `finish` gets the runs done so far before the process ends.
---@param plan carom.sweep.Plan
---@param add fun(run: carom.sweep.Run) Called for each run, in order.
---@param finish fun(tally: carom.sweep.Tally)
---@return carom.sweep.Tally
return function(plan, add, finish)
  local tally = { passed = 0, failed = 0, asked = {}, reached = {}, heard = false }
  local warn, note, show, clear = warner(plan, tally), progress(plan)
  local size = math.min(plan.runs // (plan.width * BATCHES_A_WORKER) + 1, LARGEST_BATCH)
  local batches = setmetatable({}, {
    __len = function()
      return (plan.runs + size - 1) // size
    end,
    __index = function(started, index)
      started[index] = new_batch(plan, (index - 1) * size + 1, math.min(index * size, plan.runs), note)
      return started[index]
    end,
  })
  local function conclude()
    clear()
    finish(tally)
  end
  warm_up()
  pool.run(batches, plan.width, function(batch)
    clear()
    for _, run in ipairs(batch.runs) do
      count(plan, tally, run)
      warn(run)
      add(run)
    end
  end, show, conclude)
  conclude()
  return tally
end
