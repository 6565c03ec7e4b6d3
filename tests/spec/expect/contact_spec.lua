local carom = require "carom"
local failure_of = require "support.failure_of"
local scene = require "support.scene"

-- A probe that is inside a zone in steps 3-4 and 7-8, and out of it otherwise, over 10 steps.
local function visits()
  local world = carom.world {}
  world:body { name = "zone", type = "static", box = { 20, 20 }, sensor = true }
  local probe = world:body { name = "probe", circle = 2 }
  for _, x in ipairs { 50, 0, 50, 0, 50 } do
    probe:set_position(x, 0)
    world:step(2)
  end
  return carom.expect(world), world, probe
end

describe("expect:contact", function()
  it("returns the first begin of the window, turned as asked", function()
    local expect = visits()
    local first = expect:contact("probe", "zone")
    assert.same({ 3, "begin", "probe", "zone" }, { first.step, first.event, first.a, first.b })
    assert.equal(7, expect:contact("zone", "probe", { from_step = 4 }).step)
    assert.equal(3, expect:contact("zone", "probe", { from_step = 3, to_step = 3 }).step)
  end)

  it("is narrowed by impulse and verdict", function()
    local world = scene.throw()
    world:step(20)
    local expect = carom.expect(world)
    expect:contact("ball", "wall", { min_impulse = 299, max_impulse = 301, solid = true, notify = true })
    expect:contact("ball", "wall", { pushes = "a" })
    expect:contact("wall", "ball", { pushes = "b" })
    for fault, options in pairs {
      ["impulse is 300, below min_impulse 301"] = { min_impulse = 301 },
      ["impulse is 300, above max_impulse 20.5"] = { max_impulse = 20.5 },
      ["solid is true, not false"] = { solid = false },
      ["notify is true, not false"] = { notify = false },
      ['pushes is "a", not "both"'] = { pushes = "both" },
    } do
      scene.refuses(function()
        expect:contact("ball", "wall", options)
      end, "there was none\n  ball and wall met at step 9, but " .. fault)
    end
  end)

  it("gives the rule behind a verdict that was not the one wanted", function()
    local expect = visits()
    scene.refuses(function()
      expect:contact("probe", "zone", { solid = true })
    end, "between probe and zone with solid = true in steps 1-10", "zone is a sensor, so nothing is pushed")
  end)

  it("counts exactly", function()
    local expect = visits()
    expect:contact("probe", "zone", { count = 2 })
    expect:contact("probe", "zone", { count = 1, from_step = 4 })
    assert.is_nil(expect:contact("probe", "zone", { count = 0, from_step = 8 }))
    for _, count in ipairs { 0, 1, 3 } do
      scene.refuses(function()
        expect:contact("probe", "zone", { count = count })
      end, "expected " .. count .. " contact", "there were 2", "met at step 3", "separated at step 9")
    end
  end)

  it("counts two bodies once while any of their shapes touch", function()
    local world = carom.world {}
    world:body { name = "zone", type = "static", position = { 30, 0 }, box = { 20, 20 }, sensor = true }
    local train = world:body { name = "train", velocity = { 60, 0 } }
    for i = 0, 2 do
      train:shape { name = "car", offset = { -10 * i, 0 }, circle = 3 }
    end
    world:step(90)
    assert.equal(3, #world:events { event = "begin" })
    carom.expect(world):contact("train", "zone", { count = 1 })
    carom.expect(world):contact("car", "*", { count = 1 })
  end)

  it("points to contacts outside the window", function()
    local expect = visits()
    scene.refuses(
      function()
        expect:contact("probe", "zone", { from_step = 5, to_step = 6 })
      end,
      "did not overlap in steps 5-6: their closest gap was 38, at step 5",
      "earlier, probe and zone met at step 3",
      "later, probe and zone met at step 7"
    )
    scene.refuses(function()
      expect:contact("probe", "zone", { from_step = 4, to_step = 4 })
    end, "a contact was open already: probe and zone met at step 3")
  end)
end)

describe("expect:no_contact", function()
  it("fails for just the windows in which a contact begins or is open", function()
    local expect = visits()
    local touching = { [3] = true, [4] = true, [7] = true, [8] = true }
    for from = 1, 10 do
      local clear = true
      for to = from, 10 do
        clear = clear and not touching[to]
        local held = pcall(expect.no_contact, expect, "probe", "zone", { from_step = from, to_step = to })
        assert.equal(clear, held, from .. "-" .. to)
      end
    end
  end)

  it("takes a destroyed body to have touched in its last step", function()
    local world, crate = scene.rest()
    world:step(5)
    crate:destroy()
    world:step(5)
    carom.expect(world):no_contact(crate, "ground", { from_step = 6 })
    scene.refuses(function()
      carom.expect(world):no_contact(crate, "ground", { from_step = 5 })
    end, "separated at step 5 (destroyed)")
  end)

  it("sees a contact that begins and ends within one step", function()
    local world = carom.world {}
    world:body { name = "beam", type = "static", position = { 150, 0 }, box = { 2, 50 }, sensor = true }
    world:body { name = "shot", velocity = { 6000, 0 }, circle = 1 }
    world:step(5)
    scene.refuses(function()
      carom.expect(world):no_contact("shot", "beam", { from_step = 2, to_step = 2 })
    end, "in step 2; there was one")
  end)

  it("looks only at contacts that match", function()
    local expect = visits()
    expect:no_contact("probe", "zone", { solid = true })
    expect:no_contact("probe", "zone", { min_impulse = 1 })
  end)

  it("tells what happened and which rule allowed it", function()
    local world = scene.throw { rules = "box2d" }
    world:step(20)
    local message = failure_of(function()
      carom.expect(world):no_contact("ball", "wall")
    end)
    assert.matches("^expected no contact between ball and wall in steps 1%-20; there was one\n", message)
    assert.matches("\n  ball and wall met at step 9 at %(4%d[.%d]*, 0%) with impulse 300, and ", message)
    assert.matches("\n  rule set box2d allows ball and wall:\n  ball.mask 0x[fF]+ ", message)
  end)
end)
