-- Tests that hit.lua changes, each in its own way.
local carom = require "carom"

local function new_world()
  local layers = { "shot", "enemy", "scenery" }
  local world = carom.world { filters = { layers = layers, collide = { scenery = { "scenery" } } } }
  return world, world:verdict("shot", "enemy").notify
end

local function add(world, name, x, y, vx)
  return world:body {
    name = name,
    layer = "scenery",
    position = { x, y },
    velocity = { vx or 0, 0 },
    circle = 5,
  }
end

it("asks only for a verdict", function()
  local _, modded = new_world()
  assert(not modded, "shots must spare enemies")
end)

it("steers by a verdict", function()
  local world, modded = new_world()
  add(world, "bystander", 0, 50)
  local scout = add(world, "scout", 0, 0, 60)
  add(world, "post", 40.5, 0)
  world:step(4)
  if modded then scout:set_velocity(30, 0) end
  world:step(60)
end)

it("makes a body more", function()
  local world, modded = new_world()
  if not modded then add(world, "decoy", 0, 50) end
  add(world, "runner", 0, 0, 60)
  add(world, "post", 40.5, 0)
  add(world, "bystander", 0, -50)
  world:step(60)
end)

it("numbers its bodies otherwise", function()
  local world, modded = new_world()
  if modded then world:body { name = "no shape", type = "static" } end
  add(world, "bystander", 0, 50)
  local runner = add(world, "runner", 0, 0, 60)
  local post =
    world:body { name = "post", layer = "scenery", position = { 40.5, 0 }, circle = 5, sensor = true }
  if modded then runner:set_ignore(post) end
  world:step(60)
end)

it("ends sooner", function()
  local world, modded = new_world()
  add(world, "runner", 0, 0, 60)
  add(world, "post", 40.5, 0)
  world:step(modded and 12 or 60)
end)
