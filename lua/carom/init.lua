--- The module that scripts require. It joins the C core to the parts of the API that are written in Lua.

local core = require "carom.core"
local filters = require "carom.filters.world"
local session = require "carom.util.session"

core.set_hooks { resolve = filters.resolve, describe = filters.describe, closing = session.closing }

--- A function that loads its module when first called, so that a script starts without what it never uses.
---@param module string
---@param field? string The module itself is the function, unless this names one in it.
---@return function
local function lazy(module, field)
  local loaded
  return function(...)
    loaded = loaded or (field and require(module)[field] or require(module))
    return loaded(...)
  end
end

--- Gives worlds a method, whose body can count on an open world.
---@param name string
---@param body function
local function add_method(name, body)
  core.World[name] = core.entry(function(world, ...)
    if core.type(world) ~= "world" then
      core.raise(("expected a world; call it with a colon, as world:%s(...)"):format(name))
    end
    if world:closed() then core.raise(name .. ": the world is closed") end
    return body(world, ...)
  end)
end

add_method("verdict", filters.verdict)
add_method("apply_mod", filters.apply_mod)
add_method("tiles", lazy "carom.import.tiles")
add_method("tiled", lazy "carom.import.tiled")
add_method("watch", lazy("carom.series", "watch"))
add_method("series", lazy("carom.series", "series"))
add_method("plot", lazy "carom.chart.world")
add_method("picture", lazy "carom.picture")
for _, name in ipairs { "after", "every", "task", "wait", "wait_for" } do
  add_method(name, lazy("carom.tasks", name))
end
for _, name in ipairs { "key", "pressed", "pointer", "press", "release", "set_pointer", "input" } do
  add_method(name, lazy("carom.input", name))
end

---@param options? carom.WorldOptions
---@return carom.World
local function new_world(options)
  local rules, setup = filters.prepare(type(options) == "table" and options or {})
  local world = core.world(options, rules, session.keep_log, session.force_log)
  filters.attach(world, setup)
  if session.perturbation then core.perturb(world, session.perturbation) end
  session.opened(world)
  return world
end

local carom = {}
---@type table<string, fun(...): any>
local functions = { world = new_world, expect = lazy "carom.expect", param = lazy("carom.params", "ask") }
for name in pairs(functions) do
  carom[name] = core.entry(function(argument, ...)
    if rawequal(argument, carom) then core.raise(("call it with a dot, as carom.%s(...)"):format(name)) end
    return functions[name](argument, ...)
  end)
end
return carom
