-- The calls that the API fuzzer chooses from. Each takes the round's values and returns a receiver, a method
-- name and its arguments.
local carom = require "carom"
local options = require "api.options"
local playback = require "carom.playback"
local values = require "api.values"

local pick, draw = values.pick, values.draw
local number, length, xy, flag = draw.number, draw.length, draw.xy, draw.flag()
local any, maybe, one_of, selector = draw.any, draw.maybe, draw.one_of, draw.selector()
local world, meddle = draw.own "world", draw.own "meddle"

local kind = one_of("accept", "pre_solve", "begin", "enter", "post_solve", "separate", "exit")

local calls = {}

--- What the makers give from the ith on. Any may give several values, and what is no function is itself.
local function arguments(v, makers, i, ...)
  local maker = makers[i]
  if i == 1 then return ... end
  if type(maker) ~= "function" then return arguments(v, makers, i - 1, maker, ...) end
  local first, second = maker(v)
  if second == nil then return arguments(v, makers, i - 1, first, ...) end
  return arguments(v, makers, i - 1, first, second, ...)
end

--- Adds calls on what `receiver` makes, which share a weight. Each choice is some method names, of which one
--- is picked, and the makers of the arguments.
local function add(weight, receiver, choices)
  for _, choice in ipairs(choices) do
    choice.names = {}
    for name in choice[1]:gmatch "%S+" do
      choice.names[#choice.names + 1] = name
    end
  end
  local function call(v)
    local choice = pick(choices)
    return receiver(v), pick(choice.names), arguments(v, choice, #choice)
  end
  for _ = 1, weight do
    calls[#calls + 1] = call
  end
end

local function just(value)
  return function()
    return value
  end
end

add(24, world, { { "body", options.body } })
add(6, any "body", { { "shape", options.shape } })
add(6, world, { { "joint", options.joint } })
add(28, world, { { "step", one_of(1, 1, 1, 2, 5) } })
add(2, world, { { "run", 0.05, meddle } })
add(4, any "body", { { "destroy" } })
add(2, any "shape", { { "destroy" } })
add(2, any "joint", { { "destroy" } })
add(1, any "handler", { { "remove" } })
add(2, any "task", { { "remove done" } })
add(1, any "contact", { { "shapes" } })
add(2, world, { { "digest" }, { "steps time name gravity closed" } })
add(1, maybe(0.06, world), { { "close" } })

add(5, any "body", {
  { "position velocity angle angular_velocity mass moment type center_of_mass enabled fixed_rotation" },
  { "linear_damping angular_damping ground_friction gravity_scale ignore data shapes world name id" },
  { "contacts grounded character walk_speed destroyed" },
})
add(3, any "shape", {
  { "bounds body filter layer friction density one_way sensor destroyed" },
  { "name id elasticity rolling_resistance surface_velocity" },
})

add(6, world, {
  { "on", kind, selector, selector, draw.own "react" },
  { "on", kind, selector, selector, draw.own "react" },
  { "on", kind, selector, selector, draw.own "react" },
  { "on", kind, selector, draw.own "react" },
  { "on", kind, draw.own "react" },
  { "on", "step", meddle },
})

add(28, any "body", {
  { "set_position", xy(50) },
  { "set_velocity", draw.speed(), draw.speed() },
  { "set_angle", number(-4, 4) },
  { "set_angular_velocity", number(-50, 50) },
  { "set_type", draw.body_type() },
  { "set_mass", number(0.1, 10) },
  { "set_moment", length(10, 100) },
  { "set_fixed_rotation set_enabled", flag },
  { "set_gravity_scale", number(-1, 2) },
  { "set_ignore", draw.list(any "body", any "body") },
  { "set_enabled", true },
  { "set_center_of_mass", maybe(0.8, xy(10)) },
  { "set_linear_damping set_angular_damping", number(0, 5) },
  { "set_ground_friction", length(0, 500) },
  { "to_local to_world velocity_at", xy(50) },
  { "set_data", any "shape" },
  { "set_filter", draw.filter() },
  { "set_layer", draw.layer() },
  { "apply_force", xy(5000), maybe(0.8, xy(50)) },
  { "apply_impulse", xy(50), maybe(0.8, xy(50)) },
  { "apply_torque", length(-50, 50) },
  { "drop_through" },
  { "set_character", options.character },
  { "set_character", flag },
  { "walk", draw.speed() },
  { "jump", length(0, 400) },
  { "contacts", selector },
  { "grounded", number(0, 1.5) },
})

add(10, any "shape", {
  { "set_sensor", flag },
  { "set_filter", draw.filter() },
  { "set_layer", draw.layer() },
  { "set_density", maybe(0.9, number(0.001, 0.1)) },
  { "set_friction set_elasticity set_rolling_resistance", maybe(0.9, number(0, 1)) },
  { "set_geometry", options.geometry },
  { "set_geometry", options.geometry },
  { "set_one_way set_surface_velocity", xy(50) },
  { "set_one_way" },
})

local LIMITS = "max_force break_force max_torque break_torque"
local SETTINGS = "frequency damping_ratio length min max stiffness damping angle phase ratchet ratio rate"

add(6, any "joint", {
  { "name id destroyed force torque broken bodies collide type " .. LIMITS },
  { SETTINGS },
  { "set_collide", flag },
  { "set_min set_max set_rate" },
  { (LIMITS:gsub("%S+", "set_%0")), number(-1, 20) },
  { (SETTINGS:gsub("%S+", "set_%0")), number(-1, 20) },
})

-- Most settings are refused by most types of joint, so these go to a joint that has one.
for setting in SETTINGS:gmatch "%S+" do
  local function holder(v)
    for _, joint in ipairs(v.made.joint) do
      if pcall(joint[setting], joint) and not joint:destroyed() then return joint end
    end
  end
  add(1, maybe(0.5, holder), { { setting }, { "set_" .. setting, number(0.1, 2) } })
end

add(14, world, {
  { "raycast raycast_all", xy(80), xy(80), options.thick_query },
  { "shapecast", options.probe, xy(80), options.thick_query },
  { "query_shape", options.probe, options.thick_query },
  { "nearest", xy(80), options.thick_query },
  { "distance", selector, selector, options.thick_query },
  { "query_box", xy(80), xy(80), options.query },
  { "query_circle", xy(80), length(0, 30), options.query },
  { "query_point", xy(80), options.query },
  { "find bodies", selector },
  { "touching verdict", selector, selector },
  { "verdict", options.side, options.side },
  { "events", options.events },
})

local function errand(v)
  return function()
    v.round:call(v.world, "wait", 0.02)
    v.meddle()
    v.round:call(v.world, "wait_for", kind(v), v:selector(), v:selector(), pick { 0.1, 5 })
    v.meddle()
  end
end

add(4, world, {
  { "set_gravity", xy(900) },
  { "apply_mod", draw.mod() },
  { "after every", one_of(0.01, 0.1, 0.5), meddle },
  { "task", errand },
  { "tiles", options.tiles },
})

add(4, world, {
  { "key pressed press release", one_of("left", "space", "pointer", "Left") },
  { "pointer" },
  { "set_pointer", xy(50) },
  { "input", one_of("keys.input", "calls.lua", "missing.input") },
})

local function measure(v)
  return function()
    v.meddle()
    return v:number(-1, 1)
  end
end

local series = one_of("n1", "n1", "n2")

add(2, world, { { "watch", selector }, { "watch", series, measure }, { "series", series } })

local function expect(v)
  return select(2, v.round:call(carom.expect, "expect", v.world))
end

add(4, expect, {
  { "contact no_contact", selector, selector, options.match },
  { "contact no_contact touching apart", selector, selector },
  { "always eventually", series, options.bounds },
  { "inside", selector, options.area },
  { "at_rest", selector, options.rest },
  { "near", selector, draw.point(50), length(0, 200) },
  { "before", options.event, options.event },
  { "sequence", draw.list(options.event, options.event) },
  { "only", options.pairs },
})

-- These read or write whole files, and cost as much as a hundred other calls.
add(1, maybe(0.3, world), {
  { "tiled", one_of("room.tmx", "room.tmx", "keys.input"), options.tiled },
  { "picture", draw.own "scratch", options.picture },
  { "plot", draw.own "scratch", maybe(0.5, series) },
})
add(1, maybe(0.1, expect), { { "golden", one_of("stored", "missing"), options.golden } })
add(1, maybe(0.1, just(playback)), { { "playback", options.playback, meddle } })

add(1, maybe(0.2, just(carom.world)), { { "world", options.spare_world } })
add(1, maybe(0.2, just(carom.param)), { { "param", draw.name(), number(0, 1), maybe(0.8, options.range) } })

return calls
