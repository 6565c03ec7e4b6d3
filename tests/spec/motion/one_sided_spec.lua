local bounds = require "support.bounds"
local carom = require "carom"
local random = require "support.random"

local WALL = 8

local function room(gravity)
  local world = carom.world { rules = "spritekit", gravity = { 0, -gravity } }
  for _, wall in ipairs {
    { 0, -150, 400, 100 },
    { 0, 150, 400, 100 },
    { -150, 0, 100, 400 },
    { 150, 0, 100, 400 },
  } do
    world:body {
      type = "static",
      position = { wall[1], wall[2] },
      box = { wall[3], wall[4] },
      filter = { category = WALL },
    }
  end
  return world
end

describe("one-sided pushes", function()
  it("do not speed up a pair that a spring holds together", function()
    local world <close> = carom.world { rules = "spritekit" }
    local pusher = world:body { circle = 10, filter = { category = 1, collision = 0 } }
    local pushed = world:body { circle = 10, position = { 20, 0 }, filter = { category = 2, collision = 1 } }
    world:joint { type = "spring", a = pusher, b = pushed, length = 0, stiffness = 50 }
    world:run(2)
    -- Without recoil, the spring would give both 1,000 more in each second.
    bounds.at_most(1000 / 60, math.abs((pusher:velocity())), "the speed")
    assert.near(20, pushed:position() - pusher:position(), 0.2)
  end)

  it("have no recoil in a ring that does not speed the pusher up", function()
    local world <close> = room(900)
    world:body { box = { 180, 10 }, position = { 0, -95 }, mass = 1000, friction = 0 }
    local crate = world:body {
      box = { 20, 20 },
      position = { 0, -80 },
      mass = 50,
      friction = 0,
      filter = { category = 2 },
    }
    local player = world:body {
      box = { 20, 20 },
      position = { -30, -80 },
      velocity = { 40, 0 },
      friction = 0,
      filter = { category = 4, collision = { except = 2 } },
    }
    world:run(1)
    assert.near(40, player:velocity(), 0.01)
    assert.near(40, crate:velocity(), 0.5)
  end)

  it("leave a tangle of overlapping, jointed bodies no faster than a few falls would", function()
    for seed = 1, 3 do
      math.randomseed(seed)
      local world <close> = room(900)
      local bodies = {}
      for i = 1, 60 do
        local kind = math.random(0, 2)
        bodies[i] = world:body {
          position = { random.between(-60, 60), random.between(-90, 0) },
          box = { random.between(8, 24), random.between(8, 24) },
          elasticity = 0.5,
          filter = { category = 1 << kind, collision = { except = 1 << (kind + 1) % 3 } },
        }
        if i % 3 == 0 then world:joint { type = "pin", a = bodies[i], b = bodies[math.random(i - 1)] } end
      end
      world:run(0.5, function()
        local squares = 0
        for _, body in ipairs(bodies) do
          local x, y = body:velocity()
          squares = squares + x * x + y * y
        end
        bounds.at_most(3 * 2 * 900 * 100, squares / #bodies, "the mean squared speed of seed " .. seed)
      end)
    end
  end)
end)
