--- A world's filters: what the core and the other modules call, and the methods `verdict` and `apply_mod`.

local core = require "carom.core"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"
local session = require "carom.util.session"

--- Most worlds have no setup, and start sooner without the modules that read and explain one.
---@type table<string, any>
local parts = setmetatable({}, {
  __index = function(loaded, name)
    loaded[name] = require("carom.filters." .. name)
    return loaded[name]
  end,
})

local filters = {}

--- The paths in `session.mods` and `session.filters` that have reached a world in this process.
---@type table<string, true>
filters.reached = {}

--- Calls a function, and raises its refusal at the script's line.
---@generic T
---@param fn fun(...): T
---@return T
local function checked(fn, ...)
  local result, message = place.catch(fn, ...)
  if message then core.raise(message) end
  return result
end

---@param given table | string
---@return carom.filters.Setup
local function load_setup(given)
  local document, setups = parts.document, parts.setup
  local file = session.filters or type(given) == "string" and document.locate(given)
  local setup = file and parts.loader.read(file) or setups.build(document.given(given))
  if session.filters then filters.reached[session.filters] = true end
  for _, path in ipairs(session.mods) do
    local mod = document.read(path, true)
    if not setups.misses(setup, mod) then
      filters.reached[path] = true
      setup = setups.apply_once(setup, mod)
      for _, conflict in ipairs(setup.conflicts) do
        session.warn(conflict.message .. " [mod-conflict]")
      end
    end
  end
  return parts.loader.need_few_layers(setup, "a world")
end

--- The rule set and the setup that a new world's options ask for, with the session's changes.
---@param options carom.WorldOptions
---@return carom.Rules, carom.filters.Setup?
function filters.prepare(options)
  local given = options.filters
  if given == nil then
    local set, message = rules.find(options.rules == nil and "chipmunk" or options.rules)
    if not set then core.raise("world: " .. message) end
    return options.rules or "chipmunk"
  end
  if options.rules ~= nil then
    core.raise "world: give rules or filters, not both: a setup names its own rules"
  end
  if type(given) ~= "table" and type(given) ~= "string" then
    core.raise("world: filters must be a table or a path, got " .. place.show(given))
  end
  local setup = checked(load_setup, given)
  return setup.rules, setup
end

--- Every setup that has held in a world, oldest first, each with the steps done when it took hold. A world
--- that keeps no log has only its latest.
---@param world carom.World
---@return { step: integer, setup: carom.filters.Setup }[]
function filters.setups_of(world)
  return core.state(world).filters or {}
end

