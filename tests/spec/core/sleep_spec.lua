local carom = require "carom"
local core = require "carom.core"
local scene = require "support.scene"
local twins = require "support.twins"

local function sleeping(world)
  return core.info(world).sleeping
end

-- A crate of mass 1 on the ground.
local function sleeping_crate()
  local world, crate, ground = scene.rest()
  world:run(1)
  assert.equal(1, sleeping(world))
  return world, crate, ground
end

describe("a sleeper", function()
  it("keeps its contact open, and says what it touches and stands on", function()
    local world, crate, ground = sleeping_crate()
    world:run(5)
    assert.same({ "1 begin ground crate" }, scene.log(world))
    assert.equal(ground, crate:grounded())
    assert.is_true(world:touching("crate", "ground"))
    scene.near_vector({ 0, -1 }, crate:contacts()[1].normal)
    assert.same({ 0, 0 }, { crate:velocity() })
    assert.equal(1, sleeping(world))
  end)

  it("is noticed by a sensor that passes over it, slowly or within one step, and sleeps on", function()
    -- The beam must go 85.75 to reach the crate, and 115.25 to leave it.
    for speed, steps in pairs { [60] = { 86, 116 }, [60000] = { 1, 1 } } do
      local world = sleeping_crate()
      local beam = { name = "beam", type = "kinematic", position = { -100.5, 15 }, box = { 9.5, 4 } }
      beam.velocity, beam.sensor = { speed, 0 }, true
      world:body(beam)
      world:run(3)
      assert.same({
        60 + steps[1] .. " begin crate beam",
        60 + steps[2] .. " separate crate beam moved",
      }, scene.log(world, { a = "crate", b = "beam" }))
      assert.equal(1, sleeping(world))
    end
  end)

  it("notices with its own sensor, and stays in one", function()
    local world, crate = scene.rest()
    crate:shape { name = "sight", circle = 50, sensor = true }
    world:body { name = "zone", type = "static", position = { 0, 15 }, circle = 3, sensor = true }
    world:run(1)
    local bird = world:body { name = "bird", position = { -100, 40 }, velocity = { 200, 0 }, circle = 2 }
    bird:set_gravity_scale(0)
    world:run(1)
    assert.equal(1, sleeping(world))
    assert.equal(2, #world:events { a = "sight", b = "bird" })
    assert.is_true(world:touching("crate", "zone"))
  end)

  it("has joints that bear its weight", function()
    local world = carom.world { gravity = { 0, -900 } }
    local above, ropes = world:body { type = "static" }, {}
    for i = 1, 3 do
      local weight = world:body { position = { 0, -30 * i }, circle = 5, mass = 2 }
      ropes[i], above = world:joint { type = "pin", a = above, b = weight }, weight
    end
    world:run(3)
    assert.equal(3, sleeping(world))
    for i, rope in ipairs(ropes) do
      assert.near((4 - i) * 2 * 900, rope:force(), 1)
    end
  end)

  it("has pre_solve and post_solve run in each step, with its weight as the impulse", function()
    local world = sleeping_crate()
    local calls = scene.calls(world, { "pre_solve", "post_solve" })
    world:on("post_solve", "crate", "ground", function(_, _, contact)
      assert.near(900 / 60, contact.impulse, 1e-3)
      assert.equal(world:steps(), contact.step)
      scene.near_vector({ 0, -1 }, contact.normal)
    end)
    world:step(2)
    local step = { "pre_solve ground crate", "post_solve ground crate" }
    assert.same({ step[1], step[2], step[1], step[2] }, calls)
    assert.equal(1, sleeping(world))
  end)

  it("has its handlers run in the same order as if it were awake", function()
    local both = twins(function(world)
      world:body { name = "ground", type = "static", position = { 0, -10 }, box = { 2000, 20 } }
      for i = 1, 4 do
        world:body {
          name = "crate " .. i,
          position = { 50 * i, 10 },
          velocity = { i % 2, 0 },
          box = { 20, 20 },
        }
      end
      return scene.calls(world, { "pre_solve", "post_solve" })
    end)
    both:settle(2)
    both:agree(3)
    assert.equal(table.concat(both.things[2], ", "), table.concat(both.things[1], ", "))
  end)

  for name, change in pairs {
    ["skips its contact"] = function()
      return false
    end,
    ["takes its friction away"] = function(contact)
      contact.friction = 0
    end,
    ["makes its ground a belt"] = function(contact)
      contact.surface_velocity = { 40, 0 }
    end,
  } do
    it("moves in the step in which pre_solve " .. name, function()
      local both = twins(function(world)
        world:body { type = "static", position = { 0, -10 }, box = { 2000, 20 }, friction = 1 }
        world:on("pre_solve", function(_, _, contact)
          if world:steps() > 90 then return change(contact) end
        end)
        return world:body { position = { 0, 10 }, box = { 20, 20 } }
      end, { gravity = { 300, -900 } })
      both:agree(90)
      assert.equal(1, both:sleeping())
      both:agree(1)
      assert.is_true(both.things[1]:velocity() ~= 0)
      both:agree(10)
    end)
  end

  it("slides once the pre_solve handler that held it is removed", function()
    local both = twins(function(world)
      world:body { type = "static", position = { 0, -10 }, box = { 2000, 20 } }
      world:body { position = { 0, 10 }, box = { 20, 20 } }
      return world:on("pre_solve", function(_, _, contact)
        contact.friction = 1
      end)
    end, { gravity = { 300, -900 } })
    both:settle(1)
    both:each(function(_, handler)
      handler:remove()
    end)
    both:agree(10)
    assert.equal(0, both:sleeping())
  end)
end)

describe("what is not held at rest does not sleep:", function()
  local function stays_awake(world, seconds)
    for _ = 1, seconds * 60 do
      world:step()
      assert.equal(0, sleeping(world), "asleep in step " .. world:steps())
    end
  end

  it("a slow drift or turn in empty space, alone or joined", function()
    local world = carom.world {}
    local alone = world:body { circle = 10, velocity = { 1e-9, 0 } }
    world:body { position = { 0, 100 }, circle = 10, angular_velocity = 1e-9 }
    local a = world:body { position = { 0, 200 }, circle = 10, velocity = { 1e-4, 0 } }
    local b = world:body { position = { 30, 200 }, circle = 10 }
    world:joint { type = "pin", a = a, b = b }
    stays_awake(world, 10)
    assert.near(1e-8, alone:position(), 1e-12)
    assert.near(30 + 5e-4, b:position(), 1e-6)
  end)

  it("a slide that creeps, or that has only begun", function()
    for _, case in ipairs { { speed = 1e-3, pull = 0 }, { speed = 0, pull = 1e-3 } } do
      local world = scene.ground { gravity = { case.pull, -900 } }
      local crate = world:body { position = { 0, 10 }, box = { 20, 20 }, velocity = { case.speed, 0 } }
      stays_awake(world, 10)
      assert.near(case.speed * 10 + case.pull * 50, crate:position(), 1e-4)
    end
  end)

  it("a crate that slows to the speed of a creeping belt", function()
    for speed = 1, 8 do
      local world = carom.world { gravity = { 0, -900 } }
      local belt = { type = "static", position = { 0, -10 }, box = { 200, 20 }, friction = 0.001 }
      belt.surface_velocity = { 0.005, 0 }
      world:body(belt)
      local crate = world:body { position = { 0, 10 }, box = { 20, 20 }, velocity = { speed / 70, 0 } }
      stays_awake(world, 2)
      assert.near(0.005, crate:velocity(), 1e-4)
    end
  end)

  it("a rider on a lift that creeps, or a wheel on a slow motor", function()
    local world = carom.world { gravity = { 0, -900 } }
    world:body { type = "kinematic", position = { 0, -10 }, box = { 200, 20 }, velocity = { 0, 1e-4 } }
    world:body { position = { 0, 10 }, box = { 20, 20 } }
    local axle, wheel = world:body { type = "static" }, world:body { position = { 0, 200 }, circle = 10 }
    world:joint { type = "pivot", a = axle, b = wheel, at = { 0, 200 } }
    world:joint { type = "motor", a = axle, b = wheel, rate = 1e-4 }
    stays_awake(world, 10)
    assert.near(-1e-3, wheel:angle(), 1e-5)
  end)

  it("a pendulum at the top of its swing, however weak the gravity", function()
    for _, gravity in ipairs { 900, 9, 0.09, 0.009 } do
      local world = carom.world { gravity = { 0, -gravity } }
      -- It is thrown up from the level of its hook, and turns back within about two seconds.
      local bob =
        world:body { position = { 100, 0 }, velocity = { 0, math.min(2 * gravity, 50) }, circle = 10 }
      world:joint { type = "pin", a = world:body { type = "static" }, b = bob }
      stays_awake(world, 5)
    end
  end)

  it("a puck that turns back on the slightest slope", function()
    for _, hz in ipairs { 20, 60, 144 } do
      for i = 1, 10 do
        local pull, speed = 0.002 * 1.5 ^ i, 0.002 * 1.5 ^ i * (1.5 + i / 9)
        local world = scene.ground { gravity = { -pull, -900 }, hz = hz }
        local puck = world:body { position = { 0, 10 }, box = { 20, 20 }, velocity = { speed, 0 } }
        world:run(8)
        assert.near(speed * 8 - pull * 32, puck:position(), 1e-3)
      end
    end
  end)

  it("anything, with sleep = false", function()
    stays_awake(scene.rest { sleep = false }, 2)
  end)
end)
