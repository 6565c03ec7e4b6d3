--- `carom.param`: values that a script names, and that the command line may override.
local core = require "carom.core"

local params = {}

---@alias carom.params.Value number|string|boolean

---@class carom.params.Param
---@field name string
---@field default carom.params.Value
---@field value carom.params.Value What the script got.
---@field min? number
---@field max? number

--- The overrides, by name. Text is read as the default's type; any other value must be of that type.
---@type table<string, carom.params.Value>
params.given = {}

--- What scripts in this process have asked for, in order, each as it was first asked for.
---@type carom.params.Param[]
params.asked = {}

--- Called with each new entry of `asked`.
---@type fun(param: carom.params.Param)?
params.on_ask = nil

---@type string? The latest error about an override.
local refusal

---@type table<string, true>
local listed = {}

local FLAGS = { ["true"] = true, ["false"] = false }
local WANTED = { number = "a number", string = "text", boolean = "true or false" }

---@param value any
---@return string
local function show(value)
  return require("carom.filters.place").show(value)
end

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param param carom.params.Param
---@param value any
---@return string? wanted What the value must be, if it is not that.
local function unmet(param, value)
  local kind = type(param.default)
  if type(value) ~= kind or kind == "number" and not is_finite(value) then return WANTED[kind] end
  if param.min and value < param.min then return "at least " .. param.min end
  if param.max and value > param.max then return "at most " .. param.max end
end

---@param param carom.params.Param
---@param range any
---@return string? problem
local function read_range(param, range)
  if type(range) ~= "table" then return "the range must be { min = ..., max = ... }, got " .. show(range) end
  for key, bound in pairs(range) do
    local side = (key == "min" or key == 1) and "min" or (key == "max" or key == 2) and "max"
    if not side then return ("unknown key %s; the keys are min and max"):format(show(key)) end
    if not is_finite(bound) then return ("%s must be a finite number, got %s"):format(side, show(bound)) end
    if type(param.default) ~= "number" then return "only a number has a " .. side end
    param[side] = bound
  end
end

---@param param carom.params.Param
---@param range any
---@return string? problem
local function check_declaration(param, range)
  if not WANTED[type(param.default)] then
    return "the default must be a number, a string or a boolean, got " .. show(param.default)
  end
  local problem = range ~= nil and read_range(param, range)
  local wanted = not problem and unmet(param, param.default)
  return problem or wanted and ("the default must be %s, got %s"):format(wanted, show(param.default)) or nil
end

---@param param carom.params.Param
---@param given carom.params.Value
---@return carom.params.Value?
local function convert(param, given)
  if type(given) ~= "string" or type(param.default) == "string" then return given end
  if type(param.default) == "boolean" then return FLAGS[given] end
  return tonumber(given)
end

---@param name string
---@param default carom.params.Value
---@param range? { min?: number, max?: number }
---@return carom.params.Value
function params.ask(name, default, range)
  if type(name) ~= "string" or not name:find "^[^=]+$" then
    core.raise('param: the name must be some text without "=", got ' .. show(name))
  end
  local param, given = { name = name, default = default, value = default }, params.given[name]
  local problem = check_declaration(param, range)
  if problem then core.raise(("param %s: %s"):format(show(name), problem)) end
  if given ~= nil then
    local value = convert(param, given)
    local wanted = unmet(param, value)
    if wanted then
      problem = ("param %s must be %s, but is set to %s"):format(show(name), wanted, given)
    else
      param.value = value --[[@as carom.params.Value]]
    end
  end
  if not listed[name] then
    params.asked[#params.asked + 1], listed[name] = param, true
    if params.on_ask then params.on_ask(param) end
  end
  if problem then
    refusal = problem
    core.raise(problem)
  end
  return param.value
end

--- Whether a script's error is that of an override which does not fit, and so the command line's fault.
---@param problem string
---@return boolean
function params.is_refusal(problem)
  return refusal ~= nil and problem:find(refusal, 1, true) ~= nil
end

--- A message for each override that no script asked for.
---@param asked? { name: string }[] By default, those of this process.
---@param given? table<string, any> By default, the overrides.
---@return string[]
function params.unasked(asked, given)
  local names, known, messages = {}, {}, {}
  for _, param in ipairs(asked or params.asked) do
    if not known[param.name] then names[#names + 1] = param.name end
    known[param.name] = true
  end
  for name in pairs(given or params.given) do
    if not known[name] then
      local near = core.suggest(name, names)
      local others = names[1] and "there are: " .. table.concat(names, ", ") or "none called carom.param"
      local hint = near and ("did you mean %s?"):format(show(near)) or others
      messages[#messages + 1] = ("no script asked for the parameter %s; %s"):format(show(name), hint)
    end
  end
  table.sort(messages)
  return messages
end

return params
