-- The calls that the API fuzzer chooses from. Each takes the round's values and returns a receiver, a method
-- name and its arguments.
local carom = require "carom"
local values = require "values"

local pick, chance, unpack = values.pick, values.chance, table.unpack

local KINDS = { "accept", "pre_solve", "begin", "enter", "post_solve", "separate", "exit" }
local JOINT_NUMBERS = {
  "max_force",
  "break_force",
  "max_torque",
  "break_torque",
  "frequency",
  "damping_ratio",
  "length",
  "min",
  "max",
  "stiffness",
  "damping",
  "angle",
  "phase",
  "ratchet",
  "ratio",
  "rate",
}
local GETTERS = {
  body = {
    "position",
    "velocity",
    "angle",
    "angular_velocity",
    "mass",
    "moment",
    "type",
    "center_of_mass",
    "enabled",
    "linear_damping",
    "angular_damping",
    "ground_friction",
    "ignore",
    "data",
    "shapes",
    "contacts",
    "grounded",
    "character",
    "walk_speed",
    "world",
    "name",
  },
  shape = { "bounds", "body", "filter", "layer", "friction", "density", "one_way", "sensor", "destroyed" },
  joint = { "force", "torque", "broken", "bodies", "collide", "type", unpack(JOINT_NUMBERS) },
  contact = { "shapes" },
  task = { "done" },
}

local calls = {}

