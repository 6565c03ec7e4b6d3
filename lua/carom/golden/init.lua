--- `expect:golden()`: compares a log with the one stored beside the spec. It also serves stock busted.
local core = require "carom.core"
local events = require "carom.golden.events"
local files = require "carom.util.files"
local identity = require "carom.golden.identity"

local golden = {}

local VERSION = 1

--- `carom test --update` sets "update", and `carom diff` sets "skip".
---@type "check"|"update"|"skip"
golden.mode = "check"

--- While updating: each file asked for, with the text to write there, or false if it is right already.
---@type table<string, string|false>
golden.asked = {}

---@type table<string, string[]> While updating: the lines first given for each file.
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

--- A golden file's events. Blank lines, comments and spaces at the ends of lines mean nothing.
---@param path string
---@return string[]?
---@return string? problem
local function read(path)
  if not files.kind(path) then return nil, ("there is no golden file %s"):format(path) end
  local content, problem = files.read_text(path)
  if not content then return nil, problem end
  local lines = {}
  for line in content:gmatch "[^ \t\n][^\n]*" do
    if not line:find "^#" then lines[#lines + 1] = line:match "^.*[^ \t]" end
  end
  local version = tonumber((table.remove(lines, 1) or ""):match "^carom golden (%d+)$")
  if version == VERSION then return lines end
  if not version then return nil, ('%s does not start with "carom golden %d"'):format(path, VERSION) end
  return nil, ("%s has format version %s, and this carom reads version %d"):format(path, version, VERSION)
end

---@param stored string[]
---@param lines string[]
---@return integer? index
local function first_difference(stored, lines)
  for i = 1, math.max(#stored, #lines) do
    if stored[i] ~= lines[i] then return i end
  end
end

---@param path string
---@param lines string[]
local function update(path, lines)
  if first_difference(given[path] or lines, lines) then
    core.raise(("golden: %s was already given another log; give this one its own name"):format(path))
  end
  if given[path] then return end
  local stored = read(path)
  local content = ("carom golden %d\n%s%s"):format(
    VERSION,
    table.concat(lines, "\n"),
    lines[1] and "\n" or ""
  )
  given[path], golden.asked[path] = lines, (not stored or first_difference(stored, lines) ~= nil) and content
end

---@param line? string
---@return integer
local function step_of(line)
  return line and math.tointeger(tonumber(line:match "^%d+" or "")) or math.maxinteger
end

---@param world carom.World
---@param path string
---@param lines string[]
---@return string? difference
---@return integer? step
local function compare(world, path, lines)
  local stored, problem = read(path)
  if not stored then
    local start = lines[1] and "the log starts with: " .. lines[1] or "the log is empty"
    local message = ("%s\n  %s\n  `carom test --update` stores it"):format(problem, start)
    return message, math.min(step_of(lines[1]), world:steps())
  end
  local at = first_difference(stored, lines)
  if not at then return end
  local step = math.min(step_of(stored[at]), step_of(lines[at]))
  if step == math.maxinteger then step = world:steps() end
  local message = {
    ("expected the log in %s; it first differs at step %d"):format(path, step),
    "stored: " .. (stored[at] or "(no more events)"),
    "actual: " .. (lines[at] or ("(no more events in %d steps)"):format(world:steps())),
    "if the change is right, `carom test --update` stores it",
  }
  return table.concat(message, "\n  "), math.min(step, world:steps())
end

---@param world carom.World One that has stepped, and kept its log.
---@param name? string
---@return string? difference How the log differs from the stored one, if it does.
---@return integer? step Where it first does.
function golden.check(world, name)
  local path = locate(name)
  if golden.mode == "skip" then return end
  local lines, event, place = {}, core.next_event(world, nil, 0)
  while event do
    lines[#lines + 1] = events.line(event)
    event, place = core.next_event(world, nil, place)
  end
  if golden.mode == "update" then return update(path, lines) end
  return compare(world, path, lines)
end

return golden
