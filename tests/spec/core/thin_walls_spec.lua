local carom = require "carom"
local scene = require "support.scene"

local between = scene.between

describe("a room whose walls have no thickness", function()
  --- Plays `fill(world)` for each seed. Every body must end in the room.
  local function keeps_all_in(seeds, steps, fill)
    for seed = 1, seeds do
      math.randomseed(seed)
      local world <close> = carom.world { gravity = { 0, -900 } }
      local corners = { { -100, -100 }, { 100, -100 }, { 100, 100 }, { -100, 100 }, { -100, -100 } }
      world:body { type = "static", chain = corners }
      fill(world)
      world:step(steps)
      assert.equal(#world:bodies(), #world:query_box(-100, -100, 100, 100), "seed " .. seed)
    end
  end

  it("keeps planks that fall on one another", function()
    keeps_all_in(20, 100, function(world)
      for i = 1, 6 do
        world:body {
          position = { between(-20, 20), i * 25 - 80 },
          angle = between(0, 3),
          box = { 20, 2 },
          friction = 0.5,
        }
      end
    end)
  end)

  it("keeps the bottom of a stack that lands hard", function()
    keeps_all_in(20, 40, function(world)
      local velocity = { 0, -between(500, 6000) }
      for i = 1, 8 do
        world:body { position = { 0, i * 10 }, box = { 10, 10 }, velocity = velocity, fixed_rotation = true }
      end
    end)
  end)

  it("keeps a crate that a heavy body is driven against", function()
    keeps_all_in(20, 120, function(world)
      world:body { position = { 50, -95 }, box = { between(4, 10), 10 }, friction = 0.3 }
      local pusher =
        world:body { position = { 0, -90 }, box = { 20, 20 }, fixed_rotation = true, mass = between(1, 10) }
      local speed = between(100, 1000)
      world:on("step", function()
        pusher:set_velocity(speed, select(2, pusher:velocity()))
      end)
    end)
  end)

  it("keeps planks that a paddle crushes against it", function()
    keeps_all_in(20, 60, function(world)
      world:body {
        type = "kinematic",
        position = { 0, -70 },
        box = { 60, 3 },
        angular_velocity = between(5, 60),
      }
      for x = -25, 25, 25 do
        world:body { position = { x, between(-95, -80) }, box = { 20, 2 }, friction = 0.5 }
      end
    end)
  end)

  it("keeps a ball that a fast bat sweeps towards a wall", function()
    keeps_all_in(20, 20, function(world)
      local bat = world:body {
        type = "kinematic",
        angle = between(0.5, 1.1),
        box = { 4, 40 },
        velocity = { between(3000, 9000), 0 },
      }
      world:body { position = { between(20, 40), 0 }, circle = 2, gravity_scale = 0 }
      world:after(2 / 60, function()
        bat:destroy()
      end)
    end)
  end)
end)

it("a ball that a fast wall carries through a thin sensor is noticed there", function()
  local world = carom.world {}
  world:body { name = "gate", type = "static", position = { 60, 20 }, box = { 1, 4 }, sensor = true }
  world:body { name = "ball", position = { 20, 20 }, circle = 2 }
  world:body { name = "wall", type = "kinematic", box = { 4, 100 }, velocity = { 6000, 0 } }
  world:step()
  assert.same(
    { "1 begin ball wall", "1 begin ball gate", "1 separate ball gate moved" },
    scene.log(world, { a = "ball" })
  )
end)
