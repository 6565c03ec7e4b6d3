--- Drives busted through one spec file, and tells an observer of each block and test with its hooks.
local identity = require "carom.golden.identity"
local traceback = require "carom.script.traceback"

local engine = {}

---@class carom.workers.Observer
---@field enter fun(kind: "test"|"block", id: carom.golden.Identity, line?: integer): boolean False skips it.
---@field begin fun() A test is about to run its `before_each` hooks.
---@field fail fun(message: string)
---@field pend fun()
---@field leave fun()

local MOST_LEVELS = 200

local busted = require "busted.core"()
local blocks = require "busted.block"(busted)
local load_filters = require "busted.modules.filter_loader"()
local execute = require "busted.execute"(busted)
local installed = debug.getinfo(busted.safe, "S").source:match "^(.*)busted/core%.lua$"

---@type carom.workers.Observer
local observer

--- Whether a function belongs to the user, rather than to carom, busted or a library installed with busted.
---@param info debuginfo
---@return boolean
local function is_users(info)
  local source = info.source
  return info.what ~= "C" and not source:find "^=%[carom%]" and source:sub(1, #installed) ~= installed
end

--- The user's functions on the stack, innermost first.
---@param most integer
---@return debuginfo[]
local function users_frames(most)
  local frames = {}
  for level = 3, MOST_LEVELS do
    local info = debug.getinfo(level, "Sl")
    if not info or #frames == most then break end
    if is_users(info) then frames[#frames + 1] = info end
  end
  return frames
end

--- busted's own formats a whole traceback for every `it`, which costs more than a small scenario.
function busted.getTrace()
  return users_frames(1)[1] or { short_src = "?", currentline = 0 }
end

--- busted calls this where an error is raised, so the stack is still there to be read.
local rewrite = busted.rewriteMessage
function busted.rewriteMessage(element, message, trace)
  trace.frames = {}
  for i, info in ipairs(users_frames(10)) do
    trace.frames[i] = info.short_src .. ":" .. info.currentline
  end
  return rewrite(element, message, trace)
end

---@param element table
---@param run fun(element: table)
local function run_test(element, run)
  -- A lazy set-up belongs to the block: it must not use up the first test's random numbers.
  local block = busted.context.parent(element)
  if not blocks.lazySetup(block) then return observer.fail "not run, because a lazy_setup failed" end
  observer.begin()
  run(element)
end

local AROUND = {
  it = run_test,
  pending = function()
    observer.pend()
  end,
  describe = function(element, run)
    run(element)
  end,
}

--- busted's "test start" comes after the `before_each` hooks, so its executors are wrapped instead.
local register = busted.register
function busted.register(descriptor, executor, attributes)
  local around = AROUND[descriptor]
  if not around then return register(descriptor, executor, attributes) end
  local kind = descriptor == "describe" and "block" or "test"
  return register(descriptor, function(element)
    if observer.enter(kind, identity.of(busted.context, element), element.trace.currentline) then
      around(element, executor)
      observer.leave()
    end
  end, attributes)
end

require "busted"(busted)

-- A spec that can also be run as a program starts with `require "busted.runner"()`.
package.loaded["busted.runner"] = function() end

for _, status in ipairs { "failure", "error" } do
  busted.subscribe({ status }, function(_, _, message, trace)
    observer.fail(traceback.tidy(message, trace and trace.frames or {}, installed:sub(2)))
    return nil, true
  end)
end
busted.subscribe({ "pending" }, function()
  observer.pend()
  return nil, true
end)

--- Applies the settings that bear on how one file runs.
---@param settings table<string, any> busted's.
local function configure(settings)
  if not settings["auto-insulate"] then busted.register("file", "file", {}) end
  if settings.lazy then
    busted.register("setup", "lazy_setup")
    busted.register("teardown", "lazy_teardown")
  end
  if settings.lpath ~= "" then package.path = settings.lpath .. ";" .. package.path end
  if settings.cpath ~= "" then package.cpath = settings.cpath .. ";" .. package.cpath end
  for _, statement in ipairs(settings.e) do
    assert(load(statement, "=.busted: e", "t"))()
  end
  if (settings.helper or "") ~= "" then
    assert(
      require "busted.modules.helper_loader"()(busted, settings.helper, { arguments = settings.Xhelper })
    )
  end
end

---@class carom.workers.Selection In the words of busted's filter loader.
---@field filter string[]
---@field filterOut string[]
---@field tags string[]
---@field excludeTags string[]
---@field list? boolean

--- Runs a spec. This can be done only once in a process.
---@param path string
---@param chunk function The loaded file.
---@param plan carom.runner.Plan
---@param listener carom.workers.Observer
function engine.run(path, chunk, plan, listener)
  observer, busted.randomseed = listener, plan.seed
  _G.arg = { [0] = path }
  configure(plan.settings)
  load_filters(busted, plan.selection)
  busted.executors.file(path, setmetatable({}, { __call = chunk }))
  execute(1, {})
end

return engine