--- The setup that holds now.
---@param world carom.World
---@return carom.filters.Setup?
function filters.setup_of(world)
  local held = core.state(world).filters
  return held and held[#held].setup
end

--- Gives a world its first setup, or its next.
---@param world carom.World
---@param setup? carom.filters.Setup
function filters.attach(world, setup)
  if not setup then return end
  core.set_layers(world, setup.layers, setup.relations)
  local info = core.info(world)
  local held = info.keep_log and filters.setups_of(world) or {}
  held[#held + 1] = { step = info.steps, setup = setup }
  core.state(world).filters = held
end

--- The setup that holds now, or held during a step. A world without one has an empty setup of its rule set.
---@param world carom.World
---@param step? integer
---@return carom.filters.Setup
function filters.scope_of(world, step)
  local state = core.state(world)
  local held = state.filters
  if not held then
    state.no_filters = state.no_filters or { setup = parts.setup.empty(rules.sets[core.info(world).rules]) }
    return state.no_filters.setup
  end
  local i = #held
  while step and i > 1 and held[i].step >= step do
    i = i - 1
  end
  return held[i].setup
end

--- The slots that a script's `filter` table gives, or nil and a message.
---@param world carom.World
---@param filter table
---@return carom.core.Filter?, string?
function filters.resolve(world, filter)
  local scope = filters.scope_of(world)
  if scope.set.group_names then
    local wider, refusal = place.catch(parts.setup.with_names_of, scope, filter)
    if not wider then return nil, refusal end
    local state = core.state(world)
    local held = state.filters and state.filters[#state.filters] or state.no_filters
    scope, held.setup = wider, wider
  end
  local slots, message, key = parts.fields.parse(scope, filter)
  if slots and scope.set.has_matrix and slots.category and not slots.mask then
    slots.mask = (scope.layers[parts.layers.first_in(scope, slots.category)] or scope.set.defaults).mask
  end
  if slots then return slots end
  return nil, "filter" .. (scope.set.slot[key] and "." .. key or "") .. ": " .. message
end

--- A shape's filter under the field names of the world's rule set.
---@param world carom.World
---@param side carom.core.Side
---@return carom.Filter
function filters.describe(world, side)
  return parts.fields.describe(filters.scope_of(world), side)
end

--- The verdict on any two sides, and its reason line by line, under the setup of a step or else of now. Where
--- there is a setup but no world, call the module carom.filters.explain.
---@param world carom.World
---@param a carom.core.Side
---@param b carom.core.Side
---@param link? carom.core.Link
---@param name_a string
---@param name_b string
---@param step? integer
---@return carom.Verdict, string[]
function filters.explain(world, a, b, link, name_a, name_b, step)
  return parts.explain(filters.scope_of(world, step), a, b, link, name_a, name_b)
end

---@return true
local function read_session()
  if session.filters then parts.loader.read(session.filters) end
  for _, path in ipairs(session.mods) do
    parts.setup.misses(nil, parts.document.read(path, true))
  end
  return true
end

--- Reads the session's files, so that a broken one is refused before anything runs. Returns why, or nil.
---@return string?
function filters.check_session()
  return select(2, place.catch(read_session))
end

--- A message for each of the session's files that reached no world.
---@param reached? table<string, true> By default, those of this process.
---@return string[]
function filters.unreached(reached)
  reached = reached or filters.reached
  local messages = {}
  if session.filters and not reached[session.filters] then
    messages[1] = session.filters .. ": reached no world: none names a filter setup for it to replace"
  end
  for _, path in ipairs(session.mods) do
    if not reached[path] then
      local mod = place.catch(parts.document.read, path, true)
      local target = mod and mod.data.target
      local wanted = target and "a setup named " .. place.show(target) or "a filter setup"
      messages[#messages + 1] = path .. ": the mod reached no world: none has " .. wanted
    end
  end
  return messages
end

--- What one argument of `verdict` stands for.
---@param world carom.World
---@param given any
---@param label string Its name, if it has no other.
---@return carom.core.Side, string, carom.Body?
local function party_of(world, given, label)
  local setup = filters.scope_of(world)
  if setup.index[given] then return setup.layers[setup.index[given]], given end
  if type(given) == "table" and given[1] == nil then
    local slots, message = filters.resolve(world, given)
    if not slots then core.raise("verdict: " .. message) end
    if setup.rules == "pairs" then core.raise "verdict: rule set pairs needs a layer or a shape" end
    local side = setmetatable(slots or {}, { __index = setup.set.defaults }) --[[@as carom.core.Side]]
    return side, label
  end
  if given == nil then core.raise "verdict: expected two layers, filters or selectors" end
  core.check_selector(world, given)
  local shapes = core.shapes(world, given)
  if #shapes ~= 1 then
    local shown = type(given) == "string" and place.show(given) or "selector " .. label
    core.raise(("verdict: %s matches %d shapes, but must match one"):format(shown, #shapes))
  end
  local shape, body = shapes[1], shapes[1]:body()
  local name = type(given) == "string" and given or shape:name() or body:name() or "body#" .. body:id()
  return core.side(shape), name, body
end

---@param world carom.World
---@param a carom.Selector | carom.Filter
---@param b carom.Selector | carom.Filter
---@return carom.Verdict
function filters.verdict(world, a, b)
  local side_a, name_a, body_a = party_of(world, a, "a")
  local side_b, name_b, body_b = party_of(world, b, "b")
  return (
    filters.explain(world, side_a, side_b, body_a and body_b and core.link(body_a, body_b), name_a, name_b)
  )
end

---@param world carom.World
---@param mod string | table
function filters.apply_mod(world, mod)
  if type(mod) ~= "table" and type(mod) ~= "string" then
    core.raise("apply_mod: expected a table or a path, got " .. place.show(mod))
  end
  local file = checked(parts.document.given, mod, true)
  filters.attach(world, checked(parts.setup.apply, filters.setup_of(world), file))
end

return filters
