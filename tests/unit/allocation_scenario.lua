-- For allocation_test.c. Returns what to do once memory is back, and the scenario to run while it fails.
local carom = require "carom"

-- Loaded now, so that the failures fall on the scenario's own work.
require "carom.filters.world"
require "carom.import.tiles"
require "carom.tasks"

local core = require "carom.core"
local world, finished

local function build()
  world = carom.world { gravity = { 0, -900 }, name = "small" }
  world:tiles {
    name = "floor",
    size = 40,
    origin = { -80, -40 },
    rows = { "#...", "####" },
    legend = { ["#"] = {} },
  }
  world:body { name = "gate", type = "static", chain = { { 40, 0 }, { 42, 30 }, { 40, 60 } }, sensor = true }
  local crate = world:body { name = "crate", position = { 0, 9.95 }, box = { 20, 20 }, data = {} }
  local arrow = { { 0, 0 }, { 9, 4 }, { 0, 8 }, { 3, 4 } }
  local dart = world:body { position = { -20, 40 }, velocity = { 3000, 0 }, polygon = arrow, ignore = crate }
  dart:shape { name = "tail", circle = 2, filter = { group = 1 } }
  local balloon = world:body { name = "balloon", position = { 0, 90 }, circle = 5 }
  world:joint { type = "weld", a = crate, b = balloon, at = { 0, 50 }, collide = false, break_force = 1 }
  local ball = world:body { name = "ball", position = { -30, 5 }, circle = 5, rolling_resistance = 0.1 }
  ball:set_ground_friction(10)
  return crate, dart, ball
end

local function scenario()
  local crate, dart, ball = build()
  core.history_extend(world)
  world:on("accept", { "crate", dart }, function()
    crate:set_position(1, 9.95)
  end)
  world:on("accept", ball, function()
    ball:shapes()[1]:set_geometry { chain = { { -5, 5 }, { 0, -5 }, { 5, 5 } } }
    ball:set_center_of_mass(0, -1)
  end)
  world:after(0.03, function()
    ball:set_enabled(false)
    ball:set_enabled(true)
    ball:set_enabled(false)
  end)
  world:on("pre_solve", function(_, _, contact)
    contact.friction = 0.5
  end)
  world:on("begin", "gate", function(_, other)
    other:destroy()
  end)
  world:after(0.03, function()
    crate:set_type "kinematic"
  end)
  world:step(3)
  assert(dart:destroyed() and #crate:contacts() == 1, "the scene went wrong")
  assert(
    #world:raycast_all(-100, 5, 100, 5) == 2 and #world:query_box(-5, -5, 5, 5) == 2,
    "a query went wrong"
  )
  assert(world:shapecast({ box = { 4, 4 }, position = { 0, 50 } }, 0, -100), "a cast went wrong")
  world:shapecast(crate, 0, 1)
  assert(world:nearest(0, 50, { only = crate }) and world:distance(crate, "*"), "a distance went wrong")
  core.history_scene(world)
  core.history_present(world)
  core.history_keyframes(world, 1, 1000)
  core.history_points(world, 1, 1000)
  core.history_filtered(world, 10)
  core.history_trails(world, "*", 0, 3)
  core.history_approach(world, "balloon", "*", 1, 3)
  world:watch(crate)
  world:watch("steps", function()
    return world:steps()
  end)
  world:step()
  assert(world:series("steps")[world:steps()] == world:steps(), "a series went wrong")
  core.check_motion(world, crate, 1, 3)
  crate:destroy()
  assert(#world:events { a = "crate", event = "separate" } >= 1, "the log went wrong")
  finished = world:digest()
end

--- A world that ran out of memory may refuse to go on, but only for that reason.
local function aftermath()
  if not world then return end
  local ok, message = pcall(function()
    world:step(2)
    world:events()
    for _, body in ipairs(world:bodies()) do
      body:contacts()
      body:destroy()
    end
  end)
  assert(ok or not finished and message:find "memory", message)
end

return aftermath, scenario
