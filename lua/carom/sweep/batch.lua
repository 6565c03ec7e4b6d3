--- Some runs of a sweep, for one worker. It forks a process for each, so that no global, module or limit of
--- one run reaches another. Forks from the parent would cost more: after each, it would fault on every page
--- that it writes to.
local LooseEnds = require "carom.script.loose_ends"
local filters = require "carom.filters.world"
local grid = require "carom.sweep.grid"
local host = require "carom.host"
local output = require "carom.workers.output"
local params = require "carom.params"
local process = require "carom.process"
local results = require "carom.sweep.results"
local script = require "carom.script"

--- The exit status of a run that has told its ending. It is not 0, which a C module's `exit` might give.
local TOLD = 100

---@class carom.sweep.Ending What a run tells as it ends.
---@field problem? string
---@field results? carom.sweep.Results
---@field asked? carom.params.Param[] This and the rest are nil if it died first.
---@field reached? table<string, true>
---@field notes? string[] Its loose ends.
---@field modules? string[] Those of carom that it had loaded.

---@class carom.sweep.Run: carom.sweep.Ending
---@field plan carom.sweep.Plan
---@field number integer
---@field texts string[] Its value along each axis.
---@field output? string The end of what it printed.
---@field omitted? integer
---@field limit? boolean Whether a time or memory limit stopped it.

---@class carom.sweep.Batch: carom.workers.Job
---@field plan carom.sweep.Plan
---@field runs carom.sweep.Run[]
---@field finished integer How many of them have ended.
---@field on_end fun(run: carom.sweep.Run)
local Batch = {}
Batch.__index = Batch

---@return string[]
local function own_modules()
  local names = {}
  for name in pairs(package.loaded) do
    if package.preload[name] and name:find "^carom%." then names[#names + 1] = name end
  end
  return names
end

--- Never returns.
---@param run carom.sweep.Run
---@param send fun(message: table)
---@param learns boolean Whether to tell which modules it loaded.
local function perform(run, send, learns)
  local plan, loose_ends = run.plan, LooseEnds.of_session()
  local function finish(problem, returned)
    local ending = { problem = problem, asked = params.asked, reached = filters.reached }
    host.limit(nil, plan.max_memory)
    if not problem then
      ending.results, ending.problem = results.read(returned)
      ending.notes = loose_ends:list()
    end
    ending.modules = learns and own_modules() or nil
    send(ending)
    process.exit(TOLD)
  end
  rawset(os, "exit", function(status)
    local call, failed = script.exit_call(status)
    finish(failed and call or nil)
  end)
  for i, axis in ipairs(plan.axes) do
    params.given[axis.name] = run.texts[i]
  end
  host.reseed(plan.seed)
  host.limit(plan.timeout, plan.max_memory)
  finish(script.call(plan.chunk, plan.path, plan.arguments))
end

--- A run that ends by itself has told all. Of any other, the worker tells how it ended.
function Batch:work(send)
  -- Otherwise every run might start with a collection that is due, and copy the pages that it touches.
  collectgarbage "step"
  for i = self.finished + 1, #self.runs do
    local how = process.fork_and_wait()
    if not how then perform(self.runs[i], send, i == 1) end
    if how ~= TOLD then send { index = i, how = how } end
  end
end

---@param run carom.sweep.Run
---@param how? integer|string How its process ended, if that was before the run did.
---@param silent? boolean
function Batch:close(run, how, silent)
  if how then
    run.problem, run.limit = output.cause(run, how, silent and self.plan.timeout or nil)
  end
  output.keep(run)
  self.finished = self.finished + 1
  self.on_end(run)
end

function Batch:hear(message)
  local run = self.runs[self.finished + 1]
  if message.how then return message.index > self.finished and self:close(run, message.how) or nil end
  for field, value in pairs(message) do
    run[field] = value
  end
  self:close(run)
end

function Batch:overhear(printed)
  local run = self.runs[self.finished + 1]
  if run then output.keep(run, printed) end
end

--- A worker that was killed fails the run that it was on. A new one then does the rest.
function Batch:ended(how, silent)
  local run = self.runs[self.finished + 1]
  if run then self:close(run, how, silent) end
  return self.finished < #self.runs
end

---@param plan carom.sweep.Plan
---@param first integer These count this shard's runs only.
---@param last integer
---@param on_end fun(run: carom.sweep.Run) Called as soon as each has ended.
---@return carom.sweep.Batch
return function(plan, first, last, on_end)
  local batch = { plan = plan, runs = {}, finished = 0, on_end = on_end }
  batch.patience = plan.timeout + output.GRACE_SECONDS
  for index = first, last do
    local run = { plan = plan, number = plan.shard + (index - 1) * plan.shards, texts = {} }
    for i, place in ipairs(grid.places(plan.axes, run.number)) do
      run.texts[i] = plan.axes[i].text(place)
    end
    batch.runs[#batch.runs + 1] = run
  end
  return setmetatable(batch, Batch)
end
