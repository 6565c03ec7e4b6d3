local twins = require "support.twins"

local function add_ground(world)
  world:body { type = "static", position = { 0, -10 }, box = { 2000, 20 }, friction = 0.6 }
end

-- A wall of 48 crates whose left side is at 0. They are 0.2 apart, so that all are of one island.
local function add_wall(world)
  for i = 0, 47 do
    world:body { position = { 5 + i % 8 * 10.2, 5 + i // 8 * 10 }, box = { 10, 10 }, friction = 0.6 }
  end
end

describe("a pile gives the same events and poses with sleeping and without", function()
  for seed = 1, 4 do
    it("when it is poured into a bin, with seed " .. seed, function()
      local both = twins(function(world)
        math.randomseed(seed)
        add_ground(world)
        for _, x in ipairs { -10, 94 } do
          world:body { type = "static", position = { x, 200 }, box = { 20, 400 }, friction = 0.6 }
        end
        for i = 0, 79 do
          local position = { 5.05 + i % 8 * 10.5 + 0.4 * math.random(), 5.5 + i // 8 * 10.5 }
          local box = { 5 + 2 * math.random(), 5 + 2 * math.random() }
          world:body { position = position, box = box, angle = 6 * math.random(), friction = 0.6 }
        end
      end)
      both:settle(80)
      both:agree(20)
    end)
  end

  it("while a ball creeps up to it, and when that arrives", function()
    local both = twins(function(world)
      add_ground(world)
      add_wall(world)
      return world:body { position = { -4.5, 4 }, velocity = { 0.4, 0 }, circle = 4, friction = 0 }
    end)
    both:agree(30)
    assert.equal(48, both:sleeping())
    assert.near(-4.3, both.things[1]:position(), 1e-9)
    both:agree(60)
    assert.equal(2, #both.things[1]:contacts())
  end)

  for _, speed in ipairs { -0.001, -0.05 } do
    it(("while a ball a hair from it creeps away at %g"):format(speed), function()
      local both = twins(function(world)
        add_ground(world)
        add_wall(world)
        return world:body { position = { -4.02, 4 }, velocity = { speed, 0 }, circle = 4, friction = 0 }
      end)
      both:agree(60)
      assert.equal(48, both:sleeping())
      assert.near(-4.02 + speed, both.things[1]:position(), 1e-9)
    end)
  end
end)

it("a pile that a belt carries stays awake, however slowly it goes", function()
  local both = twins(function(world)
    world:body {
      type = "static",
      position = { 0, -10 },
      box = { 2000, 20 },
      friction = 0.6,
      surface_velocity = { 0.01, 0 },
    }
    add_wall(world)
  end)
  both:agree(120)
  assert.equal(0, both:sleeping())
end)

describe("a sleeper that a ball passes within its bounds", function()
  local function pass(offset)
    local both = twins(function(world)
      world:body { position = { 0, 0 }, circle = 20 }
      -- It goes along a diagonal, `offset` from the sleeper's centre.
      local across = offset / math.sqrt(2)
      world:body { position = { across - 60, across + 60 }, velocity = { 60, -60 }, circle = 2 }
    end, { gravity = { 0, 0 } })
    both:settle(1)
    local woken = false
    for _ = 1, 120 do
      both:agree(1)
      woken = woken or both:sleeping() == 0
    end
    return woken, #both.worlds[1]:events {}
  end

  it("sleeps on if it is missed", function()
    assert.same({ false, 0 }, { pass(25) })
  end)

  it("wakes if it is grazed", function()
    assert.same({ true, 2 }, { pass(21.7) })
  end)
end)
