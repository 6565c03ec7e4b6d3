local carom = require "carom"
local failure_of = require "support.failure_of"

-- At 10 Hz, a puck that moves (3, 4) and turns 0.2 in each step.
local function rink(options)
  local world = carom.world { hz = 10, keep_log = not options or options.keep_log }
  return world, world:body { name = "puck", circle = 1, velocity = { 30, 40 }, angular_velocity = 2 }
end

describe("world:watch", function()
  it("records seven series of a body, by step", function()
    local world, puck = rink()
    assert.equal("puck", world:watch(puck))
    world:step(5)
    for column, wanted in pairs { x = 15, y = 20, vx = 30, vy = 40, speed = 50, angle = 1, spin = 2 } do
      local values, first, last = world:series("puck." .. column)
      assert.same({ 5, 1, 5 }, { #values, first, last })
      assert.near(wanted, values[5], 1e-9)
    end
  end)

  it("records what a function returns once a step's handlers and timers have run", function()
    local world, score = carom.world { hz = 10 }, 0
    world:watch("score", function()
      return score
    end)
    world:after(0.2, function()
      score = 7
    end)
    world:step(3)
    assert.same({ 0, 7, 7 }, (world:series "score"))
  end)

  it("starts at the next step, and ends with the step that destroys the body", function()
    local world, puck = rink()
    world:step(2)
    world:watch(puck)
    world:after(0.2, function()
      puck:destroy()
    end)
    world:step(5)
    local values, first, last = world:series "puck.vx"
    assert.same({ { [3] = 30, [4] = 30 }, 3, 4 }, { values, first, last })
  end)

  it("stops with a body that is destroyed between steps and collected", function()
    local world = rink()
    world:watch "puck"
    world:step(2)
    world:find("puck"):destroy()
    collectgarbage()
    world:step(2)
    assert.same({ 30, 30 }, (world:series "puck.vx"))
  end)

  it("follows later bodies of a name, and tells them apart by id", function()
    local world = rink()
    world:watch "puck"
    world:step(2)
    local second = world:body { name = "puck", circle = 1, position = { -50, 0 } }
    world:step(1)
    assert.same({ [3] = -50 }, (world:series "puck#2.x"))
    assert.equal("puck#2", world:watch(second))
  end)

  it("is never thinned, needs no log, and changes no result", function()
    local world, puck = rink { keep_log = false }
    local plain = rink { keep_log = false }
    world:watch(puck)
    world:step(300000)
    plain:step(300000)
    assert.equal(300000, #world:series "puck.x")
    assert.equal(plain:digest(), world:digest())
  end)

  it("names a function that returns no finite number, and leaves a gap", function()
    for _, bad in ipairs { "3", 0 / 0, math.huge, false } do
      local world = carom.world()
      world:watch("n", function()
        if world:steps() == 2 then return bad end
        return 1
      end)
      local message = failure_of(function()
        world:step(5)
      end)
      assert.matches(
        '^watch "n": its function must return a finite number, but returned .* after step 2',
        message
      )
      world:step()
      assert.same({ 1, nil, 1 }, (world:series "n"))
    end
  end)

  it("keeps a function from stepping or closing its world", function()
    for _, method in ipairs { "step", "close" } do
      local world = carom.world()
      world:watch("n", function()
        world[method](world)
      end)
      assert.error_matches(function()
        world:step()
      end, "it cannot be %a+ from one of its handlers")
    end
  end)

  it("refuses mistakes by name", function()
    local world, puck = rink()
    local function refuses(pattern, method, ...)
      local arguments = table.pack(...)
      assert.matches(
        pattern,
        failure_of(function()
          world[method](world, table.unpack(arguments, 1, arguments.n))
        end)
      )
    end
    refuses("call world:watch before running", "series", "puck.x")
    world:watch(puck)
    refuses('did you mean "puck.speed"', "series", "puck.sped")
    refuses("there is a series of that name already", "watch", "puck.x", os.clock)
    refuses("expected a function", "watch", "height", 3)
    refuses('ever named "height"', "watch", "height")
    refuses("give a body or a selector", "watch")
    refuses("of another world", "watch", (select(2, rink())))
  end)
end)

describe("carom.param", function()
  it("returns its default", function()
    assert.equal(3, carom.param("power", 3, { min = 0, max = 5 }))
    assert.equal("red", carom.param("team", "red"))
    assert.is_false(carom.param("wind", false))
  end)

  it("refuses a wrong declaration", function()
    for pattern, arguments in pairs {
      ["the name must be"] = { "a=b", 1 },
      ["a number, a string or a boolean, got nil"] = { "a" },
      ["the default must be at most 2, got 3"] = { "a", 3, { 0, 2 } },
      ["only a number has a min"] = { "a", "x", { min = 0 } },
      ['unknown key "step"'] = { "a", 1, { step = 1 } },
    } do
      assert.error_matches(function()
        carom.param(table.unpack(arguments))
      end, pattern)
    end
  end)
end)
