--- A log as golden files know it: when each event came, and its words. Two runs that differ only in which
--- body was made first give equal ones.
local core = require "carom.core"
local events = require "carom.golden.events"
local files = require "carom.util.files"

local log = {}

local VERSION = 2
local MOST_STEPS, MOST_HZ = 2000000000, 1000000

---@class carom.golden.Log In order of step.
---@field hz? number A file of version 1 does not say.
---@field steps integer[]
---@field facts carom.golden.Fact[]
---@field known table<integer, table<string, carom.golden.Fact>> Those added from events, by pair of shapes.

---@class carom.golden.Fact An event but for its step.
---@field words string Such as "begin    ball ground notify=yes pushes=a".
---@field pair string Such as "ball ground".
---@field begins boolean

local TURNED = { a = "b", b = "a" }

--- The two sides go in alphabetical order.
---@param event string
---@param a string
---@param b string
---@param notify string
---@param pushes string
---@param reason string Empty, or as in " reason=moved".
---@return carom.golden.Fact
local function new_fact(event, a, b, notify, pushes, reason)
  if b < a or a == b and pushes == "b" then
    a, b, pushes = b, a, TURNED[pushes] or pushes
  end
  local words = ("%-8s %s %s notify=%s pushes=%s%s"):format(event, a, b, notify, pushes, reason)
  return { words = words, pair = a .. " " .. b, begins = event == "begin" }
end

---@param hz? number
---@return carom.golden.Log
function log.new(hz)
  return { hz = hz, steps = {}, facts = {}, known = {} }
end

--- A long log repeats few facts, so each is worded once.
---@param to carom.golden.Log
---@param event carom.Event
function log.add(to, event)
  local notify, shapes = event.notify and "yes" or "no", event.a_shape_id << 32 | event.b_shape_id
  local known, kind = to.known[shapes] or {}, (event.reason or "") .. notify .. event.pushes
  if not known[kind] then
    local a, b = events.party(event.a, event.a_shape), events.party(event.b, event.b_shape)
    local reason = event.reason and " reason=" .. event.reason or ""
    to.known[shapes], known[kind] = known, new_fact(event.event, a, b, notify, event.pushes, reason)
  end
  to.steps[#to.steps + 1], to.facts[#to.facts + 1] = event.step, known[kind]
end

--- Where a body and its shape, in quotes or not, end.
---@param line string
---@param at integer
---@return integer
local function party_end(line, at)
  local quoted = false
  while at <= #line and (quoted or not line:find("^[ \t]", at)) do
    local character = line:sub(at, at)
    if character == '"' then quoted = not quoted end
    at = at + (character == "\\" and 2 or 1)
  end
  return at
end

---@param words string A line after its step.
---@return carom.golden.Fact?
local function parse(words)
  local event, sides, notify, pushes, rest =
    words:match "^(%l+)%s+%f[%S](.*%S)%s+notify=(%l+)%s+pushes=(%l+)(.*)$"
  if event ~= "begin" and event ~= "separate" then return nil end
  local reason, split = rest:match "^%s+(reason=%l+)$", party_end(sides, 1)
  local b = sides:match("%S.*", split)
  if not b or rest ~= "" and not reason then return nil end
  return new_fact(event, sides:sub(1, split - 1), b, notify, pushes, reason and " " .. reason or "")
end

--- Adds a file's line to a log.
---@param stored carom.golden.Log
---@param line string
---@param known table<string, carom.golden.Fact> By the words that they were read from.
---@param open table<string, integer> How many contacts each pair has.
---@return string? problem
local function add_line(stored, line, known, open)
  local hz = tonumber(line:match "^hz%s+(%S+)$" or "")
  if hz and not stored.hz then
    if hz < 1 or hz > MOST_HZ then return ("hz must be from 1 to %d"):format(MOST_HZ) end
    stored.hz = hz
    return nil
  end
  local digits, words = line:match "^(%d+)%s+(.*)"
  local step, count = digits and math.tointeger(tonumber(digits)), #stored.steps
  local fact = step and (known[words] or parse(words))
  if not fact then return "this is no event: " .. line:sub(1, 80) end
  if step > MOST_STEPS then return ("a world takes at most %d steps"):format(MOST_STEPS) end
  if count > 0 and step < stored.steps[count] then return "the steps are out of order" end
  open[fact.pair] = (open[fact.pair] or 0) + (fact.begins and 1 or -1)
  if open[fact.pair] < 0 then return "this contact ends before it begins" end
  stored.steps[count + 1], stored.facts[count + 1], known[words] = step, fact, fact
end

--- Blank lines, comments and spaces at the ends of lines mean nothing.
---@param path string
---@return carom.golden.Log?
---@return string? problem
function log.read(path)
  if not files.kind(path) then return nil, ("there is no golden file %s"):format(path) end
  local content, problem = files.read_text(path)
  if not content then return nil, problem end
  local stored, known, open, number, version = log.new(), {}, {}, 0, nil
  for whole in content:gmatch "[^\n]*" do
    local start = whole:find "%S"
    local line = start and not whole:find("^#", start) and whole:match(".*%S", start)
    number = number + 1
    if line and version then
      problem = add_line(stored, line, known, open)
      if problem then return nil, ("%s:%d: %s"):format(path, number, problem) end
    elseif line then
      version = tonumber(line:match "^carom golden (%d+)$")
      if version ~= 1 and version ~= VERSION then break end
    end
  end
  if version == 1 or version == VERSION then return stored end
  if not version then return nil, ('%s does not start with "carom golden %d"'):format(path, VERSION) end
  return nil, ("%s has format version %s, and this carom reads 1 and %d"):format(path, version, VERSION)
end

--- No column's width depends on other lines, so a change stays local.
---@param from carom.golden.Log
---@param index integer
---@return string
function log.line(from, index)
  return ("%-5d %s"):format(from.steps[index], from.facts[index].words)
end

--- A file's text. Within a step, pairs go in alphabetical order, and a pair's events in the log's.
---@param from carom.golden.Log
---@return string
function log.text(from)
  local order, steps, facts = {}, from.steps, from.facts
  for i = 1, #steps do
    order[i] = i
  end
  table.sort(order, function(x, y)
    if steps[x] == steps[y] and facts[x].pair ~= facts[y].pair then return facts[x].pair < facts[y].pair end
    return x < y
  end)
  local lines = { "carom golden " .. VERSION, "hz " .. core.number_text(from.hz) }
  for _, index in ipairs(order) do
    lines[#lines + 1] = log.line(from, index)
  end
  return table.concat(lines, "\n") .. "\n"
end

return log
