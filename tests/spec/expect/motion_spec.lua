local carom = require "carom"
local failure = require "carom.expect.failure"
local failure_of = require "support.failure_of"

-- At 10 Hz for 2 s, a puck whose x is 10 times the step. It overlaps the key in steps 5-6, the door in 15-16.
local function rink(prepare, options)
  local world = carom.world { hz = 10, keep_log = not options or options.keep_log }
  local puck = world:body { name = "puck", circle = 1, velocity = { 100, 0 } }
  world:body { name = "key", type = "static", position = { 55, 0 }, box = { 14, 14 }, sensor = true }
  world:body { name = "door", type = "static", position = { 155, 0 }, box = { 14, 14 }, sensor = true }
  world:body { name = "moon", type = "static", position = { 0, 100 }, circle = 1, sensor = true }
  if prepare then prepare(world, puck) end
  world:run(2)
  return carom.expect(world), world
end

local function watch(world, puck)
  world:watch(puck)
end

local function message_of(expect, method, ...)
  local arguments = { ... }
  return failure_of(function()
    expect[method](expect, table.unpack(arguments))
  end)
end

describe("expect:always", function()
  it("holds within its bounds and its window, ends included", function()
    local expect = rink(watch)
    expect:always("puck.vx", { min = 100, max = 100 })
    expect:always("puck.x", { 9.9, 200.1 })
    expect:always("puck.x", { min = 29, max = 71, from_time = 0.3, to_time = 0.7 })
    assert.matches(
      "steps 3%-7",
      message_of(expect, "always", "puck.x", { max = 69, from_time = 0.3, to_time = 0.7 })
    )
  end)

  it("gives the first step, the worst value and the contacts then", function()
    local expect = rink(watch)
    local message = message_of(expect, "always", "puck.x", { max = 55 })
    assert.matches(
      [[
^expected puck.x to be at most 55 in steps 1%-20; it was 60 at step 6 %(0.6 s%)
  the worst was 200 at step 20 %(2 s%)
  it was out of bounds in 15 of 20 steps
  contacts of puck at step 6:
    puck and key met at step 5 .* separated at step 7$]],
      message
    )
    assert.equal(6, failure.last().step)
    assert.same({ series = "puck.x", max = 55 }, failure.last().chart)
  end)

  it("shows a value that is only just out of bounds as such", function()
    assert.matches("it was 100 at", message_of(rink(watch), "always", "puck.vx", { max = 99.9999999 }))
    local expect = rink(function(world)
      world:watch("n", function()
        return 1.0000001
      end)
    end)
    assert.matches("it was 1.0000001 at", message_of(expect, "always", "n", { max = 1 }))
  end)

  it("does not pass for steps that have no value", function()
    local expect = rink(function(world, puck)
      world:after(0.5, function()
        world:watch(puck)
      end)
      world:after(1, function()
        puck:destroy()
      end)
    end)
    assert.matches(
      "watched too late; give from_step = 5",
      message_of(expect, "always", "puck.x", { min = 0 })
    )
    assert.matches(
      "destroyed; give to_step = 10",
      message_of(expect, "always", "puck.x", { min = 0, from_step = 5 })
    )
    expect:always("puck.x", { min = 0, from_step = 5, to_step = 10 })
  end)

  it("checks the finished steps when called from a task", function()
    local checked
    rink(function(world, puck)
      world:watch(puck)
      world:task(function()
        world:wait(1)
        carom.expect(world):always("puck.x", { max = 91 })
        checked = true
      end)
    end)
    assert.is_true(checked)
  end)

  it("refuses what checks nothing", function()
    local expect = rink(watch)
    for pattern, bounds in pairs {
      ["give min, max or both"] = {},
      ["min 2 is above max 1"] = { 2, 1 },
      ["min must be a number, got NaN"] = { min = 0 / 0 },
      ["min is given twice"] = { 1, min = 2 },
      ['did you mean "max"'] = { mx = 1 },
      ["to_time is 2.1, past the last step 20"] = { min = 0, to_time = 2.1 },
      ["give from_step or from_time, not both"] = { min = 0, from_step = 1, from_time = 1 },
      ["no step falls in the window"] = { min = 0, from_time = 0.11, to_time = 0.19 },
    } do
      assert.matches(pattern, message_of(expect, "always", "puck.x", bounds))
    end
    assert.matches('unknown series "ball.x"', message_of(expect, "always", "ball.x", { min = 0 }))
  end)
end)

describe("expect:eventually", function()
  it("returns the first step within the bounds", function()
    local expect = rink(watch)
    assert.equal(8, expect:eventually("puck.x", { min = 75 }))
    assert.equal(12, expect:eventually("puck.x", { min = 75, from_time = 1.2 }))
  end)

  it("gives the nearest value, and says when the range was jumped", function()
    local expect = rink(watch)
    local short = message_of(expect, "eventually", "puck.x", { min = 250 })
    assert.matches(
      "it never was\n  the nearest was 200 at step 20 %(2 s%)\n  contacts of puck at step 20: none",
      short
    )
    assert.matches("crossed the whole range", message_of(expect, "eventually", "puck.x", { 72, 73 }))
  end)
end)

-- Enough bodies to thin the history of 2 s at 10 Hz.
local function crowd(world)
  for i = 1, 14000 do
    world:body { type = "kinematic", position = { 3 * i, 1000 }, velocity = { 0, 1 }, circle = 1 }
  end
end

