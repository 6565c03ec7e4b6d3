local carom = require "carom"
local scene = require "support.scene"

local function assert_finite_log(world)
  for _, record in ipairs(world:events { event = "begin" }) do
    local sum = record.point[1]
      + record.point[2]
      + record.normal[1]
      + record.normal[2]
      + record.speed
      + record.impulse
    assert.is_true(math.abs(sum) < math.huge)
  end
end

describe("a simulation that diverges", function()
  local function stiff_spring()
    local world, _, ground = scene.rest()
    world:step()
    local bob = world:body { name = "bob", position = { 0, 200 } }
    world:joint { type = "spring", a = ground, b = bob, length = 100, stiffness = 2e12, damping = 0 }
    return world, bob
  end

  it("is an error that names the body, the step and the likely cause", function()
    local world = stiff_spring()
    local _, message = pcall(world.step, world, 400)
    for _, fragment in ipairs { '"bob"', "step " .. world:steps(), "stiff" } do
      assert.matches(fragment, message, 1, true)
    end
  end)

  it("leaves a world that can be read and closed, but not stepped", function()
    local world, bob = stiff_spring()
    assert.is_false(pcall(world.step, world, 400))
    assert.same({ "1 begin ground crate" }, scene.log(world))
    assert.is_true(math.abs(select(2, bob:position())) < math.huge)
    scene.refuses(function()
      world:step()
    end, "bob")
    world:close()
  end)

  it("by bounces that gain energy puts no NaN in the log", function()
    local world = carom.world {}
    local room = { { -50, -50 }, { 50, -50 }, { 50, 50 }, { -50, 50 }, { -50, -50 } }
    world:body { type = "static", chain = room }
    world:body { name = "ball", circle = 5, velocity = { 300, 170 }, elasticity = 10 }
    scene.refuses(function()
      world:run(60)
    end, '"ball"')
    assert_finite_log(world)
  end)

  it("by a huge force is caught in the step that follows", function()
    local world = carom.world {}
    world:body({ name = "mote", circle = 1, mass = 1e-9 }):apply_force(1e20, 0)
    scene.refuses(function()
      world:step()
    end, '"mote"', "step 1")
  end)
end)

describe("a scene within the limits", function()
  it("may be very small or very large", function()
    for _, size in ipairs { 1e-4, 1e6 } do
      local world = carom.world { gravity = { 0, -10 * size } }
      world:body { type = "static", position = { 0, -size }, box = { 100 * size, 2 * size } }
      local box = world:body { position = { 0, 3 * size }, box = { size, size } }
      world:run(3)
      assert.near(0.5, select(2, box:position()) / size, 0.02)
      assert_finite_log(world)
    end
  end)

  it("may hold a long row of static shapes added in order", function()
    local world = carom.world { gravity = { 0, -900 } }
    for i = 1, 30000 do
      world:body { type = "static", position = { i * 16, -8 }, box = { 16, 16 } }
    end
    local ball = world:body { position = { 29999 * 16, 20 }, circle = 5 }
    world:run(0.5)
    assert.equal(29999, ball:grounded():id())
    assert.equal(30000, #world:raycast_all(0, -8, 500000, -8))
    world:close()
  end)

  it("may hold 200,000 bodies", function()
    local world <close> = carom.world {}
    local options = { position = {}, circle = 1 }
    for i = 0, 199999 do
      options.position[1], options.position[2] = i % 500 * 3, i // 500 * 3
      world:body(options)
    end
    world:step()
    assert.equal(200000, world:query_point(499 * 3, 399 * 3)[1]:id())
  end)

  it("may hold over a million contacts at once", function()
    local world <close> = carom.world { keep_log = false }
    for _ = 1, 1420 do
      world:body { circle = 1, sensor = true }
    end
    world:step()
    assert.equal(1419, #world:find("*"):contacts())
  end)
end)

describe("a scene past the limits", function()
  it("is refused when too many shapes overlap", function()
    local world <close> = carom.world { keep_log = false }
    for _ = 1, 5000 do
      world:body { circle = 1, sensor = true }
    end
    scene.refuses(function()
      world:step()
    end, "000000")
  end)

  it("is refused when an outline has too many points", function()
    local points = {}
    for i = 1, 100001 do
      points[i] = { i, i % 2 }
    end
    scene.refuses(function()
      carom.world({}):body { chain = points }
    end, "chain", "100000")
  end)

  it("is refused when a selector list holds itself", function()
    local selector = {}
    selector[1] = selector
    scene.refuses(function()
      carom.world({}):bodies(selector)
    end, "selector")
  end)
end)
