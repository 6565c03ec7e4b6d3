local carom = require "carom"
local scene = require "support.scene"
local stage = require "support.stage"

local function ledge_and_player(s)
  s:ground()
  s:body { name = "ledge", type = "static", position = { 0, 80 }, box = { 100, 10 }, one_way = { 0, 1 } }
  local player = s:body { name = "player", position = { 0, 14.95 }, box = { 20, 30 }, fixed_rotation = true }
  s:shape(player, { circle = 10, offset = { 0, 12 } })
  return player
end

stage.each({ { 0, 1 }, { 0.6, -1 }, { math.pi, 1 } }, function(where, new_stage)
  describe("a one-way ledge, " .. where .. ",", function()
    it(
      "leaves a jumper of two shapes on top or on the ground, never hanging or grounded as it rises",
      function()
        local ends = {}
        for speed = 300, 500, 5 do
          local s = new_stage(-900)
          local player = ledge_and_player(s)
          s:set_velocity(player, 0, speed)
          s.world:step(3)
          s.world:run(2, function()
            assert(
              select(2, s:velocity(player)) < 20 or not player:grounded(),
              "grounded while rising, at " .. speed
            )
          end)
          local support = player:grounded():name()
          assert.near(support == "ledge" and 100 or 15, select(2, s:position(player)), 0.5, "at " .. speed)
          ends[support] = true
        end
        assert.same({ ground = true, ledge = true }, ends)
      end
    )

    it("catches a body that falls on it at any speed", function()
      for _, speed in ipairs { 0, 300, 590, 1000, 6000 } do
        for x = -55, 55, 27.5 do
          local s = new_stage(-900)
          local player = ledge_and_player(s)
          player:set_position(table.unpack(s:to_world { x, 200 }))
          s:set_velocity(player, 0, -speed)
          s.world:run(1.5)
          scene.near_vector({ x, 100 }, { s:position(player) }, 0.5, ("at %d, %g"):format(speed, x))
        end
      end
    end)

    it("is no contact for what passes it from below or from the side", function()
      for _, flight in ipairs {
        { { 0, 40 }, { 0, 200 } },
        { { 0, 40 }, { 0, 6000 } },
        { { -80, 80 }, { 200, 0 } },
        { { -80, 82 }, { 6000, 0 } },
      } do
        local s = new_stage()
        ledge_and_player(s):destroy()
        local ball = s:body { name = "ball", position = flight[1], velocity = flight[2], circle = 5 }
        assert.is_false(s.world:run(1, function()
          return s.world:touching("ball", "ledge")
        end))
        assert.same({}, scene.log(s.world))
        scene.near_vector(flight[2], { s:velocity(ball) }, 1e-6)
      end
    end)

    it("lets a body drop through, and catches it again afterwards", function()
      local s = new_stage(-900)
      local player = ledge_and_player(s)
      player:set_position(table.unpack(s:to_world { 0, 105 }))
      s.world:run(0.5)
      player:drop_through()
      s.world:run(1)
      assert.equal("ground", player:grounded():name())
      assert.equal(2, #s.world:events { a = "ledge" })
      player:drop_through()
      s:set_velocity(player, 0, 500)
      s.world:run(2)
      assert.equal("ledge", player:grounded():name())
    end)
  end)
end)

describe("a one-way side", function()
  it("may face sideways, as a door", function()
    for side, expected in pairs { [-1] = 41, [1] = 300 } do
      local world, ball, wall = scene.throw()
      wall:shapes()[1]:set_one_way(side, 0)
      world:run(1)
      assert.near(expected, ball:position(), 0.2)
    end
  end)

  it("gives a begin its separate when a fast body drops through in the step of the hit", function()
    for _, kind in ipairs { "accept", "pre_solve", "begin" } do
      local world, ball, wall = scene.throw()
      wall:shapes()[1]:set_one_way(-1, 0)
      ball:set_velocity(3000, 0)
      world:on(kind, function()
        ball:drop_through()
      end)
      world:step(3)
      ball:destroy()
      assert.equal(#world:events { event = "begin" }, #world:events { event = "separate" }, kind)
    end
  end)

  it("can be taken away", function()
    local world, ball, wall = scene.throw()
    local shape = wall:shapes()[1]
    shape:set_one_way(1, 0)
    shape:set_one_way()
    assert.is_nil(shape:one_way())
    world:run(1)
    assert.near(41, ball:position(), 0.2)
  end)

  it("carries a rider up and down on a moving platform", function()
    local world = carom.world { gravity = { 0, -900 } }
    local lift =
      world:body { type = "kinematic", box = { 100, 10 }, one_way = { 0, 1 }, velocity = { 0, 60 } }
    local rider = world:body { position = { 0, 30 }, box = { 20, 20 } }
    world:run(1)
    assert.near(75, select(2, rider:position()), 0.5)
    lift:set_velocity(0, -10)
    world:run(1)
    assert.equal(lift, rider:grounded())
  end)
end)

it("a body that is half way through a ledge may become a kinematic sensor", function()
  local world = carom.world {}
  world:body { name = "ledge", type = "static", box = { 100, 4 }, one_way = { 0, 1 } }
  local ball = world:body { position = { 0, -10 }, velocity = { 0, 60 }, circle = 5 }
  world:step(6)
  ball:set_type "kinematic"
  ball:shapes()[1]:set_sensor(true)
  world:step(2)
  assert.near(-4, select(2, ball:position()), 1e-9)
end)
