--- `require "carom.playback"`: repeats a saved run of a script inside a spec, and hands over its worlds.
local core = require "carom.core"
local feed = require "carom.input.feed"
local files = require "carom.util.files"
local host = require "carom.host"
local input_file = require "carom.input.file"
local params = require "carom.params"
local rules = require "carom.filters.rules"
local script = require "carom.script"
local session = require "carom.util.session"

local KEYS = { "script", "input", "args", "seed", "set", "filters", "mods" }
local TYPES = { "string", "string", "table", "number", "table", "string", "table" }
local SCALARS = { number = true, boolean = true }

--- Raised through the script to end it.
local END = setmetatable({}, {
  __tostring = function()
    return "the recording has ended"
  end,
})

---@param key "args" | "set" | "mods"
---@param entries table
local function check_entries(key, entries)
  local form = key == "set" and "a table of numbers, strings and booleans by name" or "a list of strings"
  local fits = getmetatable(entries) == nil
  for name, value in next, entries do
    local well_named = key == "set" and type(name) == "string"
      or key ~= "set" and math.type(name) == "integer"
    fits = fits and well_named and (type(value) == "string" or key ~= "mods" and SCALARS[type(value)])
  end
  if not fits then core.raise(("playback: %s must be %s, with no metatable"):format(key, form)) end
end

---@param run any
---@param check any
local function check_arguments(run, check)
  if type(run) ~= "table" or not (run.script and run.input) or type(check) ~= "function" then
    core.raise "playback: expected { script = PATH, input = PATH }, and a function that checks a world"
  end
  local wanted = {}
  for i, key in ipairs(KEYS) do
    wanted[key] = TYPES[i]
  end
  for key, value in pairs(run) do
    if not wanted[key] then core.raise("playback: " .. rules.unknown("key", key, KEYS)) end
    if type(value) ~= wanted[key] then
      core.raise(("playback: %s must be a %s, got %s"):format(key, wanted[key], type(value)))
    end
    if type(value) == "table" then check_entries(key, value) end
  end
  if not math.tointeger(run.seed or 0) then core.raise "playback: seed must be a whole number" end
end

--- A list of things to undo, last first, when it goes out of scope.
---@return { set: fun(owner: table, key: any, value: any), [integer]: function }
local function undo_list()
  local list = {}
  function list.set(owner, key, value)
    local old = rawget(owner, key)
    list[#list + 1] = function()
      rawset(owner, key, old)
    end
    rawset(owner, key, value)
  end
  return setmetatable(list, {
    __close = function()
      for i = #list, 1, -1 do
        list[i]()
      end
    end,
  })
end

--- Gives the process a run's settings. Those of the command line come after them, and so win.
---@param run carom.PlaybackOptions
---@param source string The spec's chunk name.
---@param set fun(owner: table, key: any, value: any)
local function apply_settings(run, source, set)
  local mods, given = {}, {}
  for i, path in ipairs(run.mods or {}) do
    mods[i] = files.beside(source, path)
  end
  for _, values in ipairs { run.set or {}, params.given } do
    for name, value in pairs(values) do
      given[name] = value
    end
  end
  set(session, "mods", table.move(session.mods, 1, #session.mods, #mods + 1, mods))
  set(session, "filters", session.filters or run.filters and files.beside(source, run.filters))
  set(session, "force_log", true)
  set(params, "given", given)
  set(_G, "arg", rawget(_G, "arg"))
  set(package, "searchers", table.move(package.searchers, 1, #package.searchers, 1, {}))
  host.reseed(run.seed or 0)
end

--- A function that forgets the modules loaded from now on, so that the next run loads them afresh.
---@return function
local function module_eraser()
  local known = {}
  for name in pairs(package.loaded) do
    known[name] = true
  end
  return function()
    for name in pairs(package.loaded) do
      if not known[name] then package.loaded[name] = nil end
    end
  end
end

--- Checks each recorded world once, and keeps the first failure, which the script must not catch.
---@class carom.playback.Checker
---@field recording carom.input.Recording
---@field check fun(world: carom.World, number: integer)
---@field unchecked table<carom.World, integer>
---@field made integer
---@field ended? boolean
---@field failure? string
local Checker = {}
Checker.__index = Checker

--- A file always has a part for the first world. An empty one counts only if there is no other.
---@param world carom.World
function Checker:add(world)
  self.made = self.made + 1
  local track, is_alone = self.recording[self.made], next(self.recording, 1) == nil
  if track and (track[1] or track.last or is_alone) and not self.ended then
    self.unchecked[world] = self.made
  end
end

---@param world carom.World
function Checker:look_at(world)
  local number = self.unchecked[world]
  self.unchecked[world] = nil
  if not number or self.failure then return end
  local passed, raised = xpcall(self.check, script.describe, world, number)
  self.failure = not passed and raised or nil
end

function Checker:finish()
  self.ended = true
  for world in pairs(self.unchecked) do
    self:look_at(world)
  end
end

--- Runs a script, as far as the recording goes.
---@param run carom.PlaybackOptions
---@param source string The spec's chunk name.
---@param checker carom.playback.Checker
---@return string? problem
local function play(run, source, checker)
  local path = files.beside(source, run.script)
  local chunk, problem = script.load(path)
  if not chunk then return core.raise("playback: " .. problem) end
  local function stop()
    checker:finish()
    error(END)
  end
  local undo <close> = undo_list()
  apply_settings(run, source, undo.set)
  undo.set(os, "exit", function(status)
    if status == nil or status == true or status == 0 then stop() end
    core.raise(("os.exit(%s) was called"):format(status))
  end)
  undo[#undo + 1] = module_eraser()
  undo[#undo + 1] = feed(checker.recording, stop)
  undo[#undo + 1] = session.watch(function(world)
    checker:add(world)
  end)
  undo[#undo + 1] = session.on_close(function(world)
    checker:look_at(world)
  end)
  problem = script.call(chunk, path, run.args or {})
  if problem and not checker.ended then return problem end
  checker:finish()
  return checker.failure
end

---@param run carom.PlaybackOptions
---@param check fun(world: carom.World, number: integer)
return core.entry(function(run, check)
  check_arguments(run, check)
  local _, source = core.where()
  local recording, problem = input_file.read(files.beside(source, run.input))
  if not recording then return core.raise("playback: " .. problem) end
  local checker = setmetatable({ recording = recording, check = check, unchecked = {}, made = 0 }, Checker)
  problem = play(run, source, checker)
  if problem then error(problem, 0) end
  for number in pairs(recording) do
    local wording = "playback: %s has input for world %d, which the script never made"
    if number > checker.made then core.raise(wording:format(run.input, number)) end
  end
end)
