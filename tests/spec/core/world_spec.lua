local carom = require "carom"
local scene = require "support.scene"

describe("a world", function()
  it("starts empty, still and at 60 Hz", function()
    local world = carom.world {}
    assert.same({}, world:bodies())
    assert.same({ 0, 0 }, { world:gravity() })
    assert.equal(0, world:steps())
    world:step()
    assert.equal(1, world:steps())
    assert.equal(1 / 60, world:time())
  end)

  it("counts time as steps over hz", function()
    local world = carom.world { hz = 50, name = "slow" }
    world:step(7)
    world:step(0)
    assert.equal(7 / 50, world:time())
    assert.equal("slow", world:name())
  end)

  it("runs for the nearest whole number of steps", function()
    for seconds, steps in pairs { [0] = 0, [0.008] = 0, [0.009] = 1, [0.1] = 6, [2] = 120 } do
      local world = carom.world {}
      assert.is_falsy(world:run(seconds))
      assert.equal(steps, world:steps())
    end
  end)

  it("ends a run as soon as stop says so", function()
    local world = carom.world {}
    assert.is_true(world:run(10, function()
      return world:steps() == 5
    end))
    assert.equal(5, world:steps())
    assert.is_false(world:run(1, function()
      return false
    end))
    assert.equal(65, world:steps())
  end)

  it("drops a body along its exact parabola", function()
    local world = carom.world { gravity = { x = 60, y = -900 } }
    local ball = world:body { circle = 50 }
    world:step(10)
    scene.near_vector({ 10, -150 }, { ball:velocity() })
    scene.near_vector({ 60 / 72, -900 / 72 }, { ball:position() })
  end)

  it("uses a new gravity from the next step", function()
    local world = carom.world { gravity = { 0, -900 } }
    local ball = world:body { circle = 5 }
    world:set_gravity(60, 0)
    world:step()
    assert.same({ 60, 0 }, { world:gravity() })
    scene.near_vector({ 1, 0 }, { ball:velocity() })
  end)

  it("leaves the share of velocity that damping names after a second", function()
    local world = carom.world { damping = 0.25 }
    local ball = world:body { circle = 5, velocity = { 100, 0 }, angular_velocity = 4 }
    world:run(1)
    assert.near(25, ball:velocity(), 1e-9)
    assert.near(1, ball:angular_velocity(), 1e-9)
  end)

  it("solves a stack more exactly with more iterations", function()
    local function speed_left(iterations)
      local world = scene.ground { iterations = iterations }
      local top
      for i = 1, 8 do
        top = world:body { position = { 0, i * 20 - 10 }, box = { 20, 20 }, fixed_rotation = true }
      end
      world:step()
      return math.abs((select(2, top:velocity())))
    end
    assert.is_true(speed_left(1) < 0.1)
    assert.is_true(speed_left(1000) < speed_left(1) / 100)
  end)

  it("sets no global", function()
    assert.is_nil(rawget(_G, "carom"))
  end)
end)

describe("slop", function()
  local function overlap_at_rest(size, options)
    options.gravity = { 0, -10 * size }
    local world = scene.ground(options)
    local box = world:body { position = { 0, 0.4 * size }, box = { size, size } }
    world:run(5)
    return size / 2 - select(2, box:position())
  end

  it("is 1% of the smaller dynamic shape's width", function()
    assert.near(0.005, overlap_at_rest(0.5, {}), 1e-4)
    assert.near(0.04, overlap_at_rest(4, {}), 1e-4)
  end)

  it("is at most 0.1 by default", function()
    assert.near(0.1, overlap_at_rest(60, {}), 1e-4)
  end)

  it("is what the world says, where it does", function()
    assert.near(0.5, overlap_at_rest(20, { slop = 0.5 }), 1e-4)
  end)

  it("is each pair's own in a scene of mixed sizes", function()
    local world = scene.ground { gravity = { 0, -10 } }
    local small = world:body { position = { -100, 0.4 }, box = { 1, 1 } }
    local large = world:body { position = { 100, 19 }, box = { 40, 40 } }
    world:run(5)
    assert.near(0.49, select(2, small:position()), 1e-4)
    assert.near(19.9, select(2, large:position()), 1e-4)
  end)
end)

describe("a digest", function()
  local function digest_after(change)
    local world, crate = scene.rest()
    change(world, crate)
    world:step(5)
    return world:digest()
  end
  local function nothing() end

  it("is hex, and equal for equal runs", function()
    assert.matches("^%x+$", digest_after(nothing))
    assert.equal(digest_after(nothing), digest_after(nothing))
  end)

  it("sees the smallest change of state", function()
    assert.not_equal(
      digest_after(nothing),
      digest_after(function(_, crate)
        crate:set_position(1e-12, 9.95)
      end)
    )
  end)

  it("sees a change that is only in the log", function()
    local function with_zone(x)
      return digest_after(function(world)
        world:body { type = "static", circle = 2, offset = { x, 15 }, sensor = true }
      end)
    end
    assert.not_equal(with_zone(0), with_zone(500))
  end)

  it("is not changed by handlers, getters or queries", function()
    assert.equal(
      digest_after(nothing),
      digest_after(function(world, crate)
        for _, kind in ipairs { "accept", "pre_solve", "begin", "post_solve" } do
          world:on(kind, function()
            world:query_circle(0, 0, 50)
            crate:contacts()
            world:digest()
          end)
        end
      end)
    )
  end)
end)

describe("closing a world", function()
  it("calls no handler and may be repeated", function()
    local world = scene.rest()
    world:step()
    local calls = scene.calls(world, { "separate", "exit" })
    world:close()
    world:close()
    assert.is_true(world:closed())
    assert.same({}, calls)
  end)

  it("happens at the end of a <close> variable's block", function()
    local kept
    do
      local world <close> = carom.world {}
      kept = world
      assert.is_false(kept:closed())
    end
    assert.is_true(kept:closed())
  end)

  it("makes later changes an error, through any handle", function()
    local world, crate = scene.rest()
    local shape = crate:shapes()[1]
    world:close()
    scene.refuses(function()
      world:step()
    end, "closed")
    scene.refuses(function()
      world:body {}
    end, "closed")
    scene.refuses(function()
      crate:set_position(0, 0)
    end, "closed")
    scene.refuses(function()
      shape:set_friction(1)
    end, "closed")
  end)

  it("happens by collection, though its handlers and data refer to it", function()
    local weak = setmetatable({}, { __mode = "k" })
    local function drop()
      local world, crate = scene.rest()
      crate:set_data { world, crate }
      world:on("begin", crate, function()
        return world
      end)
      world:step()
      weak[world] = true
    end
    drop()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(weak))
  end)
end)

describe("dropping a handle", function()
  it("leaves bodies, data, joints and handlers in place", function()
    local world = scene.ground()
    local calls = 0
    local function build()
      local ball = world:body { name = "ball", position = { 0, 50 }, circle = 5, data = { hp = 3 } }
      world:joint { type = "pivot", a = world:find "ground", b = ball, at = { 0, 50 } }
      world:on("step", function()
        calls = calls + 1
      end)
    end
    build()
    collectgarbage()
    collectgarbage()
    world:step(30)
    assert.equal(30, calls)
    assert.same({ hp = 3 }, world:find("ball"):data())
    scene.near_vector({ 0, 50 }, { world:find("ball"):position() }, 0.01)
  end)

  it("leaves the world open while one of its bodies is held", function()
    local crate = select(2, scene.rest())
    collectgarbage()
    collectgarbage()
    crate:world():step()
    assert.equal("ground", crate:grounded():name())
  end)
end)
