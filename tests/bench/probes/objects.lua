-- Work whose time and memory must grow no faster than its count.
local carom = require "carom"
local parts = require "bench.probes.parts"

local cases = {}

local function case(label, count, prepare)
  cases[#cases + 1] = { label = label, count = count, prepare = prepare }
end

case("bodies: make, and step 30 times", 5000, function(count)
  return function()
    parts.loose(count):step(30)
  end
end)

case("bodies: swept, between two walls", 1000, function(count)
  local world = carom.world()
  world:body { type = "static", position = { -100, count * 5 }, box = { 2, count * 10 + 20 }, elasticity = 1 }
  world:body { type = "static", position = { 100, count * 5 }, box = { 2, count * 10 + 20 }, elasticity = 1 }
  for i = 1, count do
    world:body { position = { i % 50, i * 10 }, velocity = { 3000, 0 }, circle = 2 }
  end
  return function()
    world:step(30)
  end
end)

case("shapes: on one moving body", 5000, function(count)
  return function()
    local world = carom.world()
    local body = world:body { angular_velocity = 0.001 }
    for i = 1, count do
      body:shape { circle = 5, offset = parts.grid(i, count, 10), density = 1 }
    end
    world:step(30)
  end
end)

case("tiles: a body each, in one row", 10000, function(count)
  return function()
    local world = carom.world { gravity = { 0, -900 } }
    for i = 1, count do
      world:body { type = "static", position = { i * 16, 0 }, box = { 16, 16 } }
    end
    world:body { position = { 100, 14 }, velocity = { 100, 0 }, circle = 6 }
    world:step(60)
  end
end)

case("tiles: merged", 100000, parts.merged_cave)

case("outlines: corners of one concave polygon", 2000, function(count)
  local world, comb = carom.world(), { { count, -10 }, { 1, -10 } }
  for i = 1, count do
    comb[i + 2] = { i, i % 2 * 5 }
  end
  return function()
    world:body { type = "static", polygon = comb }
    world:step()
  end
end)

case("joints: all on one body", 2000, function(count)
  return function()
    local world = carom.world { gravity = { 0, -900 } }
    local beam = world:body { type = "static", position = { count * 10, 0 }, box = { count * 20, 10 } }
    for i = 1, count do
      local bob = world:body { position = { i * 20, -6 }, velocity = { 20, 0 }, circle = 5 }
      world:joint { type = "pivot", a = beam, b = bob, at = { i * 20, 0 }, collide = false }
    end
    world:step(30)
  end
end)

case("removals: bodies in contact, a step after each 10%", 10000, function(count)
  local world, crates = parts.resting(count)
  return function()
    for i = 1, count do
      crates[i]:destroy()
      if i % math.ceil(count / 10) == 0 then world:step() end
    end
  end
end)

case("removals: joints of one body", 10000, function(count)
  local world, crates = parts.resting(count)
  local floor, joints = world:find "floor", {}
  for i = 1, count do
    joints[i] = world:joint { type = "pin", a = floor, b = crates[i] }
  end
  return function()
    for i = 1, count do
      joints[i]:destroy()
    end
    world:step()
  end
end)

case("events: logged", 100000, function(count)
  return select(2, parts.eventful(count))
end)

case("events: handled", 100000, function(count)
  local world, run = parts.eventful(count)
  local total = 0
  world:on("begin", "ball", "zone", function(_, _, contact)
    total = total + contact.speed
  end)
  return run
end)

case("events: listed and checked", 20000, function(count)
  local world, run = parts.eventful(count)
  run()
  return function()
    assert(#world:events { a = "ball" } >= count)
    carom.expect(world):only { { "ball", "zone" } }
    carom.expect(world):no_contact("ball", "ball")
  end
end)

case("handlers: one for each body", 2000, function(count)
  local world, crates = parts.resting(count)
  return function()
    for i = 1, count do
      world:on("post_solve", crates[i], "floor", function() end)
    end
    world:step(15)
  end
end)

case("timers and tasks", 2000, function(count)
  local world = carom.world()
  return function()
    for i = 1, count do
      world:every(0.5 + i % 30 / 60, function() end)
      world:task(function()
        world:wait(i % 100 / 50)
      end)
    end
    world:run(3)
  end
end)

-- Each of so many bodies lies on one sensor, and touches nothing else.
local function on_a_sensor(count)
  local world, bodies = carom.world(), {}
  world:body { name = "zone", type = "static", box = { count * 8, 2 }, sensor = true }
  for i = 1, count do
    bodies[i] = world:body { position = { i * 3, 0 }, circle = 1 }
  end
  world:body { name = "moon", position = { 0, 100 }, circle = 1 }
  world:step()
  return world, bodies
end

for _, check in ipairs { { "contact", "zone" }, { "no_contact", "moon" }, { "inside", { left = 0 } } } do
  case(("expect:%s: one for each body"):format(check[1]), 2000, function(count)
    local world, bodies = on_a_sensor(count)
    local expect = carom.expect(world)
    return function()
      for _, body in ipairs(bodies) do
        expect[check[1]](expect, body, check[2])
      end
    end
  end)
end

case("watches: of each body, 100 steps, and at_rest", 1000, function(count)
  local world, bodies = on_a_sensor(count)
  return function()
    world:watch(bodies)
    world:step(100)
    carom.expect(world):at_rest(bodies, { from_step = 2 })
  end
end)

return cases
