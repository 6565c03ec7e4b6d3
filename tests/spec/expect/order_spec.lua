local carom = require "carom"
local failure_of = require "support.failure_of"
local scene = require "support.scene"

-- A runner passes gates "one" and "two", and stops inside "three". It never reaches "four".
local function course()
  local world = carom.world { filters = { layers = { "gate", "actor" }, sense = { gate = { "actor" } } } }
  for i, name in ipairs { "one", "two", "three", "four" } do
    local position = { 20 * i + 0.5, 0 }
    world:body { name = name, type = "static", position = position, box = { 4, 4 }, layer = "gate" }
  end
  local runner = world:body { name = "runner", velocity = { 60, 0 } }
  local foot = runner:shape { name = "foot", circle = 1, layer = "actor" }
  world:step(60)
  return carom.expect(world), runner, foot
end

describe("expect:sequence", function()
  it("allows other events between, and checks fields", function()
    course():sequence {
      { "begin", "runner", "one", step = 18, a_shape = "foot", b_layer = "gate", solid = false },
      { "separate", "two", "actor", reason = "moved" },
      { "begin", "*", "three", from_step = 50 },
    }
  end)

  it("uses each event once, and keeps the order within a step", function()
    local world = carom.world {}
    for _, name in ipairs { "x", "y", "z" } do
      world:body { name = name, circle = 1, sensor = true }
    end
    world:step()
    local expect = carom.expect(world)
    expect:sequence { { "begin", "x", "y" }, { "begin", "z", "x" }, { "begin", "y", "z" } }
    for _, second in ipairs { "y", "z" } do
      scene.refuses(function()
        expect:sequence { { "begin", "x", "z" }, { "begin", "x", second } }
      end, "entry 2 is missing", "it came too soon: x and " .. second .. " met at step 1")
    end
  end)

  it("lists what it found, and why the next is missing", function()
    local expect = course()
    assert.equal(
      table.concat({
        "expected a sequence of 2 events in order; entry 2 is missing",
        "1. begin of runner and one: at step 18",
        '2. separate of runner and two with reason = "destroyed": not found',
        'runner/foot and two separated at step 44, but reason is "moved", not "destroyed"',
      }, "\n  "),
      failure_of(function()
        expect:sequence {
          { "begin", "runner", "one" },
          { "separate", "runner", "two", reason = "destroyed" },
        }
      end)
    )
    scene.refuses(function()
      expect:sequence { { "separate", "runner", "three" } }
    end, "met at step 58", "are still touching")
    for _, event in ipairs { "begin", "separate" } do
      scene.refuses(function()
        expect:sequence { { "begin", "runner", "one" }, { event, "runner", "four" } }
      end, "closest gap was 17.5, at step 60")
    end
  end)

  it("refuses entries that are not events of the log", function()
    local expect = course()
    for fragment, list in pairs {
      ["the sequence is empty"] = {},
      ["each event is a table of its own"] = { "begin", "runner", "one" },
      ['entry 1: the event must be "begin" or "separate", got "enter"'] = { { "enter", "runner", "one" } },
      ["the second selector must be"] = { { "begin", "runner" } },
      ["only a separate has reason"] = { { "begin", "runner", "one", reason = "moved" } },
      ['did you mean "reason"'] = { { "separate", "runner", "one", reasn = "moved" } },
      ["no gaps or named keys"] = { { "begin", "runner", "one" }, nil, { "begin", "runner", "two" } },
    } do
      scene.refuses(function()
        expect:sequence(list)
      end, fragment)
    end
  end)
end)

describe("expect:only", function()
  it("takes every kind of selector, in either order", function()
    local expect, runner, foot = course()
    for _, selector in ipairs { "runner", "foot", "actor", "*", runner, foot, { "four", foot } } do
      expect:only { { selector, "gate" } }
      expect:only { { "one", selector }, { selector, { "two", "three" } } }
    end
  end)

  it("names the other pairs that met", function()
    local expect = course()
    scene.refuses(
      function()
        expect:only { { "runner", "two" }, { "one", "three" } }
      end,
      "only between runner and two, one and three; 2 other pairs met",
      "one and runner/foot met at step 18",
      "`sense`"
    )
    scene.refuses(function()
      expect:only {}
    end, "expected no contact at all; 3 pairs met")
    scene.refuses(function()
      expect:only(setmetatable({}, { __len = function() end }))
    end, "expected no contact at all; 3 pairs met")
  end)

  it("refuses what is not a list of pairs", function()
    local expect = course()
    for _, list in ipairs { { "runner", "one" }, { { "runner", "one", "two" } } } do
      scene.refuses(function()
        expect:only(list)
      end, "entry 1: each pair is two selectors")
    end
  end)
end)
