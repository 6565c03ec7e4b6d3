--- `expect:golden()`: compares a log with the one stored beside the spec. It also serves stock busted.
local core = require "carom.core"
local difference = require "carom.golden.difference"
local files = require "carom.util.files"
local identity = require "carom.golden.identity"
local log = require "carom.golden.log"

local golden = {}

local DEFAULT_HZ = 60

--- `carom test --update` sets "update", and `carom diff` sets "if stored".
---@type "check"|"update"|"if stored"
golden.mode = "check"

--- While updating: each file asked for, with the text to write there, or false if it is right already.
---@type table<string, string|false>
golden.asked = {}

--- While updating: the log first given for each file, and the one that the file is to hold.
---@type table<string, { first: carom.golden.Log, kept?: carom.golden.Log }>
local given = {}

---@type table<table, integer> How many unnamed logs each test has checked.
local unnamed = setmetatable({}, { __mode = "k" })

--- busted tells only those who subscribed before a test began which test it is, and this module is loaded
--- later. But each of its functions for specs holds the running engine.
---@return table? context
local function busted_context()
  local api = package.loaded.busted
  if type(api) ~= "table" or not api.it then return nil end
  for i = 1, debug.getinfo(api.it, "u").nups do
    local name, engine = debug.getupvalue(api.it, i)
    if name == "busted" then return engine.context end
  end
end

--- The path of a test's golden file. Later releases must find it, so the rule can never change.
---@param spec string
---@param test { label: string, key: string }
---@param count? integer Which of the test's unnamed logs it is.
---@return string
function golden.path(spec, test, count)
  local suffix = (count or 1) > 1 and "#" .. count or ""
  return ("%s.%s.golden"):format(spec:gsub("%.lua$", ""), identity.slug(test.label, test.key .. suffix))
end

---@param spec string
---@param name string
---@return string
local function named_path(spec, name)
  local plain = #name <= 60 and name:find "^[a-z0-9_-]+$" and not name:find("--", 1, true)
  if plain then return ("%s.%s.golden"):format(spec:gsub("%.lua$", ""), name) end
  return golden.path(spec, { label = name, key = "name:" .. name })
end

---@param name? string
---@return string path
local function locate(name)
  local context = busted_context()
  local element = context and context.get()
  local file = element
  while context and file and file.descriptor ~= "file" do
    file = context.parent(file)
  end
  if not (context and element and file) then
    local script = select(2, core.where()):match "^@(.*)"
    if not script then
      core.raise "golden: this code is in no file, so there is none to store a log beside"
    end
    return named_path(script, name or "log")
  end
  if name then return named_path(file.name, name) end
  if element.descriptor ~= "it" then core.raise 'golden: outside an `it`, give a name: golden "landing"' end
  unnamed[element] = (unnamed[element] or 0) + 1
  return golden.path(file.name, identity.of(context, element), unnamed[element])
end

--- A file that the run matches stays as it is, unless it lacks the `hz` that a tolerance may come to need.
---@param path string
---@param run carom.golden.Log
---@param tolerance? number
local function update(path, run, tolerance)
  local file = given[path]
  if not file then
    file = { first = run, kept = log.read(path) }
    given[path], golden.asked[path] = file, false
  end
  local kept = file.kept
  if kept and (kept.hz or not tolerance) and not difference.between(kept, run, tolerance) then return end
  if difference.between(file.first, run, tolerance) then
    core.raise(("golden: %s was already given another log; give this one its own name"):format(path))
  end
  file.kept, golden.asked[path] = file.first, log.text(file.first)
end

---@param path string
---@param run carom.golden.Log
---@param tolerance? number
---@return string[]? lines
---@return integer? step
local function compare(path, run, tolerance)
  local stored, problem = log.read(path)
  if not stored then
    local start = run.steps[1] and "the log starts with: " .. log.line(run, 1) or "the log is empty"
    return { problem, start, "`carom test --update` stores it" }, run.steps[1]
  end
  local found = difference.between(stored, run, tolerance)
  if not found then return nil end
  local lines, notes = difference.lines(found), difference.notes(found)
  table.insert(lines, 1, ("expected the log in %s; found %s"):format(path, difference.summary(found)))
  if not stored.hz and run.hz ~= DEFAULT_HZ then
    notes[#notes + 1] = ("hz is %s, and this older file does not say what it was"):format(
      core.number_text(run.hz)
    )
  end
  notes[#notes + 1] = "if the change is right, `carom test --update` stores it"
  return table.move(notes, 1, #notes, #lines + 1, lines), difference.step(found)
end

---@class carom.golden.Rules
---@field keeps? fun(event: carom.Event): boolean Which events count. By default, all.
---@field tolerance? number In seconds.

---@param world carom.World One that has stepped, and kept its log.
---@param name? string
---@param rules carom.golden.Rules
---@return string[]? lines How the log differs from the stored one, if it does.
---@return integer? step Where it first does.
function golden.check(world, name, rules)
  local path = locate(name)
  if golden.mode == "if stored" and not files.kind(path) then return end
  local run, event, place = log.new(core.info(world).hz), core.next_event(world, nil, 0)
  while event do
    if not rules.keeps or rules.keeps(event) then log.add(run, event) end
    event, place = core.next_event(world, nil, place)
  end
  if golden.mode == "update" then return update(path, run, rules.tolerance) end
  return compare(path, run, rules.tolerance)
end

return golden
