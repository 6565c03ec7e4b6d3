local carom = require "carom"
local scene = require "support.scene"

local AFTER_STEP = { "exit", "separate", "post_solve", "enter", "begin" }

describe("handlers", function()
  it("get bodies, shapes and normal in the order asked for", function()
    local world, ball, wall = scene.throw()
    local seen = {}
    for _, order in ipairs { { ball, wall }, { wall, ball } } do
      world:on("begin", order[1]:name(), order[2]:name(), function(a, b, contact)
        local shape_a, shape_b = contact:shapes()
        seen[#seen + 1] = {
          a:name(),
          b:name(),
          contact.a,
          contact.b,
          shape_a:body():name(),
          shape_b:body():name(),
          contact.normal[1],
        }
      end)
    end
    world:run(1)
    assert.same({
      { "ball", "wall", "ball", "wall", "ball", "wall", 1 },
      { "wall", "ball", "wall", "ball", "wall", "ball", -1 },
    }, seen)
  end)

  it("with one selector get its match first", function()
    local world, crate = scene.rest()
    local first
    world:on("begin", "crate", function(a)
      first = a
    end)
    world:step()
    assert.equal(crate, first)
  end)

  it("run once, older shape first, where both orders match", function()
    local world = carom.world {}
    world:body { name = "ball", circle = 5 }
    world:body { name = "ball", position = { 8, 0 }, circle = 5 }
    local seen = {}
    world:on("begin", "ball", "ball", function(a, b)
      seen[#seen + 1] = { a:id(), b:id() }
    end)
    world:step()
    assert.same({ { 1, 2 } }, seen)
  end)

  it("add up, general and particular alike, in the order registered", function()
    local world, crate = scene.rest()
    local order = {}
    for i, selectors in ipairs { { "crate", "ground" }, { "*", "*" }, { "ground", crate }, { crate, "*" } } do
      world:on("begin", selectors[1], selectors[2], function()
        order[#order + 1] = i
      end)
    end
    world:step()
    assert.same({ 1, 2, 3, 4 }, order)
  end)

  it("stop at remove, even in the middle of an event, and a second remove does nothing", function()
    local world = scene.rest()
    local calls, first, second = {}, nil, nil
    first = world:on("post_solve", function()
      calls[#calls + 1] = "first"
      first:remove()
      first:remove()
      second:remove()
    end)
    second = world:on("post_solve", function()
      calls[#calls + 1] = "second"
    end)
    world:on("post_solve", function()
      calls[#calls + 1] = "third"
    end)
    world:step(2)
    assert.same({ "first", "third", "third" }, calls)
  end)

  it("of kind step run before each step, with its number and length", function()
    local world = carom.world { hz = 50 }
    local ball = world:body { velocity = { 50, 0 } }
    local seen = {}
    world:on("step", function(step, dt)
      seen[#seen + 1] = { step, dt, (ball:position()) }
    end)
    world:step(2)
    assert.same({ { 1, 0.02, 0 }, { 2, 0.02, 1 } }, seen)
  end)

  it("of kind pre_solve and post_solve run each step, and only for solid contacts", function()
    local world = scene.rest()
    world:body { name = "zone", type = "static", position = { 0, 15 }, circle = 2, sensor = true }
    local calls = scene.calls(world, { "pre_solve", "post_solve" })
    world:step(2)
    assert.same({
      "pre_solve ground crate",
      "post_solve ground crate",
      "pre_solve ground crate",
      "post_solve ground crate",
    }, calls)
  end)

  it("of kind enter and exit run once per body pair, begin and separate once per shape pair", function()
    local world = carom.world {}
    world:body { name = "zone", type = "static", position = { 50, 0 }, box = { 20, 20 }, sensor = true }
    local train = world:body { name = "train", velocity = { 120, 0 }, circle = 5 }
    train:shape { circle = 5, offset = { -12, 0 } }
    local calls = scene.calls(world, AFTER_STEP)
    world:run(1)
    assert.equal(
      "begin enter begin separate separate exit",
      (table.concat(calls, " "):gsub(" zone train", ""))
    )
  end)

  it("run only for contacts that notify, though a silent push is logged", function()
    local world, crate = scene.rest { rules = "cocos" }
    local calls = scene.calls(world, { "accept", "pre_solve", table.unpack(AFTER_STEP) })
    world:step(3)
    crate:destroy()
    assert.same({}, calls)
    assert.same({ "1 begin ground crate", "3 separate ground crate destroyed" }, scene.log(world))
    assert.is_false(world:events({})[1].notify)
  end)
end)

describe("the order after a step", function()
  it("is filtered separates, begin, enter, post_solve, separate, exit", function()
    local world = scene.ground()
    local function box(name, x)
      return world:body { name = name, position = { x, 9.95 }, box = { 20, 20 } }
    end
    local leaver, ghost = box("leaver", 0), box("ghost", 100)
    world:step()
    leaver:set_position(0, 100)
    ghost:set_filter { mask = 0 }
    box("newcomer", 200)
    local calls = scene.calls(world, { "separate", "post_solve", "enter", "begin" })
    world:on("exit", "leaver", function()
      calls[#calls + 1] = "exit"
    end)
    world:step()
    assert.same({
      "separate ground ghost",
      "begin ground newcomer",
      "enter ground newcomer",
      "post_solve ground newcomer",
      "separate ground leaver",
      "exit",
    }, calls)
  end)

  it("is the shapes' creation order within a kind, wherever they are", function()
    local world = scene.ground()
    local expected = {}
    for i = 1, 30 do
      world:body { name = "b" .. i, position = { (i * 7 % 31) * 30 - 450, 4.95 }, circle = 5 }
      expected[i], expected[i + 30] = "begin ground b" .. i, "separate ground b" .. i
    end
    local calls = scene.calls(world, { "begin", "separate" })
    world:step()
    world:find("ground"):set_position(0, -500)
    world:step()
    assert.same(expected, calls)
  end)

  it("puts what handlers cause last, in the same step", function()
    local world, crate = scene.rest()
    world:body { name = "other", position = { 200, 9.95 }, box = { 20, 20 } }
    local calls = scene.calls(world, { "post_solve", "separate", "exit" })
    world:on("enter", "crate", function()
      crate:destroy()
    end)
    world:step()
    assert.same({ "post_solve ground other", "separate ground crate", "exit ground crate" }, calls)
    assert.same(
      { "1 begin ground crate", "1 begin ground other", "1 separate ground crate destroyed" },
      scene.log(world)
    )
  end)
end)

describe("an error in a handler", function()
  for _, kind in ipairs { "step", "accept", "pre_solve", "begin", "enter", "post_solve" } do
    it("of kind " .. kind .. " ends the step with its traceback, and leaves the world usable", function()
      local world, crate = scene.rest()
      local function deep_inside()
        error "boom"
      end
      local handler = world:on(kind, function()
        deep_inside()
      end)
      scene.refuses(function()
        world:step(5)
      end, "boom", "deep_inside")
      assert.is_true(world:steps() <= 1)
      handler:remove()
      world:body { position = { 100, 100 }, circle = 1 }
      world:step(5)
      crate:destroy()
      assert.equal(#world:events { event = "begin" }, #world:events { event = "separate" })
    end)

    it("of kind " .. kind .. " is what a yield becomes", function()
      local world = scene.rest()
      local handler = world:on(kind, coroutine.yield)
      local ok, message = coroutine.resume(coroutine.create(world.step), world)
      assert.is_false(ok)
      assert.matches("yield", message)
      handler:remove()
      world:step()
    end)

    it("of kind " .. kind .. " is what stepping or closing the world becomes", function()
      for method, word in pairs { step = "step", run = "step", close = "close" } do
        local world = scene.rest()
        world:on(kind, function()
          world[method](world, 1)
        end)
        scene.refuses(function()
          world:step()
        end, word, "handler")
        assert.is_false(world:closed())
      end
    end)
  end

  it("keeps an error value that is no string", function()
    local world = scene.rest()
    local thrown = {}
    world:on("begin", function()
      error(thrown)
    end)
    assert.equal(thrown, select(2, pcall(world.step, world)))
  end)

  it("loses none of the step's events from the log", function()
    local world = scene.rest()
    world:body { name = "other", position = { 200, 9.95 }, box = { 20, 20 } }
    world:on("begin", error)
    assert.is_false(pcall(world.step, world))
    assert.same({ "1 begin ground crate", "1 begin ground other" }, scene.log(world))
  end)

  it("is raised for false from begin, and points to accept", function()
    local world = scene.rest()
    world:on("begin", function()
      return false
    end)
    scene.refuses(function()
      world:step()
    end, "accept")
  end)

  it("is not raised for stepping another world", function()
    local world, other = scene.rest(), scene.rest()
    world:on("pre_solve", function()
      other:step()
    end)
    world:step(3)
    assert.equal(3, other:steps())
  end)
end)

it(
  "a force on a body that accept has just made dynamic acts in the next step, without gravity too",
  function()
    local world = carom.world {}
    local lift = world:body { type = "kinematic", position = { 500, 0 }, circle = 1 }
    world:body { circle = 1 }
    world:body { circle = 1 }
    world:on("accept", function()
      lift:set_type "dynamic"
      lift:apply_force(60, 0)
    end)
    world:step(3)
    assert.near(1, lift:velocity(), 1e-9)
  end
)
