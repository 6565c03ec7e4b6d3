--- What the page may ask of a game: input and settings. Nothing that it sends is run, or used as a path.
local input_file = require "carom.input.file"
local keys = require "carom.input.keys"

local MOST_TEXT = 1000

---@alias carom.play.Check fun(value: any): any

---@param kind type
---@return carom.play.Check
local function is(kind)
  return function(value)
    return type(value) == kind
  end
end

---@param low number
---@param high number
---@param whole? boolean
---@return carom.play.Check
local function between(low, high, whole)
  return function(value)
    local kind = math.type(value)
    return (kind == "integer" or kind and not whole) and value >= low and value <= high
  end
end

---@type carom.play.Check
local function is_key(value)
  return keys.known[value]
end

--- Nil stands for the script's own default.
---@type carom.play.Check
local function is_setting(value)
  if type(value) == "string" then return #value <= MOST_TEXT end
  return value == nil or type(value) == "boolean" or type(value) == "number" and value - value == 0
end

---@param game carom.play.Game
---@param name string
---@param value? carom.params.Value
local function set_param(game, name, value)
  local given, known = {}, game.settings.params[name] ~= nil
  for _, param in ipairs((game.run or game.latest).params) do
    known = known or param.name == name
  end
  if not known then return end
  for other, its in pairs(game.settings.params) do
    given[other] = its
  end
  given[name] = value
  game.settings = { params = given, mod = game.settings.mod }
  game:rerun()
end

---@param game carom.play.Game
---@param mod? string
local function set_mod(game, mod)
  game.settings, game.saver.notice = { params = game.settings.params, mod = mod }, nil
  game:rerun()
end

---@param game carom.play.Game
---@param a integer
---@param b integer
local function change_pair(game, a, b)
  if not game.run then return end
  game.run.child:ask({ kind = "pair", a = a, b = b, mod = game.settings.mod }, function(answer)
    if not answer then return end
    if answer.problem then
      game.saver.notice = answer.problem
    else
      set_mod(game, answer.mod)
    end
  end)
end

local is_index = between(1, 1 << 16, true)

--- Each command's action, and then a check for each of its arguments.
---@type table<any, function[]>
local COMMANDS = {
  key = {
    function(game, key, down)
      game.controls:set_key(key, down)
      if not game.running then game.controls:forget_taps() end
    end,
    is_key,
    is "boolean",
  },
  pointer = {
    function(game, x, y)
      game.controls:set_pointer(x, y)
    end,
    input_file.is_coordinate,
    input_file.is_coordinate,
  },
  running = {
    function(game, running)
      game.running = running
      if running then game.saver:clear_notice() end
    end,
    is "boolean",
  },
  step = {
    function(game, count)
      game.running, game.steps_asked = false, game.steps_asked + count
    end,
    between(1, 100, true),
  },
  speed = {
    function(game, speed)
      game.speed = speed
    end,
    between(0.01, 100),
  },
  rewind = {
    function(game, step)
      game:rewind(step)
    end,
    between(0, math.maxinteger, true),
  },
  restart = {
    function(game)
      game:rerun {}
    end,
  },
  param = { set_param, is "string", is_setting },
  pair = { change_pair, is_index, is_index },
  unmod = { set_mod },
  save = {
    function(game)
      game.saver:save_run(game.run)
    end,
  },
  save_mod = {
    function(game)
      game.saver:save_mod(game.settings.mod)
    end,
  },
}

---@param command any
---@return boolean
local function is_valid(command)
  local entry = type(command) == "table" and COMMANDS[command[1]]
  if not entry or #command > #entry then return false end
  for i = 2, #entry do
    if not entry[i](command[i]) then return false end
  end
  return true
end

--- Carries out a list of commands, such as `{ { "key", "left", true } }`: all of them, or none.
---@param game carom.play.Game
---@param list table
---@return string? problem
return function(game, list)
  for i, command in ipairs(list) do
    if not is_valid(command) then return ("Command %d is not one that carom knows."):format(i) end
  end
  for _, command in ipairs(list) do
    local entry = COMMANDS[command[1]]
    entry[1](game, table.unpack(command, 2, #entry))
  end
end
