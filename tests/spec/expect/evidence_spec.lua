local carom = require "carom"
local failure = require "carom.expect.failure"
local failure_of = require "support.failure_of"
local scene = require "support.scene"

-- The arguments of each expectation, for two selectors.
local function calls(a, b)
  return {
    contact = { a, b },
    no_contact = { a, b },
    sequence = { { { "begin", a, b } } },
    only = { { { a, b } } },
    touching = { a, b },
    apart = { a, b },
    near = { b, { 0, 0 }, 1e6 },
  }
end

local function all_refuse(world, a, b, except, ...)
  local expect = carom.expect(world)
  for method, arguments in pairs(calls(a, b)) do
    if not except[method] then
      scene.refuses(function()
        expect[method](expect, table.unpack(arguments))
      end, ...)
    end
  end
end

describe("an expectation refuses", function()
  it("a world that has not stepped, or is closed", function()
    local world = scene.throw()
    all_refuse(world, "ball", "wall", {}, "the world has not stepped")
    world:step()
    world:close()
    all_refuse(world, "ball", "wall", {}, "the world is closed")
  end)

  it("a misspelt name, a missing selector and an empty list", function()
    local world = scene.throw()
    world:step()
    all_refuse(world, "ball", "wal", {}, '"wal"', '"wall"')
    all_refuse(world, "ball", { "wall", "bal" }, {}, '"bal"', '"ball"')
    all_refuse(world, "ball", {}, {}, "is an empty list")
    all_refuse(world, "ball", false, {}, "must be a name, a body, a shape or a list of them, got false")
  end)

  it("a log that was not kept", function()
    local world, ball = scene.throw { keep_log = false }
    world:step()
    all_refuse(world, "ball", "wall", { touching = true, apart = true, near = true }, "the log was not kept")
    ball:destroy()
    scene.refuses(function()
      carom.expect(world):apart("ball", "wall")
    end, "cannot tell whether ball and wall ever existed at the same time")
  end)

  it("two things that never existed at the same time", function()
    local world, except = carom.world {}, { only = true, near = true }
    local egg = world:body { name = "egg", circle = 1 }
    world:body { name = "ghost" }
    world:step(3)
    egg:destroy()
    world:body { name = "hen", circle = 1 }
    world:step(4)
    world:body { name = "chick", position = { 50, 0 }, circle = 1 }
    all_refuse(world, "egg", "hen", except, "egg existed in steps 1-3, and hen existed in steps 4-7")
    all_refuse(
      world,
      "hen",
      "chick",
      except,
      "never existed at the same time",
      "chick had no shape in any step"
    )
    all_refuse(world, "hen", "ghost", except, "ghost had no shape in any step")
    all_refuse(world, "hen", "hen", except, "no step had two bodies that match hen")
    all_refuse(world, "hen", "*", except, "never existed at the same time")
    scene.refuses(function()
      carom.expect(world):contact("egg", "hen", { count = 0 })
    end, "never existed at the same time")
  end)

  it("one body of two shapes as a pair, unless the selectors tell the shapes apart", function()
    local world = carom.world {}
    local body = world:body { name = "doll", circle = 2 }
    body:shape { name = "head", circle = 1 }
    world:step()
    all_refuse(world, "doll", "doll", { only = true, near = true }, "never existed at the same time")
    carom.expect(world):no_contact("head", body:shapes()[1])
  end)

  it("options that are unknown or that nothing can match", function()
    local world = scene.throw()
    world:step(5)
    for fragment, options in pairs {
      ["to_step is 6, past the last step, 5"] = { to_step = 6 },
      ["from_step is 6, past the last step, 5"] = { from_step = 6 },
      ["from_step 4 is above to_step 3"] = { from_step = 4, to_step = 3 },
      ["steps count from 1"] = { to_step = 0 },
      ["from_step must be a whole number, 0 or more, got 1.5"] = { from_step = 1.5 },
      ["min_impulse 2 is above max_impulse 1"] = { min_impulse = 2, max_impulse = 1 },
      ["got NaN"] = { min_impulse = 0 / 0 },
      ["contradicts"] = { solid = true, pushes = "none" },
      ['solid must be true or false, got "yes"'] = { solid = "yes" },
      ['unknown key "form_step"; did you mean "from_step"?'] = { form_step = 1 },
      ['unknown key "count"'] = { count = 1 },
      ["the options must be a table"] = 3,
    } do
      scene.refuses(function()
        carom.expect(world):no_contact("ball", "wall", options)
      end, "expect:no_contact: ", fragment)
    end
  end)

  it("a wrong call", function()
    local world = scene.throw()
    world:step()
    local expect = carom.expect(world)
    scene.refuses(function()
      expect.apart("ball", "wall")
    end, "call it with a colon")
    scene.refuses(function()
      expect:apart("ball", "wall", { to_step = 1 })
    end, "argument 3 is one too many")
    scene.refuses(function()
      carom.expect(expect)
    end, "expected a world, got a table")
  end)
end)

describe("a failure", function()
  it("is raised at the caller's line, and remembered with its step and pair", function()
    local world, ball, wall = scene.throw()
    world:step(20)
    local line
    local _, message = pcall(function()
      line = debug.getinfo(1, "l").currentline + 1
      carom.expect(world):no_contact(ball, wall)
    end)
    local last = failure.last()
    assert.equal(("evidence_spec.lua:%d: %s"):format(line, last.message), message:match "evidence_spec.*")
    assert.equal(world, last.world)
    local pair = { ball:id(), wall:id(), ball:shapes()[1]:id(), wall:shapes()[1]:id() }
    assert.same({ 9, pair }, { last.step, last.pair })
  end)

  it("keeps names as plain text", function()
    local world, name = carom.world {}, "a%s\27[31m\nb"
    world:body { name = name, circle = 1, filter = { mask = 0 } }
    world:body { name = "other", circle = 1 }
    world:step()
    local message = failure_of(function()
      carom.expect(world):contact(name, "other")
    end)
    assert.matches("a%s\\x1b[31m\\nb.mask", message, 1, true)
    assert.is_nil(message:find "\27")
  end)
end)
