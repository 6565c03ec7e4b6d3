--- Checks the arguments of `world:picture`, and fills in the defaults.
local Svg = require "carom.picture.svg"
local core = require "carom.core"
local input = require "carom.import.input"

local KEYS = { "width", "view", "title", "names", "contacts", "trails", "from_step", "from_time" }
local FARTHEST = 1e15

---@param value any
---@param low number
---@param high number
---@return boolean
local function between(value, low, high)
  return type(value) == "number" and value >= low and value <= high
end

---@param view any
---@return boolean
local function is_view(view)
  for i = 1, 4 do
    if type(view) ~= "table" or not between(view[i], -FARTHEST, FARTHEST) then return false end
  end
  return math.min(view[3] - view[1], view[4] - view[2]) > 1 / FARTHEST
end

---@param holds any
---@param key string
---@param wanted string
---@param value any
local function check(holds, key, wanted, value)
  if not holds then input.refuse("%s must be %s, got %s", key, wanted, input.show(value)) end
end

---@param world carom.World
---@param path any
---@param given any
---@return carom.PictureOptions
return function(world, path, given)
  local info = core.info(world)
  local problem = Svg.refuse_path(path)
  if problem then input.refuse("%s", problem) end
  if given ~= nil then input.options(given, KEYS) end
  local options = { width = 960, names = true, contacts = true, trails = false, from_step = 0 }
  for key, value in pairs(given or {}) do
    options[key] = value
  end
  if options.from_time ~= nil then
    local last = info.steps / info.hz
    check(
      between(options.from_time, 0, last),
      "from_time",
      "from 0 to " .. last .. " seconds",
      options.from_time
    )
    if options.from_step ~= 0 then input.refuse "give from_step or from_time, not both" end
    options.from_step = core.steps_around(world, options.from_time)
  end
  local view, title, from = options.view, options.title, options.from_step
  check(between(options.width, 200, 20000), "width", "from 200 to 20000 pixels", options.width)
  check(
    view == nil or is_view(view),
    "view",
    "{ left, bottom, right, top }, with some width and height",
    view
  )
  check(title == nil or type(title) == "string", "title", "a string", title)
  check(type(options.names) == "boolean", "names", "true or false", options.names)
  check(type(options.contacts) == "boolean", "contacts", "true or false", options.contacts)
  check(between(from, 0, info.steps) and from % 1 == 0, "from_step", "a step from 0 to " .. info.steps, from)
  if options.trails == true then options.trails = "*" end
  if options.trails then
    if not info.keep_log then input.refuse "trails need a world that keeps its log" end
    core.check_selector(world, options.trails)
  end
  return options
end
