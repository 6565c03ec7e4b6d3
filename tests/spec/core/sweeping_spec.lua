local carom = require "carom"
local scene = require "support.scene"

describe("a fast plank in a closed room of tiles", function()
  local function stays_inside(options)
    local world <close> = carom.world { gravity = { 0, -900 } }
    local rows = { ("#"):rep(22), [22] = ("#"):rep(22) }
    for i = 2, 21 do
      rows[i] = "#" .. ("."):rep(20) .. "#"
    end
    world:tiles { size = 10, origin = { -110, -110 }, rows = rows, legend = { ["#"] = {} } }
    options.box = { 20, 2 }
    local plank = world:body(options)
    return not world:run(0.5, function()
      local x, y = plank:position()
      return math.max(math.abs(x), math.abs(y)) > 110
    end)
  end

  it("stays in, though it spins several radians a step", function()
    assert.is_true(stays_inside { position = { -40, 10 }, angle = 2.9, velocity = { -2800, 4900 } })
    assert.is_true(
      stays_inside { position = { 20, -50 }, angle = 0.4, velocity = { -6000, 3400 }, elasticity = 0.9 }
    )
  end)

  it("stays in, though it has sunk into the floor as it meets the wall", function()
    for depth = 0.25, 1.5, 0.25 do
      assert.is_true(stays_inside { position = { 50, -99 - depth }, velocity = { 1600, 0 } }, "at " .. depth)
    end
  end)

  it("stays in, however it is thrown", function()
    math.randomseed(1)
    for throw = 1, 150 do
      local velocity = { scene.between(-6000, 6000), scene.between(-6000, 6000) }
      local options = {
        angle = math.random() * 3,
        velocity = velocity,
        elasticity = math.random(),
        friction = math.random(),
      }
      assert.is_true(stays_inside(options), "throw " .. throw)
    end
  end)
end)

