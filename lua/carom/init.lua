--- The module that scripts require. It joins the C core to the parts of the API that are written in Lua.

local core = require "carom.core"
local filters = require "carom.filters.world"
local session = require "carom.session"

core.set_hooks { resolve = filters.resolve, describe = filters.describe, closing = session.closing }

--- A function that loads its module when first called, so that a script starts without what it never uses.
---@param module string
---@param field? string The module itself is the function, unless this names one in it.
---@return function
local function lazy(module, field)
  local loaded
  return core.entry(function(...)
    loaded = loaded or (field and require(module)[field] or require(module))
    return loaded(...)
  end)
end

local World = core.World
World.verdict = core.entry(filters.verdict)
World.apply_mod = core.entry(filters.apply_mod)
World.tiles = lazy "carom.import.tiles"
World.tiled = lazy "carom.import.tiled"
World.picture = lazy "carom.report.picture"
for _, name in ipairs { "after", "every", "task", "wait", "wait_for" } do
  World[name] = lazy("carom.tasks", name)
end

---@param options? carom.WorldOptions
---@return carom.World
local function new_world(options)
  local rules, setup = filters.prepare(type(options) == "table" and options or {})
  local world = core.world(options, rules, session.keep_log)
  filters.attach(world, setup)
  session.opened(world)
  return world
end

return { world = core.entry(new_world), expect = lazy "carom.expect" }