local function add(weight, call)
  for _ = 1, weight do
    calls[#calls + 1] = call
  end
end

--- Adds a call that picks one of several { method, arguments... } for an object of this kind.
local function add_methods(weight, kind, choices)
  add(weight, function(v)
    return kind == "world" and v.world or v:any(kind), unpack(pick(choices(v)))
  end)
end

add(12, function(v)
  return v.world, "body", v:body()
end)
add(3, function(v)
  return v:any "body", "shape", v:shape()
end)
add(3, function(v)
  return v.world, "joint", v:joint()
end)
add(14, function(v)
  return v.world, "step", pick { 1, 1, 1, 2, 5 }
end)
add(1, function(v)
  return v.world, "run", 0.05, v.meddle
end)
add(4, function(v)
  return v:any(pick { "body", "body", "shape", "joint" }), "destroy"
end)
add(1, function(v)
  return v:any(pick { "handler", "task" }), "remove"
end)
add(1, function(v)
  return v.world, chance(0.03) and "close" or "digest"
end)

add(5, function(v)
  local kind = pick { "body", "body", "shape", "joint", "contact", "task" }
  return v:any(kind), pick(GETTERS[kind])
end)

add(3, function(v)
  if chance(0.1) then return v.world, "on", "step", v.meddle end
  return v.world, "on", pick(KINDS), v:selector(), v:selector(), v.react
end)

add_methods(14, "body", function(v)
  local x, y = unpack(v:point(50))
  return {
    { "set_position", x, y },
    { "set_velocity", unpack(v:velocity()) },
    { "set_angle", v:number(-4, 4) },
    { "set_angular_velocity", v:number(-50, 50) },
    { "set_type", v.body_type() },
    { "set_mass", v:number(0.1, 10) },
    { "set_moment", v:length(10, 100) },
    { "set_fixed_rotation", chance(0.5) },
    { "set_gravity_scale", v:number(-1, 2) },
    { "set_ignore", { v:any "body", v:any "body" } },
    { "set_enabled", chance(0.5) },
    { "set_enabled", true },
    { "set_center_of_mass", unpack(chance(0.8) and v:point(10) or {}) },
    { pick { "set_linear_damping", "set_angular_damping" }, v:number(0, 5) },
    { "set_ground_friction", v:length(0, 500) },
    { pick { "to_local", "to_world", "velocity_at" }, x, y },
    { "set_data", v:any "shape" },
    { "set_filter", v:filter() },
    { "set_layer", v.layer() },
    { "apply_force", x * 100, y * 100, unpack(v:point(50)) },
    { "apply_impulse", x, y, unpack(v:point(50)) },
    { "apply_torque", x },
    { "drop_through" },
    { "set_character", chance(0.8) and { max_slope = v:number(0, 1.5), step_height = v:length(0, 10) } },
    { "walk", (unpack(v:velocity())) },
    { "jump", v:length(0, 400) },
    { "contacts", v:selector() },
  }
end)

add_methods(5, "shape", function(v)
  return {
    { "set_sensor", chance(0.5) },
    { "set_filter", v:filter() },
    { "set_layer", v.layer() },
    { "set_density", v:number(0.001, 0.1) },
    { pick { "set_friction", "set_elasticity", "set_rolling_resistance" }, v:number(0, 1) },
    { "set_geometry", v:figure {} },
    { "set_geometry", v:figure {} },
    { pick { "set_one_way", "set_surface_velocity" }, unpack(v:point(50)) },
    { "set_one_way" },
  }
end)

add_methods(2, "joint", function(v)
  return {
    { "set_collide", chance(0.5) },
    { pick { "set_min", "set_max", "set_rate" } },
    { "set_" .. pick(JOINT_NUMBERS), v:number(-1, 20) },
  }
end)

add_methods(7, "world", function(v)
  local x1, y1, x2, y2 = v:length(-80, 80), v:length(-80, 80), unpack(v:point(80))
  local ray = v:query()
  ray.radius = chance(0.3) and v:length(0, 10) or nil
  return {
    { pick { "raycast", "raycast_all" }, x1, y1, x2, y2, ray },
    { "shapecast", v:probe(), x2, y2, ray },
    { "query_shape", v:probe(), ray },
    { "nearest", x1, y1, ray },
    { "distance", v:selector(), v:selector(), ray },
    { "query_box", x1, y1, x2, y2, v:query() },
    { "query_circle", x1, y1, v:length(0, 30), v:query() },
    { "query_point", x1, y1, v:query() },
    { pick { "find", "bodies" }, v:selector() },
    { pick { "touching", "verdict" }, v:selector(), v:selector() },
    { "events", { a = v:selector(), from_step = math.random(200) } },
  }
end)

add_methods(2, "world", function(v)
  local function errand()
    v.world:wait(0.02)
    v.meddle()
    v.world:wait_for(pick(KINDS), v:selector(), v:selector(), 5)
    v.meddle()
  end
  local legend = { ["#"] = { layer = v.layer(), sensor = chance(0.2) } }
  return {
    { "set_gravity", unpack(v:point(900)) },
    { "apply_mod", v:mod() },
    { pick { "after", "every" }, pick { 0.01, 0.1, 0.5 }, v.meddle },
    { "task", errand },
    {
      "tiles",
      {
        size = v:length(4, 20),
        origin = v:point(50),
        rows = { "#.#", pick { "###", ".#." } },
        legend = legend,
      },
    },
  }
end)

add_methods(2, "world", function(v)
  local key = pick { "left", "space", "pointer", "Left" }
  return {
    { pick { "key", "pressed", "press", "release" }, key },
    { "pointer" },
    { "set_pointer", unpack(v:point(50)) },
    { "input", pick { "keys.input", "calls.lua", "missing.input" } },
  }
end)

add(1, function(v)
  local made, expect = pcall(carom.expect, v.world)
  return made and expect or nil,
    pick { "contact", "no_contact", "touching", "apart" },
    v:selector(),
    v:selector()
end)

add_methods(1, "world", function(v)
  local function measure()
    v.meddle()
    return v:number(-1, 1)
  end
  return {
    { "watch", v:selector() },
    { "watch", "n" .. math.random(3), measure },
    { "series", "n1" },
  }
end)

add(1, function(v)
  local made, expect = pcall(carom.expect, v.world)
  local window = pick { "from_time", "to_time" }
  local choices = {
    { pick { "always", "eventually" }, "n1", { min = v:number(-1, 1), [window] = v:number(0, 0.3) } },
    { "inside", v:selector(), { left = v:length(-80, 0), top = v:length(0, 80) } },
    { "at_rest", v:selector(), { [window] = v:number(0, 0.3) } },
    { "before", { "begin", v:selector(), v:selector() }, { "separate", v:selector(), v:selector() } },
  }
  return made and expect or nil, unpack(pick(choices))
end)

return calls
