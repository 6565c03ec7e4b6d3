-- The tables of options that the API fuzzer passes. Each function here takes the round's values.
local values = require "api.values"

local pick, chance, draw = values.pick, values.chance, values.draw
local number, length, point, flag = draw.number, draw.length, draw.point, draw.flag()
local name, selector, one_of = draw.name(), draw.selector(), draw.one_of

local GEOMETRIES = { "circle", "circle", "circle", "box", "box", "box", "polygon", "chain", "segment" }

local options = {}

local function value_of(v, maker)
  if type(maker) == "function" then return maker(v) end
  return maker
end

--- A maker of a table that has all of `always`, and each of `optional` with some probability. One key
--- may then be spoilt. It adds to a table if it is given one.
local function table_of(always, optional)
  local keys, all_keys = {}, { "mistake" }
  for key in pairs(optional or {}) do
    keys[#keys + 1], all_keys[#all_keys + 1] = key, key
  end
  for key in pairs(always) do
    all_keys[#all_keys + 1] = key
  end
  return function(v, made)
    made = made or {}
    for key, maker in pairs(always) do
      made[key] = value_of(v, maker)
    end
    for _, key in ipairs(keys) do
      if chance(0.25) then made[key] = value_of(v, optional[key]) end
    end
    if chance(v.wrongness) then made[pick(all_keys)] = v:junk() end
    return made
  end
end

--- A maker that fills one table with each of these in turn.
local function joined(...)
  local makers = { ... }
  return function(v, made)
    for _, maker in ipairs(makers) do
      made = maker(v, made)
    end
    return made
  end
end

local function either(makers)
  return function(v, made)
    return pick(makers)(v, made)
  end
end

local function filtered(v, made)
  made = made or {}
  if v.rules == "pairs" or chance(0.3) then
    made.layer = v.layer()
  else
    made.filter = v:filter()
  end
  return made
end

local function outlined(v)
  local kind = pick(GEOMETRIES)
  local rounding = chance(kind == "circle" and 0.01 or 0.25) and v:length(0, 3) or nil
  return { [kind] = v:spoil(v:geometry(kind)), rounding = rounding }
end

options.geometry = joined(outlined, table_of({}, { offset = point(10) }))

local material = table_of({}, {
  name = name,
  density = number(0.001, 0.1),
  friction = number(0, 1),
  elasticity = number(0, 1),
  rolling_resistance = number(0, 1),
  surface_velocity = point(50),
  sensor = true,
  one_way = draw.maybe(0.5, point(1)),
})

options.shape = joined(options.geometry, filtered, material)

options.character = table_of({}, { max_slope = number(0, 1.5), step_height = length(0, 10) })

local moving = table_of({}, { velocity = draw.velocity(), angular_velocity = number(-20, 20) })
local placed = table_of({ position = point(50), type = draw.body_type() }, {
  angle = number(-4, 4),
  mass = number(0.1, 10),
  character = options.character,
  moment = length(10, 100),
  fixed_rotation = true,
  gravity_scale = number(-1, 2),
  ignore = draw.any "body",
  data = draw.list(),
  center_of_mass = point(10),
  enabled = flag,
  linear_damping = number(0, 5),
  angular_damping = number(0, 5),
  ground_friction = length(0, 500),
})

function options.body(v)
  local made = placed(v, chance(0.95) and options.shape(v) or nil)
  return made.type == "static" and made or moving(v, made)
end

function options.floor(v)
  return filtered(v, { type = "static", box = { 600 * v.unit, 20 * v.unit }, position = { 0, -70 * v.unit } })
end

local anchor, small, below, large = point(10), number(0.1, 1), number(-1, -0.1), number(1, 3)

options.joint = joined(
  either {
    table_of { type = "pivot", at = point(50) },
    table_of({ type = "pivot", at = point(50), min = below, max = large }, { rate = large }),
    table_of { type = "prismatic", axis = anchor, min = length(-20, 0), rate = length(-50, 50) },
    table_of { type = "wheel", axis = anchor, frequency = large, max = length(0, 20), rate = large },
    table_of { type = "spring", frequency = large, damping_ratio = small },
    table_of { type = "weld", at = point(50) },
    table_of { type = "pin", anchor_a = anchor },
    table_of { type = "slide", anchor_b = anchor, min = length(0, 10), max = length(10, 60) },
    table_of { type = "spring", length = length(0, 40), stiffness = number(0, 100), damping = small },
    table_of { type = "groove", groove = draw.list(anchor, point(40)) },
    table_of { type = "rotary_spring", angle = small, stiffness = large, damping = small },
    table_of { type = "rotary_limit", min = below, max = large },
    table_of { type = "ratchet", ratchet = small, phase = large },
    table_of { type = "gear", ratio = large, phase = small },
    table_of { type = "motor", rate = large },
  },
  table_of({ a = draw.any "body", b = draw.any "body" }, {
    collide = flag,
    max_force = length(0, 1e4),
    break_force = length(1, 1e4),
    max_torque = length(0, 1e5),
    break_torque = length(1, 1e5),
    on_break = draw.own "meddle",
    name = name,
  })
)

options.probe = either {
  draw.any "body",
  either { draw.any "shape", name },
  joined(options.geometry, table_of({ position = point(50) }, { angle = number(-4, 4) })),
  joined(options.geometry, table_of { position = point(50) }),
}

options.side = either { draw.layer(), draw.filter() }
options.query = table_of({}, { only = selector, ignore = selector, sensors = true, as = options.side })
options.thick_query = joined(options.query, table_of({}, { radius = length(0, 10) }))

local step, seconds = one_of(0, 1, 3, 10, 40, 150), number(0, 0.5)
local window = either {
  table_of({}, { from_step = step, to_step = step }),
  table_of({}, { from_time = seconds, to_time = seconds }),
}

options.events =
  joined(window, table_of({}, { event = one_of("begin", "separate"), a = selector, b = selector }))
options.bounds = joined(window, table_of({ min = number(-1, 0) }, { max = number(0, 1) }))
options.area = joined(
  window,
  table_of({ left = length(-80, 0), top = length(0, 80) }, { right = length(0, 80), bottom = length(-80, 0) })
)
options.rest = joined(window, table_of({}, { max_speed = length(0, 50) }))
options.match = joined(
  window,
  either {
    table_of({}, { min_impulse = length(0, 10), max_impulse = length(10, 1e4), count = one_of(1, 2) }),
    table_of({}, { solid = flag, notify = flag, pushes = one_of("both", "a", "b", "none") }),
  }
)
options.event = draw.list(one_of("begin", "separate"), selector, selector)
options.pairs = draw.list(draw.list(selector, selector), draw.list(selector, selector))
options.golden = table_of({}, { only = options.pairs, tolerance = seconds })
options.range = table_of({}, { min = number(-10, 0), max = number(1, 10) })

local tile = joined(filtered, table_of({}, { sensor = true, merge = flag, friction = number(0, 1) }))

options.tiles = table_of({
  size = either { length(4, 20), draw.geometry "box" },
  rows = draw.list("#.#", one_of("###", ".#.")),
  legend = table_of { ["#"] = tile },
}, { name = name, origin = point(50) })

local function choose(v)
  return function()
    v.meddle()
    return chance(0.8) and tile(v) or nil
  end
end

options.tiled = table_of(
  { scale = length(0.5, 2) },
  { layers = table_of { walls = tile }, choose = choose, project = false }
)

options.picture = table_of({}, {
  width = one_of(100, 960),
  view = draw.list(length(-80, -10), length(-80, -10), length(10, 80), length(10, 80)),
  title = name,
  names = flag,
  contacts = flag,
  trails = either { flag, selector },
  from_step = step,
  from_time = seconds,
})

options.playback = table_of({ script = "played.lua", input = "keys.input" }, {
  args = draw.list(name),
  seed = step,
  set = table_of { speed = number(0, 100) },
  filters = one_of("filters.json", "filters.json", "keys.input"),
  mods = draw.list(one_of("mod.json", "mod.json", "missing.lua")),
})

--- Never wrong, since a round needs its world.
function options.world(v)
  return {
    name = chance(0.2) and v.name() or nil,
    filters = v:setup(),
    gravity = { 0, pick { 0, -900 } * v.unit },
    continuous = chance(0.8),
    hz = pick { 60, 60, 15, 240 },
    iterations = chance(0.2) and pick { 1, 30 } or nil,
    damping = chance(0.2) and pick { 0.01, 0.9 } or nil,
    slop = chance(0.2) and pick { 0.001, 1 } * v.unit or nil,
    sleep = chance(0.8),
    keep_log = chance(0.9),
  }
end

options.spare_world = table_of({}, {
  rules = draw.own "rules",
  gravity = point(900),
  hz = number(10, 240),
  iterations = step,
  damping = number(0, 1),
  slop = length(0, 1),
})

return options
