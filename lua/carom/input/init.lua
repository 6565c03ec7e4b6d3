--- The methods of a world that read and give input.
local core = require "carom.core"
local file = require "carom.input.file"
local files = require "carom.util.files"
local keys = require "carom.input.keys"
local state_of = require "carom.input.state"

local input = {}

---@param method string
---@param name any
local function check_key(method, name)
  if not keys.known[name] then core.raise(method .. ": " .. keys.refusal(name)) end
end

--- Makes a method that tells whether something holds for any of the keys that it is given.
---@param method string
---@param holds fun(state: carom.input.State, name: string): boolean?
---@return fun(world: carom.World, ...: string): boolean
local function reader(method, holds)
  return function(world, ...)
    local state, found = state_of(world), false
    for i = 1, math.max(1, select("#", ...)) do
      local name = select(i, ...)
      check_key(method, name)
      state.asked[name] = true
      found = found or holds(state, name) or false
    end
    return found
  end
end

--- Makes a method that puts keys down or up.
---@param method string
---@param down boolean
---@return fun(world: carom.World, ...: string)
local function writer(method, down)
  return function(world, ...)
    for i = 1, math.max(1, select("#", ...)) do
      check_key(method, (select(i, ...)))
    end
    for _, name in ipairs { ... } do
      table.insert(state_of(world).queued, { key = name, down = down })
    end
  end
end

input.key = reader("key", function(state, name)
  return state.down[name]
end)

input.pressed = reader("pressed", function(state, name)
  return state.pressed_in[name] == state.step
end)

input.press, input.release = writer("press", true), writer("release", false)

---@param world carom.World
---@return number x
---@return number y
---@return boolean down
function input.pointer(world)
  local state = state_of(world)
  return state.x, state.y, input.key(world, "pointer")
end

---@param world carom.World
---@param x number
---@param y number
function input.set_pointer(world, x, y)
  if not (file.is_coordinate(x) and file.is_coordinate(y)) then
    core.raise "set_pointer: expected x and y, two numbers within ±1e9"
  end
  table.insert(state_of(world).queued, { x = x + 0.0, y = y + 0.0 })
end

---@param world carom.World
---@param path string
---@return integer last The step at which the recording ends, or else that of its last change.
function input.input(world, path)
  if type(path) ~= "string" then
    core.raise("input: expected the path of an input file, got " .. type(path))
  end
  local recording, problem = file.read(files.beside(select(2, core.where()), path))
  if not recording then core.raise("input: " .. problem) end
  local track
  for _, one in pairs(recording or {}) do
    if one[1] or one.last then
      if track then
        core.raise(("input: %s is of several worlds; use --input or carom.playback"):format(path))
      end
      track = one
    end
  end
  track = track or {}
  state_of(world):feed(track)
  return track.last or track[1] and track[#track].step or 0
end

return input
