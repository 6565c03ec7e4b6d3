local carom = require "carom"

describe("input from a script:", function()
  local world

  -- Takes steps, and returns what a step handler saw of a key in each: "P" pressed, "d" down, "." neither.
  local function watch(key, steps)
    local seen = {}
    local handler = world:on("step", function()
      seen[#seen + 1] = world:pressed(key) and "P" or world:key(key) and "d" or "."
    end)
    world:step(steps)
    handler:remove()
    return table.concat(seen)
  end

  before_each(function()
    world = carom.world { hz = 10 }
  end)

  it("starts with nothing down, and the pointer at the origin", function()
    assert.is_false(world:key "left")
    assert.is_false(world:pressed "left")
    assert.same({ 0, 0, false }, { world:pointer() })
  end)

  it("holds a key from the next step until it is released", function()
    world:press "left"
    assert.is_false(world:key "left")
    assert.equal("Pdd", watch("left", 3))
    world:release "left"
    assert.is_true(world:key "left")
    assert.equal("..", watch("left", 2))
  end)

  it("takes a first press from a task in the middle of a run", function()
    local seen = {}
    world:on("step", function(step)
      if step > 2 and world:key "a" then seen[#seen + 1] = step end
    end)
    world:task(function()
      world:wait(0.2)
      world:press "a"
      world:wait(0.2)
      world:release "a"
    end)
    world:step(6)
    assert.same({ 3, 4 }, seen)
  end)

  it("does not show a step handler's press to the handlers after it", function()
    world:on("step", function(step)
      if step == 2 then world:press "a" end
    end)
    assert.equal("..Pd", watch("a", 4))
  end)

  it("shows the same to step handlers, contact handlers, timers and the code after the step", function()
    world:body { circle = 1 }
    world:body { circle = 1 }
    local seen = {}
    local function look()
      seen[#seen + 1] = world:pressed "space"
    end
    world:on("step", look)
    world:on("begin", look)
    world:after(0, look)
    world:press "space"
    world:step()
    look()
    assert.same({ true, true, true, true }, seen)
  end)

  it("counts a press and a release before one step as a tap", function()
    world:press "space"
    world:release "space"
    world:step()
    assert.same({ true, false }, { world:pressed "space", world:key "space" })
  end)

  it("presses a held key again only after a release", function()
    world:press "a"
    world:step()
    world:press "a"
    assert.equal("d", watch("a", 1))
    world:release "a"
    world:press "a"
    assert.equal("Pd", watch("a", 2))
  end)

  it("keeps a press for a step that an error put off", function()
    local failing = world:on("step", error)
    world:press "a"
    assert.has_error(function()
      world:step()
    end)
    failing:remove()
    assert.equal("Pd", watch("a", 2))
  end)

  it("takes several keys at once", function()
    world:press("a", "up")
    world:step()
    assert.is_true(world:key("left", "a"))
    assert.is_true(world:pressed("up", "w"))
    assert.is_false(world:key("right", "d"))
  end)

  it("moves the pointer, whose button is a key", function()
    world:set_pointer(3, -4.5)
    world:press "pointer"
    assert.same({ 0, 0, false }, { world:pointer() })
    world:step()
    assert.same({ 3, -4.5, true }, { world:pointer() })
    assert.is_true(world:pressed "pointer")
  end)

  it("keeps each world's input to itself", function()
    local other = carom.world()
    world:press "a"
    world:step()
    other:step()
    assert.is_false(other:key "a")
  end)

  it("refuses what is no key, and then changes nothing", function()
    local function refusal(method, ...)
      return select(2, pcall(world[method], world, ...))
    end
    assert.matches(
      'keys_spec.lua:%d+: key: no key is named "enter"; did you mean "return"',
      refusal("key", "enter")
    )
    assert.matches('did you mean "left"', refusal("pressed", "ArrowLeft"))
    assert.matches('did you mean "space"', refusal("press", "a", "spcae"))
    assert.matches("release: expected the name of a key.*got nil", refusal "release")
    assert.matches("set_pointer: expected x and y", refusal("set_pointer", 0 / 0, 1))
    assert.equal(".", watch("a", 1))
  end)
end)
