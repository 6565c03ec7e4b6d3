local carom = require "carom"
local scene = require "support.scene"
local tasks = require "carom.tasks"

describe("simulated time:", function()
  local world, ball, wall, notes

  local function note(label)
    return function()
      notes[#notes + 1] = world:steps() .. (label or "")
    end
  end

  before_each(function()
    world, ball, wall = scene.throw()
    notes = {}
  end)

  it("after runs once, at the nearest step but at least the next, in the order of asking", function()
    local timer = world:after(0.5, note "a")
    world:after(0.504, note "b")
    world:after(0, note "c")
    world:after(1e300, note "never")
    world:step(29)
    assert.is_false(timer:done())
    world:run(1)
    assert.same({ "1c", "30a", "30b" }, notes)
    assert.is_true(timer:done())
  end)

  it("many timers run in order", function()
    local wanted = {}
    for i = 1, 200 do
      wanted[i] = tostring(i)
      world:after((i * 77 % 200 + 1) / 60, note())
    end
    world:step(200)
    assert.same(wanted, notes)
  end)

  it("timers run after the step's handlers, which may add more", function()
    world:after(9 / 60, note "timer")
    world:on("begin", function()
      note "begin"()
      world:after(0, note "next")
    end)
    world:step(12)
    assert.same({ "9begin", "9timer", "10next" }, notes)
  end)

  it("every does not drift, and can remove itself", function()
    local timer
    timer = world:every(0.04, function()
      note()()
      if #notes == 5 then timer:remove() end
    end)
    world:run(1)
    assert.same({ "2", "5", "7", "10", "12" }, notes)
  end)

  it("every runs several times a step where its period is shorter", function()
    world:every(1 / 240, note())
    world:step(60)
    assert.near(240, #notes, 1)
  end)

  it("an error in one timer loses no other", function()
    world:after(0, function()
      error "boom"
    end)
    world:after(0, note())
    assert.error_matches(function()
      world:step()
    end, "boom")
    world:step()
    assert.same({ "2" }, notes)
  end)

  it("a task starts at once, and waits for time and for events", function()
    local task = world:task(function()
      note "start"()
      world:wait(0.05)
      note "waited"()
      local a, b, contact = world:wait_for("begin", "ball", "wall", 1)
      note(a:name() .. b:name() .. contact.event)()
    end)
    world:run(2)
    assert.same({ "0start", "3waited", "9ballwallbegin" }, notes)
    assert.is_true(task:done())
    assert.same({}, tasks.waiting(world))
  end)

  it("a task hears of an event once, even if a handler destroyed the body", function()
    world:on("begin", function()
      ball:destroy()
    end)
    local task = world:task(function()
      while true do
        world:wait_for("begin", wall)
        note()()
      end
    end)
    world:run(1)
    assert.same({ "9" }, notes)
    task:remove()
  end)

  it("a timeout raises at the waiting line, where the task may catch it", function()
    world:task(function()
      notes[1] = select(2, pcall(world.wait_for, world, "begin", ball, { "wall" }, 0.1))
      world:wait_for("begin", "ball", "wal", 0.1)
    end)
    scene.refuses(function()
      world:run(1)
    end, '"wall"')
    assert.matches(
      "tasks_spec.lua:%d+: wait_for: no begin between ball and wall within 0.1 s, by step 6",
      notes[1]
    )
  end)

  it("an error in a task ends the step with that task's traceback", function()
    local function deep_in_the_task()
      error "boom"
    end
    local task = world:task(function()
      world:wait(0.1)
      deep_in_the_task()
    end)
    assert.error_matches(function()
      world:run(1)
    end, "boom.*deep_in_the_task")
    assert.same({ 6, true }, { world:steps(), task:done() })
    world:step()
  end)

  it("removing a task closes its variables, also from inside", function()
    local function body(inside)
      local _ <close> = setmetatable({}, { __close = note "closed" })
      world:wait(0)
      inside()
      world:wait_for "begin"
      note "woken"()
    end
    local first, second
    first = world:task(function()
      body(function()
        first:remove()
      end)
    end)
    second = world:task(function()
      body(note "alive")
    end)
    world:step(2)
    second:remove()
    world:run(1)
    assert.same({ "1closed", "1alive", "2closed" }, notes)
    assert.same({}, tasks.waiting(world))
  end)

  it("tasks left waiting are named, oldest first", function()
    local first = world:task(function()
      world:wait(5)
    end)
    local second = world:task(function()
      world:wait_for("separate", ball)
    end)
    assert.matches(
      "tasks_spec.lua:%d+: wait%(5%)\n.*tasks_spec.lua:%d+: wait_for separate between ball and %*$",
      table.concat(tasks.waiting(world), "\n")
    )
    first:remove()
    second:remove()
  end)

  it("wrong use is refused", function()
    for _, case in ipairs {
      { "only a task", "wait", 1 },
      { "only a task", "wait_for", "begin" },
      { "got -1", "after", -1, print },
      { "got NaN", "after", 0 / 0, print },
      { "expected a function", "after", 1 },
      { "must be at least", "every", 0, print },
    } do
      scene.refuses(function()
        world[case[2]](world, table.unpack(case, 3))
      end, case[1])
    end
    assert.error_matches(function()
      carom.world({}):task(coroutine.yield)
    end, "only in world:wait")
  end)
end)
