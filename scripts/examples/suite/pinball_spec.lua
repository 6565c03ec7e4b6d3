-- An example suite: carom test scripts/examples/suite
local carom = require "carom"

-- A table with a bumper on the left, a fence on the right, and a drain below both.
local function new_table()
  local world = carom.world { gravity = { 0, -600 }, filters = "../../filters/pinball.lua" }
  local function fixed(name, position, options)
    options.name, options.layer, options.type, options.position = name, name, "static", position
    world:body(options)
  end
  fixed("wall", { -160, 200 }, { box = { 20, 500 } })
  fixed("wall", { 160, 200 }, { box = { 20, 500 } })
  fixed("bumper", { -60, 150 }, { circle = 25, elasticity = 1.2 })
  fixed("fence", { 90, 100 }, { box = { 80, 6 } })
  fixed("drain", { 0, -20 }, { box = { 300, 20 } })
  world:on("begin", "ball", "drain", function(ball)
    ball:destroy()
  end)
  return world
end

describe("a ball", function()
  local world, expect

  before_each(function()
    world = new_table()
    expect = carom.expect(world)
  end)

  local function play(x, vx, seconds)
    local start = { x, 300 }
    world:body {
      name = "ball",
      layer = "ball",
      position = start,
      velocity = { vx, 0 },
      circle = 8,
      elasticity = 0.7,
    }
    world:run(seconds)
  end

  it("drains down the middle", function()
    play(0, 0, 2)
    expect:only { { "ball", "drain" } }
    assert.is_nil(world:find "ball")
  end)

  it("falls past the fence", function()
    play(90, 0, 2)
    expect:no_contact("ball", "fence")
    expect:contact("ball", "drain", { solid = false })
  end)

  it("is thrown back by the bumper", function()
    play(-60, 0, 1)
    expect:contact("ball", "bumper", { count = 1, min_impulse = 500 })
  end)

  it("glances off the bumper into the wall", function()
    play(-72, 0, 3)
    expect:sequence { { "begin", "ball", "bumper" }, { "begin", "ball", "wall" } }
    expect:golden()
  end)

  it("cannot be shot through a wall #slow", function()
    for speed = 1000, 10000, 1000 do
      play(0, speed, 0.2)
      local ball = world:find "ball"
      assert.is_true(math.abs((ball:position())) < 150)
      ball:destroy()
    end
  end)
end)
