--- `world:watch` and `world:series`: gives names to what the core records after each step.
local core = require "carom.core"
local input = require "carom.import.input"

local series = {}

--- In the order of a body's track.
local BODY_COLUMNS = { "x", "y", "vx", "vy", "speed", "angle", "spin" }

---@class carom.series.Series
---@field name string
---@field track integer
---@field column integer
---@field body? carom.Body

---@class carom.series.Watched A body.
---@field prefix string What the names of its series start with.
---@field track integer

---@class carom.series.Search A name in a watched selector, under which later bodies are watched too.
---@field name string
---@field from integer The first step that it covers.
---@field found carom.Body[]
---@field seen table<carom.Body, true>
---@field on_find? fun()

---@class carom.series.Watches
---@field list carom.series.Series[] In the order of their tracks and columns.
---@field by_name table<string, carom.series.Series>
---@field bodies table<carom.Body, carom.series.Watched>
---@field searches carom.series.Search[]
---@field search_of table<string, carom.series.Search>

---@param world carom.World
---@return carom.series.Watches
function series.of(world)
  local state = core.state(world)
  state.watches = state.watches or { list = {}, by_name = {}, bodies = {}, searches = {}, search_of = {} }
  return state.watches
end

---@param watches carom.series.Watches
---@param added carom.series.Series
local function add(watches, added)
  watches.list[#watches.list + 1], watches.by_name[added.name] = added, added
end

---@param watches carom.series.Watches
---@param prefix string
---@return boolean
local function is_taken(watches, prefix)
  for _, column in ipairs(BODY_COLUMNS) do
    if watches.by_name[prefix .. "." .. column] then return true end
  end
  return false
end

--- Of bodies with one name, the first to be watched keeps it. The others add their ids, as in "crate#7".
---@param world carom.World
---@param body carom.Body
---@return string prefix
local function watch_body(world, body)
  local watches = series.of(world)
  if watches.bodies[body] then return watches.bodies[body].prefix end
  local prefix = body:name() or ("body#" .. body:id())
  while is_taken(watches, prefix) do
    prefix = prefix .. "#" .. body:id()
  end
  local track = core.watch(world, body)
  watches.bodies[body] = { prefix = prefix, track = track }
  for i, column in ipairs(BODY_COLUMNS) do
    add(watches, { name = prefix .. "." .. column, track = track, column = i, body = body })
  end
  return prefix
end

---@param world carom.World
---@param search carom.series.Search
local function run_search(world, search)
  for _, body in ipairs(world:bodies(search.name)) do
    if not search.seen[body] then
      search.found[#search.found + 1], search.seen[body] = body, true
      watch_body(world, body)
      if search.on_find then search.on_find() end
    end
  end
end

--- Watches every body of a name, now or later.
---@param world carom.World
---@param name string
---@return carom.series.Search
function series.watch_name(world, name)
  local watches = series.of(world)
  if not watches.searches[1] then
    core.watch_newcomers(world, function()
      for _, search in ipairs(watches.searches) do
        run_search(world, search)
      end
    end)
  end
  local search = watches.search_of[name]
  if not search then
    search = { name = name, from = core.series_info(world) + 1, found = {}, seen = {} }
    watches.searches[#watches.searches + 1], watches.search_of[name] = search, search
  end
  run_search(world, search)
  return search
end

---@param handle any A body or a shape.
---@return carom.Body
function series.body_of(handle)
  return core.type(handle) == "shape" and handle:body() or handle
end

---@param world carom.World
---@param selector any
---@return string? prefix Of the first body.
local function watch_selector(world, selector)
  if selector == nil then core.raise "watch: give a body or a selector, or a name and a function" end
  core.check_selector(world, selector)
  local first = world:bodies(selector)[1]
  for _, term in ipairs(type(selector) == "table" and selector or { selector }) do
    if type(term) == "string" then
      series.watch_name(world, term)
    elseif term:destroyed() then
      core.raise(("watch: %s was destroyed"):format(tostring(term)))
    else
      watch_body(world, series.body_of(term))
    end
  end
  return first and watch_body(world, first)
end

---@param world carom.World
---@param name any
---@param fn any
local function watch_function(world, name, fn)
  if type(name) ~= "string" or name == "" then
    core.raise("watch: the name of a series must be some text, got " .. input.show(name))
  end
  local subject, watches, place = "watch " .. input.show(name), series.of(world), core.where()
  if type(fn) ~= "function" then
    core.raise(("%s: expected a function that returns a number, got %s"):format(subject, input.show(fn)))
  end
  if watches.by_name[name] then core.raise(subject .. ": there is a series of that name already") end
  local track = core.watch(world, function()
    local value = fn()
    if type(value) == "number" and value - value == 0 then return value end
    local wording = "%s: %s: its function must return a finite number, but returned %s after step %d"
    error(wording:format(place, subject, input.show(value), world:steps()), 0)
  end)
  add(watches, { name = name, track = track, column = 1 })
end

---@param world carom.World
---@param what string|carom.Selector
---@param fn? fun(): number
---@return string? name
function series.watch(world, what, fn)
  if fn == nil then return watch_selector(world, what) end
  watch_function(world, what, fn)
  return what --[[@as string]]
end

--- The series of a name, or an error that suggests one.
---@param world carom.World
---@param name any
---@param subject string What the error starts with.
---@return carom.series.Series
function series.find(world, name, subject)
  local watches = series.of(world)
  if type(name) ~= "string" then
    core.raise(("%s: expected the name of a series, got %s"):format(subject, input.show(name)))
  elseif not watches.by_name[name] then
    local names = input.keys(watches.by_name)
    local _, problem = pcall(input.refuse_unknown, "series", name, names)
    core.raise(subject .. ": " .. problem .. (names[1] and "" or ": call world:watch before running"))
  end
  return watches.by_name[name]
end

--- A series' values by step, and the first and last steps recorded. With none, the last is before the first.
---@param world carom.World
---@param wanted carom.series.Series
---@return table<integer, number> values
---@return integer first
---@return integer last
function series.values(world, wanted)
  local first, last = core.series_steps(world, wanted.track)
  if not first then return {}, 1, 0 end
  return core.series_values(world, wanted.track, wanted.column, first, last), first, last
end

---@param world carom.World
---@param name string
---@return table<integer, number>, integer, integer
function series.series(world, name)
  return series.values(world, series.find(world, name, "series"))
end

return series
