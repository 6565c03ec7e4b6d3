--- Checked reading of what a map holds. A refusal gains, on its way out, the name of each part it was in.

local core = require "carom.core"
local place = require "carom.filters.place"

local input = {}

--- Never returns.
---@param wording string
---@return any
function input.refuse(wording, ...)
  error(wording:format(...), 0)
end

input.show = place.show

---@param label string
---@param ok boolean
local function labelled(label, ok, ...)
  if ok then return ... end
  local problem, prefix = ..., core.where() .. ": "
  if type(problem) ~= "string" then error(problem, 0) end
  if problem:sub(1, #prefix) == prefix then problem = problem:sub(#prefix + 1) end
  error(label .. ": " .. problem, 0)
end

--- Calls a function, and puts the label before any error from it.
---@param label string
---@param fn function
---@return any ...
function input.within(label, fn, ...)
  return labelled(label, pcall(fn, ...))
end

---@param ok boolean
local function unless_out_of_memory(ok, ...)
  if not ok and tostring((...)):find "not enough memory" then error((...), 0) end
  return ok, ...
end

--- As pcall, for work that bad input can fail. A lack of memory is no fault of the input, so it passes on.
---@param fn function
---@return boolean ok
---@return any ...
function input.attempt(fn, ...)
  return unless_out_of_memory(pcall(fn, ...))
end

--- Runs a method that adds bodies to the list it is given. If it fails, the bodies go again, and the error
--- stands at the script's line.
---@param method string
---@param build fun(bodies: carom.Body[]): any, any?
---@return any, any
function input.all_or_nothing(method, build)
  local bodies = {}
  local ok, result, more = pcall(input.within, method, build, bodies)
  if ok then return result, more end
  for i = #bodies, 1, -1 do
    bodies[i]:destroy()
  end
  if type(result) == "string" then core.raise(result) end
  error(result, 0)
end

--- The keys of a table, as sorted text.
---@param value table
---@return string[]
function input.keys(value)
  local keys = {}
  for key in pairs(value) do
    if type(key) ~= "string" then input.refuse("expected names as keys, got %s", input.show(key)) end
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- Refuses a name that is not among the known ones, and suggests one.
---@param what string
---@param name string
---@param known string[]
---@return any
function input.refuse_unknown(what, name, known)
  local nearest = core.suggest(name, known)
  local listed = table.concat(known, ", ", 1, math.min(#known, 20))
  local hint = nearest and ("did you mean %s?"):format(input.show(nearest)) or "there are: " .. listed
  return input.refuse("unknown %s %s; %s", what, input.show(name), known[1] and hint or "there are none")
end

--- Checks a script's table of options.
---@param options any
---@param known string[]
function input.options(options, known)
  if type(options) ~= "table" then
    input.refuse("expected a table of options, got %s", input.show(options))
  end
  local allowed = {}
  for _, key in ipairs(known) do
    allowed[key] = true
  end
  for _, key in ipairs(input.keys(options)) do
    if not allowed[key] then input.refuse_unknown("key", key, known) end
  end
end

--- Makes the reader of one type of field. A field without a default must be there.
---@param expected string
---@param convert fun(value: any): any Nil for a wrong value.
---@return fun(owner: table, key: string, default?: any): any
local function reader(expected, convert)
  return function(owner, key, default)
    local value = owner[key]
    if value == nil and default ~= nil then return default end
    if value == nil then input.refuse("%s is missing", key) end
    local converted = convert(value)
    if converted == nil then input.refuse("%s must be %s, got %s", key, expected, input.show(value)) end
    return converted
  end
end

--- XML spells every value as text, and so do the properties of older maps.
---@param low number
---@param high number
---@param whole? boolean
---@return fun(value: any): number?
local function between(low, high, whole)
  return function(value)
    local number = tonumber(value)
    if not (number and number >= low and number <= high) then return nil end
    if whole then return math.tointeger(number) end
    return number
  end
end

---@param wanted string
---@return fun(value: any): any
local function of_type(wanted)
  return function(value)
    if type(value) == wanted then return value end
  end
end

local FLAGS = { ["true"] = true, ["1"] = true, ["false"] = false, ["0"] = false }

--- Nil for a value that is no flag.
---@param value any
---@return boolean?
function input.to_flag(value)
  return FLAGS[tostring(value):lower()]
end

--- The word, if it is one of the choices.
---@param word string
---@param choices string[]
---@return string?
function input.to_choice(word, choices)
  for _, choice in ipairs(choices) do
    if word == choice then return choice end
  end
end

input.number = reader("a number between -1e9 and 1e9", between(-1e9, 1e9))
input.size = reader("a number above 0, up to 1e9", between(1e-9, 1e9))
input.cell = reader("a whole number between -1e8 and 1e8", between(-1e8, 1e8, true))
input.count = reader("a whole number from 0 to 1e8", between(0, 1e8, true))
input.id = reader("a whole number from 0 to 4294967295", between(0, 0xffffffff, true))
input.text = reader("text", of_type "string")
input.table = reader("a table", of_type "table")
input.flag = reader("true or false", input.to_flag)
input.records = reader("a list of tables", function(value)
  if not place.is_list(value) then return nil end
  for _, item in ipairs(value) do
    if type(item) ~= "table" then return nil end
  end
  return value
end)

--- A table with the fields of all those given. Later ones win.
---@param ... table
---@return table
function input.merged(...)
  local all = {}
  for i = 1, select("#", ...) do
    for key, value in pairs((select(i, ...))) do
      all[key] = value
    end
  end
  return all
end

--- A vector, written either way.
---@param owner table
---@param key string
---@param read fun(owner: table, key: string): number
---@return number, number
function input.vector(owner, key, read)
  local given = input.table(owner, key)
  local vector = { x = given.x or given[1], y = given.y or given[2] }
  return input.within(key, function()
    return read(vector, "x"), read(vector, "y")
  end)
end

return input
