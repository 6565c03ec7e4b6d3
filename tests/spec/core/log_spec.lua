local carom = require "carom"
local scene = require "support.scene"

describe("the log", function()
  it("describes a begin in full", function()
    local world =
      carom.world { filters = { layers = { "scenery", "toy" }, collide = { toy = { "scenery" } } } }
    world
      :body({ name = "wall", type = "static", position = { 52, 0 } })
      :shape { name = "brick", box = { 10, 100 }, layer = "scenery" }
    world:body {
      position = { 0, 7 },
      velocity = { 300, 0 },
      circle = 6,
      mass = 2,
      elasticity = 0.5,
      layer = "toy",
    }
    world:step(9)
    local record = world:events({})[1]
    scene.near_vector({ 47, 7 }, record.point, 4)
    scene.near_vector({ -1, 0 }, record.normal)
    assert.near(300, record.speed, 1e-9)
    assert.near(900, record.impulse, 1e-6)
    record.point, record.normal, record.speed, record.impulse = nil, nil, nil, nil
    assert.same({
      step = 9,
      time = 9 / 60,
      event = "begin",
      a = "wall",
      b = "body#2",
      a_id = 1,
      b_id = 2,
      a_shape = "brick",
      a_shape_id = 1,
      b_shape_id = 2,
      a_layer = "scenery",
      b_layer = "toy",
      notify = true,
      pushes = "b",
      solid = true,
    }, record)
  end)

  it("gives a separate a reason, and no point or impulse", function()
    local world, crate = scene.rest()
    world:step()
    crate:set_position(0, 100)
    world:step()
    local record = world:events({ event = "separate" })[1]
    assert.same({ 2, "moved", "b" }, { record.step, record.reason, record.pushes })
    assert.same({}, { record.point, record.normal, record.speed, record.impulse })
  end)

  it("says which dynamic bodies a contact pushes", function()
    for expected, pair in pairs {
      both = { {}, {} },
      a = { {}, { type = "kinematic" } },
      b = { { type = "static" }, {} },
      none = { {}, { sensor = true } },
    } do
      local world = carom.world {}
      for i, options in ipairs(pair) do
        options.circle, options.position = 5, { i * 8, 0 }
        world:body(options)
      end
      world:step()
      local record = world:events({})[1]
      assert.same({ expected, expected ~= "none" }, { record.pushes, record.solid })
    end
  end)

  it("puts the older shape first, even on the younger body", function()
    local world = carom.world {}
    local elder = world:body { name = "elder" }
    world:body { name = "younger", position = { 8, 0 }, box = { 10, 10 } }
    elder:shape { circle = 5 }
    world:step()
    assert.same({ "1 begin younger elder" }, scene.log(world))
    scene.near_vector({ -1, 0 }, world:events({})[1].normal)
  end)

  it("has the normal from a to b for every pair of shape kinds", function()
    local kinds = { circle = 5, box = { 10, 10 }, segment = { { 0, -5 }, { 0, 5 } } }
    for first, first_size in pairs(kinds) do
      for second, second_size in pairs(kinds) do
        local world = carom.world {}
        world:body { [first] = first_size, rounding = first == "segment" and 5 or nil }
        world:body {
          [second] = second_size,
          rounding = second == "segment" and 5 or nil,
          position = { 9.5, 0 },
          velocity = { -6, 0 },
        }
        world:step()
        local record = world:events({})[1]
        scene.near_vector({ 1, 0 }, record.normal, 1e-6, first .. " " .. second)
        assert.near(6, record.speed, 1e-6)
        assert.near(4.7, record.point[1], 0.31)
      end
    end
  end)

  it("holds one begin for a body at rest, however long", function()
    local world = scene.rest()
    world:run(10)
    assert.same({ "1 begin ground crate" }, scene.log(world))
  end)

  it("follows a kinematic box across a static sensor", function()
    local world = carom.world {}
    world:body { type = "kinematic", box = { 10, 10 }, velocity = { 100, 0 } }
    world:body { type = "static", position = { 50, 0 }, box = { 20, 20 }, sensor = true }
    world:run(1)
    local records = world:events {}
    assert.equal(2, #records)
    assert.near(21, records[1].step, 1)
    assert.near(40, records[2].step, 1)
    assert.same({ 100, 0 }, { records[1].speed, records[1].impulse })
  end)

  it("follows a filter that allows a pair and then refuses it", function()
    local world = carom.world {}
    world:body { name = "zone", type = "static", box = { 50, 50 }, sensor = true }
    local box = world:body { name = "box", box = { 10, 10 }, filter = { mask = 0 } }
    world:step(10)
    box:set_filter { mask = "all" }
    world:step(10)
    box:set_filter { mask = 0 }
    world:step(10)
    assert.same({ "11 begin zone box", "21 separate zone box filtered" }, scene.log(world))
  end)

  it("starts a contact anew, with no exit or enter, when its verdict changes but holds", function()
    local world, crate = scene.rest()
    world:step()
    local calls = scene.calls(world, { "begin", "enter", "separate", "exit" })
    crate:shapes()[1]:set_sensor(true)
    world:step()
    assert.same({ "separate ground crate", "begin ground crate" }, calls)
    assert.same(
      { "2 separate ground crate filtered", "2 begin ground crate" },
      scene.log(world, { from_step = 2 })
    )
  end)

  it("keeps a contact open through a filter change that leaves its verdict alone", function()
    local world, crate = scene.rest()
    world:step()
    crate:set_filter { category = 4, group = 9 }
    world:step()
    assert.equal(1, #world:events {})
  end)

  it("cannot be read when it is not kept, though handlers and touching work", function()
    local world = scene.rest { keep_log = false }
    local calls = scene.calls(world, { "begin" })
    world:step()
    assert.equal(1, #calls)
    assert.is_true(world:touching("crate", "ground"))
    scene.refuses(function()
      world:events {}
    end, "keep_log")
  end)
end)

describe("world:events", function()
  local world
  before_each(function()
    local crate
    world, crate = scene.rest()
    world:step(2)
    world:body { name = "ball", position = { 100, 4.95 }, circle = 5 }
    world:step(2)
    crate:destroy()
  end)

  it("narrows by kind, selectors and an inclusive window", function()
    assert.equal(3, #world:events())
    assert.same({ "4 separate ground crate destroyed" }, scene.log(world, { event = "separate" }))
    assert.same({ "3 begin ground ball" }, scene.log(world, { b = "ball" }))
    assert.same({ "3 begin ground ball" }, scene.log(world, { from_step = 3, to_step = 3 }))
    assert.same({}, scene.log(world, { a = "ball", b = "crate" }))
  end)

  it("turns records to the order asked for", function()
    local record = world:events({ a = "ball", b = "ground" })[1]
    assert.same(
      { "ball", "ground", 3, 1, 3, "a" },
      { record.a, record.b, record.a_id, record.b_id, record.a_shape_id, record.pushes }
    )
    scene.near_vector({ 0, -1 }, record.normal)
  end)

  it("returns copies", function()
    world:events({})[1].normal[2] = 99
    assert.equal(1, world:events({})[1].normal[2])
  end)
end)
