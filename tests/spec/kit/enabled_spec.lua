local carom = require "carom"
local failure_of = require "support.failure_of"
local scene = require "support.scene"

describe("a disabled body", function()
  it("keeps its state, and goes on from there when it is enabled", function()
    local world = carom.world { gravity = { 0, -10 } }
    local ball = world:body { circle = 1, velocity = { 3, 4 }, angular_velocity = 2, enabled = false }
    ball:apply_force(1000, 0)
    world:run(1)
    assert.is_false(ball:enabled())
    assert.same({ 0, 0 }, { ball:position() })
    assert.same({ 3, 4 }, { ball:velocity() })
    ball:set_enabled(true)
    world:run(1)
    scene.near_vector({ 3, -1 }, { ball:position() })
    assert.near(2, ball:angle(), 1e-9)
  end)

  it("ends its contacts at once, as filtered, and drops what slept on it", function()
    local world, crate, ground = scene.rest()
    local calls = scene.calls(world, { "separate", "exit" })
    world:run(2)
    ground:set_enabled(false)
    assert.same({ "1 begin ground crate", "120 separate ground crate filtered" }, scene.log(world))
    assert.same({ "separate ground crate", "exit ground crate" }, calls)
    world:run(0.5)
    assert.near(-450, select(2, crate:velocity()), 1e-6)
  end)

  it("is seen by no query, but is still found, and can be cast", function()
    local world, ball, wall = scene.throw()
    local digest = world:digest()
    wall:set_enabled(false)
    assert.not_equal(digest, world:digest())
    assert.is_nil(world:raycast(20, 0, 100, 0))
    assert.is_nil(world:distance(ball, wall))
    assert.same({}, world:query_point(52, 0))
    assert.equal(wall, world:find "wall")
    assert.equal(ball:shapes()[1], (world:shapecast(wall, -100, 0)))
  end)

  it("takes every change, and shows them once it is enabled", function()
    local world, ball, wall = scene.throw()
    wall:set_enabled(false)
    wall:set_type "kinematic"
    wall:set_position(100, 0)
    wall:shapes()[1]:set_geometry { circle = 10 }
    wall:shape { box = { 2, 2 }, offset = { -50, 30 } }
    assert.same({}, world:query_point(50, 30))
    wall:set_enabled(true)
    assert.equal(1, #world:query_point(50, 30))
    world:run(1)
    assert.near(84, ball:position(), 0.2)
  end)

  it("rests its joints, which hold again afterwards", function()
    local world = carom.world { gravity = { 0, -10 } }
    local hook = world:body { type = "static" }
    local lamp = world:body { position = { 0, -1 }, circle = 0.1, mass = 2 }
    local rope = world:joint { type = "slide", a = hook, b = lamp }
    world:run(2)
    hook:set_enabled(false)
    world:run(0.5)
    assert.equal(0, rope:force())
    assert.near(-5, select(2, lamp:velocity()), 1e-6)
    lamp:set_position(0, -1)
    lamp:set_velocity(0, 0)
    hook:set_enabled(true)
    world:run(1)
    assert.near(20, rope:force(), 1e-3)
  end)

  for _, kind in ipairs { "accept", "begin" } do
    for _, again in ipairs { false, true } do
      it(
        ("hits nothing more after %s%s"):format(kind, again and ", though it is used again" or ""),
        function()
          local world = carom.world()
          for x = 10, 30, 10 do
            world:body { name = "target", type = "static", position = { x, 0 }, circle = 2, sensor = true }
          end
          local bullet = world:body { name = "bullet", circle = 1, velocity = { 3000, 0 } }
          local hits = 0
          world:on(kind, bullet, "target", function()
            hits = hits + 1
            bullet:set_enabled(false)
            bullet:set_position(0, 100)
            bullet:set_enabled(again)
          end)
          world:step(2)
          assert.equal(1, hits)
          assert.equal(1, #world:events { event = "begin" })
          assert.equal(1, #world:events { event = "separate" })
          scene.near_vector({ again and 50 or 0, 100 }, { bullet:position() })
        end
      )
    end
  end

  it("is named as the reason why two things did not meet", function()
    local world, _, wall = scene.throw()
    wall:set_enabled(false)
    world:run(1)
    carom.expect(world):no_contact("ball", "wall")
    local message = failure_of(function()
      carom.expect(world):contact("ball", "wall")
    end)
    assert.matches("they overlapped from step 9, but wall was disabled", message, 1, true)
  end)

  it("is left out of pictures and replays, with its joints, for just those steps", function()
    local core = require "carom.core"
    local world, ball, wall = scene.throw()
    world:joint { type = "slide", a = wall, b = ball }
    world:step(2)
    ball:set_enabled(false)
    local present = core.history_present(world)
    assert.same({ 1, 0 }, { #present.spans, #present.joints })
    world:step(3)
    ball:set_enabled(true)
    world:step()
    local history = core.history_scene(world)
    for _, lives in ipairs { { table.unpack(history.spans, 2) }, history.joints } do
      assert.same({ 2, 0, 2, 6 }, { #lives, lives[1].from, lives[1].to, lives[2].from, lives[2].to })
    end
  end)
end)