for source, make in pairs {
  ["the history"] = rink,
  ["watches, with no log"] = function(prepare)
    return rink(function(world, puck)
      world:watch "puck"
      if prepare then prepare(world, puck) end
    end, { keep_log = false })
  end,
  ["watches, with a thinned history"] = function(prepare)
    return rink(function(world, puck)
      crowd(world)
      world:watch "puck"
      if prepare then prepare(world, puck) end
    end)
  end,
} do
  describe("from " .. source, function()
    it("inside finds the first step outside, and the worst", function()
      local expect = make()
      expect:inside("puck", { 0, -1, 201, 1 })
      expect:inside("puck", { right = 71, to_time = 0.7 })
      assert.matches(
        "^expected puck to stay inside { right = 65 } in steps 1%-20; at step 7 %(0.7 s%) "
          .. "puck was at %(70, 0%), 5 past the right\n"
          .. "  the worst: at step 20 %(2 s%) puck was at %(200, 0%), 135 past the right",
        message_of(expect, "inside", "puck", { right = 65 })
      )
      assert.same(
        { 7, "x", 65 },
        { failure.last().step, failure.last().chart.column, failure.last().chart.max }
      )
    end)

    it("inside sees a body that lived for one odd step", function()
      local expect = make(function(world)
        local stray
        world:on("step", function(step)
          if step == 7 then stray = world:body { name = "puck", circle = 1, position = { 0, -30 } } end
          if step == 8 then stray:destroy() end
        end)
      end)
      assert.matches(
        "at step 7 .* 20 past the bottom",
        message_of(expect, "inside", "puck", { bottom = -10 })
      )
    end)

    it("at_rest counts moving and turning", function()
      local expect = make(function(world, puck)
        world:after(0.8, function()
          puck:set_velocity(0, 0)
          puck:set_angular_velocity(3)
        end)
        world:after(1.2, function()
          puck:set_angular_velocity(0)
        end)
      end)
      expect:at_rest("puck", { from_time = 1.3 })
      expect:at_rest("puck", { from_time = 0.9, max_speed = 3.1 })
      assert.matches(
        "step 12 .* rim at speed 3, above max_speed 0.04",
        message_of(expect, "at_rest", "puck", { from_step = 12 })
      )
      assert.matches("step 1 .* moving at speed 100,", message_of(expect, "at_rest", "puck", { to_step = 1 }))
    end)

    it("at_rest does not take a destroyed body for a resting one", function()
      local expect = make(function(world, puck)
        puck:set_velocity(0, 0)
        world:after(1, function()
          puck:destroy()
        end)
      end)
      assert.matches("did not exist in step 11", message_of(expect, "at_rest", "puck", { from_step = 5 }))
      assert.matches("nothing to check", message_of(expect, "inside", "puck", { left = -1, from_step = 12 }))
    end)
  end)
end

describe("inside and at_rest", function()
  it("ask for a watch where the history is not whole", function()
    for _, expect in ipairs { rink(crowd), (rink(nil, { keep_log = false })) } do
      local ask = 'cannot tell where puck was in step 1: .*call world:watch%("puck"%) before running'
      assert.matches(ask, message_of(expect, "inside", "puck", { left = 0 }))
      assert.matches(ask, message_of(expect, "at_rest", "puck", { from_step = 1 }))
    end
  end)

  it("with no log, do not pass over a destroyed body of the name that was not watched", function()
    local expect = rink(function(world, puck)
      world:watch(puck)
      local stray = world:body { name = "puck", circle = 1, position = { -50, 0 } }
      world:after(1, function()
        stray:destroy()
      end)
    end, { keep_log = false })
    assert.matches("call world:watch", message_of(expect, "inside", "puck", { left = 0 }))
  end)

  it("check static bodies, also where a script moves them", function()
    local expect = rink(function(world)
      world:after(1, function()
        world:find("moon"):set_position(0, 300)
      end)
    end)
    assert.matches("step 1 .* 5 past the right", message_of(expect, "inside", "door", { right = 150 }))
    assert.matches("step 11 .* 100 past the top", message_of(expect, "inside", "moon", { top = 200 }))
    assert.matches("step 11 .* speed 2000", message_of(expect, "at_rest", "moon", { from_step = 1 }))
    expect:at_rest({ "door", "moon" }, { from_step = 12 })
  end)

  it("need a side and a window", function()
    local expect = rink()
    assert.matches("give at least one side", message_of(expect, "inside", "puck", {}))
    assert.matches("say when", message_of(expect, "at_rest", "puck", { max_speed = 1000 }))
  end)
end)

describe("expect:before", function()
  local key, door = { "begin", "puck", "key" }, { "begin", "puck", "door" }

  it("compares the first of each", function()
    local expect = rink()
    expect:before(key, door)
    assert.equal(
      "expected begin of puck and door before begin of puck and key; they came the other way round\n"
        .. "  1. puck and door met at step 15\n  2. puck and key met at step 5",
      message_of(expect, "before", door, key)
    )
    assert.matches(
      "one event is the first of both",
      message_of(expect, "before", key, { "begin", "puck", "*" })
    )
  end)

  it("fails, and says why, if either never comes", function()
    local expect, moon = rink(), { "begin", "puck", "moon" }
    assert.matches("the second never came.*closest gap", message_of(expect, "before", key, moon))
    assert.matches("the first never came", message_of(expect, "before", moon, key))
  end)
end)

describe("a window in seconds", function()
  it("narrows contacts, sequences and events", function()
    local expect, world = rink()
    expect:contact("puck", "key", { from_time = 0.5, to_time = 0.5 })
    expect:no_contact("puck", "key", { from_time = 0.61 })
    assert.matches("steps 6%-20", message_of(expect, "contact", "puck", "key", { from_time = 0.51 }))
    assert.matches(
      "in steps 1%-4",
      message_of(expect, "sequence", { { "begin", "puck", "key", to_time = 0.49 } })
    )
    assert.equal(2, #world:events { from_time = 0.7, to_time = 1.5 })
  end)
end)
