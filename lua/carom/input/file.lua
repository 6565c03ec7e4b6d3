--- Reads and writes input files, which docs/formats.md describes.
local files = require "carom.util.files"
local json = require "carom.util.json"
local keys = require "carom.input.keys"

local VERSION, MOST_BYTES = 1, 64 << 20
local MOST_STEPS, MOST_WORLDS, FARTHEST = 2000000000, 1000000, 1e9

---@class carom.input.Change A key that goes down or up, or else a move of the pointer.
---@field step integer The first step that sees it.
---@field key? string
---@field down? boolean
---@field x? number
---@field y? number

---@class carom.input.Track The changes in one world, in order.
---@field [integer] carom.input.Change
---@field last? integer The step after which the recording ends.

---@alias carom.input.Recording table<integer, carom.input.Track> By the world's number in its run, from 1.

local file = {}

--- Whether a value can be one of the pointer's coordinates.
---@param value any
---@return boolean
function file.is_coordinate(value)
  return type(value) == "number" and value >= -FARTHEST and value <= FARTHEST
end

---@param down boolean
---@return fun(track: carom.input.Track, step: integer, rest: string): string?
local function key_action(down)
  return function(track, step, key)
    if not keys.known[key] then return keys.refusal(key) end
    track[#track + 1] = { step = step, key = key, down = down }
  end
end

--- Each adds what the rest of its line says to a track, or returns why it cannot.
---@type table<string, fun(track: carom.input.Track, step: integer, rest: string): string?>
local ACTIONS = {
  press = key_action(true),
  release = key_action(false),
  pointer = function(track, step, rest)
    local first, second = rest:match "^([^%s,]+)%s+([^%s,]+)$"
    local x, y = tonumber(first or ""), tonumber(second or "")
    if not (file.is_coordinate(x) and file.is_coordinate(y)) then
      return 'expected x and y within ±1e9, as in "12 pointer 40.5 -8"'
    end
    track[#track + 1] = { step = step, x = x + 0.0, y = y + 0.0 }
  end,
  ["end"] = function(track, step, rest)
    if rest ~= "" then return 'nothing may follow "end"' end
    track.last = step
  end,
}

---@param track carom.input.Track
---@param line string
---@return string? problem
local function read_change(track, line)
  local digits, action, rest = line:match "^(%d+)%s+(%S+)%s*(.*)"
  if not ACTIONS[action] then
    return 'expected a step and then press, release, pointer or end, as in "12 press left"'
  end
  local step, earlier = tonumber(digits), track[1] and track[#track].step or 0
  if step > MOST_STEPS or step == 0 and action ~= "end" then
    return ("steps count from 1 to %d"):format(MOST_STEPS)
  end
  if track.last then return ("this world's input ended at step %d"):format(track.last) end
  if step < earlier then return ("step %d follows step %d; keep the lines in order"):format(step, earlier) end
  return ACTIONS[action](track, step --[[@as integer]], rest)
end

---@param line string
---@return string? problem
local function read_header(line)
  local version = line:match "^carom%s+input%s+(%d+)$"
  if not version then return ('an input file starts with "carom input %d"'):format(VERSION) end
  if tonumber(version) == VERSION then return nil end
  return ("this carom reads input files of version %d, not %s"):format(VERSION, version:sub(1, 20))
end

--- The recording in a file's text, or nil and a message that names the line.
---@param content string With LF line ends.
---@param path string
---@return carom.input.Recording?
---@return string? problem
function file.parse(content, path)
  local recording, world, number = nil, 1, 0
  for whole in content:gmatch "[^\n]*" do
    local line, problem = whole:match "^%s*([^%s#].*)", nil
    line, number = line and line:match "^.*%S", number + 1
    local heading = line and tonumber(line:match "^world%s+(%d+)$" or "") --[[@as integer?]]
    if line and not recording then
      recording, problem = { {} }, read_header(line)
    elseif heading and recording then
      if heading < world or heading > MOST_WORLDS then
        problem = ("worlds count from 1 to %d, in order"):format(MOST_WORLDS)
      end
      world, recording[heading] = heading, recording[heading] or {}
    elseif line and recording then
      problem = read_change(recording[world], line)
    end
    if problem then return nil, ("%s:%d: %s"):format(path, number, problem) end
  end
  if recording then return recording end
  return nil, ("%s: it is empty; %s"):format(path, read_header "")
end

---@param path string
---@return carom.input.Recording?
---@return string? problem
function file.read(path)
  local content, problem = files.read_text(path, MOST_BYTES)
  if not content then return nil, problem end
  return file.parse(content, path)
end

---@param change carom.input.Change
---@return string
local function line_of(change)
  if change.key then
    return ("%-5d %-7s %s"):format(change.step, change.down and "press" or "release", change.key)
  end
  return ("%-5d pointer %s %s"):format(change.step, json.number(change.x), json.number(change.y))
end

--- A recording as the text of a file.
---@param recording carom.input.Recording
---@return string
function file.format(recording)
  local lines, numbers = { "carom input " .. VERSION }, {}
  for number, track in pairs(recording) do
    if track[1] or track.last then numbers[#numbers + 1] = number end
  end
  table.sort(numbers)
  for _, number in ipairs(numbers) do
    local track = recording[number]
    if number > 1 then lines[#lines + 1] = "world " .. number end
    for _, change in ipairs(track) do
      lines[#lines + 1] = line_of(change)
    end
    if track.last then lines[#lines + 1] = ("%-5d end"):format(track.last) end
  end
  return table.concat(lines, "\n") .. "\n"
end

return file