describe("fast sticks that hit one another", function()
  it("never push each other through a wall of no thickness", function()
    local room = { { -100, -100 }, { 100, -100 }, { 100, 100 }, { -100, 100 }, { -100, -100 } }
    for seed = 1, 12 do
      math.randomseed(seed)
      local world <close> = carom.world { gravity = { 0, -900 } }
      world:body { type = "static", chain = room }
      for i = 1, 6 do
        local velocity = { scene.between(-6000, 6000), scene.between(-6000, 6000) }
        local stick =
          world:body { position = { i * 22 - 75, 0 }, angle = math.random() * 6, velocity = velocity }
        local shape = seed % 2 == 0 and { box = { 20, 2 } } or { segment = { { -8, 0 }, { 8, 0 } } }
        shape.elasticity, shape.friction = math.random(), math.random()
        stick:shape(shape)
      end
      world:run(1.5)
      assert.equal(7, #world:query_box(-101, -101, 101, 101), "seed " .. seed)
    end
  end)
end)

describe("sweeping", function()
  it("can be switched off, and a bullet then tunnels", function()
    local world = carom.world { continuous = false }
    world:body { type = "static", position = { 50, 0 }, box = { 4, 200 } }
    local bullet = world:body { velocity = { 6000, 0 }, circle = 2 }
    world:step(2)
    assert.same({}, scene.log(world))
    assert.near(200, bullet:position(), 1e-9)
  end)

  it("leaves a teleport alone", function()
    local world, ball = scene.throw()
    world:step()
    ball:set_position(200, 0)
    world:step()
    assert.same({}, scene.log(world))
    assert.near(205, ball:position(), 1e-9)
  end)

  it("leaves slow bodies exactly as they move without it", function()
    local function digest(continuous)
      local world = scene.ground { gravity = { 0, -100 }, continuous = continuous }
      for i = 1, 12 do
        world:body { position = { i % 4 * 23 + i, 15 + i // 4 * 25 }, box = { 20, 20 }, friction = 0.5 }
      end
      world:run(3)
      assert.is_true(#world:events {} >= 12)
      return world:digest()
    end
    assert.equal(digest(false), digest(true))
  end)

  it("lets a fast kinematic wall catch a body at rest", function()
    local world = carom.world {}
    local ball = world:body { position = { 150, 0 }, circle = 2 }
    local wall = world:body { type = "kinematic", box = { 4, 100 }, velocity = { 6000, 0 } }
    world:step(6)
    assert.near(600, wall:position(), 1e-9)
    assert.is_true(ball:position() > 603)
  end)

  it("does not join two paths that cross at different times", function()
    local world = carom.world {}
    world:body { position = { -10, 0 }, velocity = { 6000, 0 }, circle = 2 }
    world:body { position = { 0, -90 }, velocity = { 0, 6000 }, circle = 2 }
    world:step(2)
    assert.same({}, scene.log(world))
  end)

  it("joins two paths that cross at the same time", function()
    local world = carom.world {}
    world:body { position = { -50, 0 }, velocity = { 6000, 0 }, circle = 2 }
    world:body { position = { 0, -50 }, velocity = { 0, 6000 }, circle = 2 }
    world:step()
    assert.equal(1, #world:events { event = "begin" })
  end)

  it("passes what the filter, ignore or accept lets pass, and stops at the next wall", function()
    local world = carom.world {}
    local function wall(name, x, filter)
      return world:body { name = name, type = "static", offset = { x, 0 }, box = { 4, 99 }, filter = filter }
    end
    wall("filtered", 20, { mask = 0 })
    wall("refused", 40)
    wall("wall", 80)
    local bullet =
      world:body { name = "bullet", velocity = { 6000, 0 }, circle = 2, ignore = wall("ignored", 60) }
    world:on("accept", "refused", function()
      return false
    end)
    world:step(3)
    assert.same({ "1 begin wall bullet" }, scene.log(world))
    assert.near(76, bullet:position(), 0.5)
  end)

  it("bounces a bullet with the pair's elasticity", function()
    local world, ball = scene.throw()
    ball:shapes()[1]:set_elasticity(0.5)
    ball:set_velocity(6000, 0)
    world:step(3)
    assert.near(-3000, ball:velocity(), 1e-6)
    assert.near(9000, world:events({})[1].impulse, 1e-6)
  end)

  it("neither adds nor takes height over many bounces", function()
    local world = scene.ground()
    local ball = world:body { position = { 0, 2000 }, circle = 3, elasticity = 1 }
    local top = 0
    world:run(30)
    world:run(6, function()
      top = math.max(top, (select(2, ball:position())))
    end)
    assert.near(2000, top, 5)
  end)

  it("finds no contact in a near miss", function()
    math.randomseed(1)
    for shot = 1, 100 do
      local world, radius = carom.world {}, scene.between(0.5, 5)
      world:body {
        type = "static",
        position = { 200, 5.02 + radius },
        box = { 30, 10 },
        sensor = shot % 2 == 0,
      }
      world:body { velocity = { scene.between(500, 9000), 0 }, circle = radius }
      world:step(40)
      assert.same({}, scene.log(world))
    end
  end)

  it("catches the tip of a plank that spins fast", function()
    local world = carom.world {}
    world:body { type = "static", position = { 30, 30 }, circle = 2, sensor = true }
    world:body { type = "kinematic", box = { 100, 2 }, angular_velocity = 90 }
    world:step()
    assert.equal(1, #world:events { event = "begin" })
  end)

  it("notices a very long turning beam only when it arrives", function()
    local world = carom.world {}
    world:body { type = "static", position = { 0, 30 }, circle = 2, sensor = true }
    world:body { type = "static", position = { 30, 10 }, circle = 2, sensor = true, name = "near" }
    world:body { type = "kinematic", box = { 2e7, 2 }, angular_velocity = 6 }
    world:step(5)
    -- The beam meets one ball at atan(1/3) - asin(3/sqrt(1000)) = 0.227 radians, and the other at 1.47.
    local begins = world:events { event = "begin" }
    assert.equal(1, #begins)
    assert.equal(3, world:events({ a = "near" })[1].step)
  end)
end)

describe("a slow diamond that passes the tip of a sensor between two steps", function()
  --- Its lowest corner is at x = -3 after step 2, and at x = 3 after step 3.
  local function events(depth)
    local world <close> = carom.world {}
    world:body { type = "static", sensor = true, segment = { { 0, -20 }, { 0, depth } } }
    local diamond = { { 0, -20 }, { 20, 0 }, { 0, 20 }, { -20, 0 } }
    world:body { position = { -15, 20 }, velocity = { 360, 0 }, polygon = diamond }
    world:step(6)
    local seen = {}
    for i, event in ipairs(world:events {}) do
      seen[i] = event.event .. " " .. event.step
    end
    return seen
  end

  it("begins and separates in that step, if it clips the tip", function()
    assert.same({ "begin 3", "separate 3" }, events(2))
  end)

  it("is not seen if it clears the tip", function()
    assert.same({}, events(-0.1))
  end)
end)
