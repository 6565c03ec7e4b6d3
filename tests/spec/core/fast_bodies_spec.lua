local scene = require "support.scene"
local stage = require "support.stage"

local BULLETS = { { box = { 4, 4 } }, { circle = 2 } }

--- Calls `fn(stage, bullet, label)` with a bullet in flight along x, for many speeds, starts and shapes.
local function each_shot(new_stage, fn)
  for speed = 1000, 6000, 625 do
    for start = -9, 0, 3 do
      for _, kind in ipairs(BULLETS) do
        local s = new_stage()
        local bullet = s:body {
          name = "bullet",
          position = { start, 3 },
          velocity = { speed, 0 },
          box = kind.box,
          circle = kind.circle,
        }
        fn(s, bullet, ("%s at %d from %d"):format(next(kind), speed, start))
      end
    end
  end
end

local function plate(s, name, x, sensor)
  return s:body { name = name, type = "static", position = { x, 0 }, box = { 4, 200 }, sensor = sensor }
end

stage.each(stage.ALL_ROUND, function(where, new_stage)
  describe("a fast body, " .. where .. ",", function()
    it("stops at a thin wall", function()
      each_shot(new_stage, function(s, bullet, label)
        plate(s, "wall", 200)
        s.world:step(30)
        assert.near(196, s:position(bullet), 0.5, label)
        assert.near(0, s:velocity(bullet), 1, label)
        assert.equal(1, #s.world:events { event = "begin" }, label)
      end)
    end)

    it("stops at a wall of no thickness", function()
      each_shot(new_stage, function(s, bullet, label)
        s:body { type = "static", segment = { { 200, -100 }, { 200, 100 } } }
        s.world:step(30)
        assert.near(198, s:position(bullet), 0.5, label)
      end)
    end)

    it("logs one begin and one separate in a thin sensor, and loses no distance", function()
      each_shot(new_stage, function(s, bullet, label)
        plate(s, "gate", 200, true)
        local expected = s:position(bullet) + s:velocity(bullet) / 2
        s.world:step(30)
        local records = s.world:events {}
        assert.equal(2, #records, label)
        assert.same({ "begin", "separate" }, { records[1].event, records[2].event }, label)
        assert.near(expected, s:position(bullet), 1e-6, label)
      end)
    end)

    it("meets another fast body head on, and momentum is kept", function()
      each_shot(new_stage, function(s, bullet, label)
        local speed = s:velocity(bullet)
        local other = s:body { position = { 400, 3 }, velocity = { -3000, 0 }, circle = 2 }
        s.world:step(12)
        assert.is_true(#s.world:events {} >= 1, label)
        assert.near(speed - 3000, s:velocity(bullet) + s:velocity(other), 1e-6, label)
        assert.near(speed + 3000, s.world:events({})[1].speed / s.scale, 1, label)
      end)
    end)

    it("hits nothing behind the wall that destroyed it", function()
      for speed = 3000, 9000, 1500 do
        for _, sensor in ipairs { true, false } do
          local s = new_stage()
          s:body { name = "enemy", position = { 40, 0 }, box = { 10, 10 } }
          plate(s, "wall", 20)
          local bullet = s:body { name = "bullet", velocity = { speed, 0 }, circle = 2, sensor = sensor }
          s.world:on("begin", "bullet", function()
            bullet:destroy()
          end)
          s.world:step(3)
          assert.same({ "1 begin wall bullet" }, scene.log(s.world, { event = "begin" }))
          assert.equal(2, #s.world:events())
        end
      end
    end)

    it("reports its hits in the order of impact", function()
      local s = new_stage()
      for _, x in ipairs { 80, 20, 60, 40 } do
        plate(s, "at" .. x, x, true)
      end
      s:body { name = "bullet", velocity = { 6000, 0 }, circle = 2 }
      s.world:step()
      assert.same(
        { "1 begin at20 bullet", "1 begin at40 bullet", "1 begin at60 bullet", "1 begin at80 bullet" },
        scene.log(s.world, { event = "begin" })
      )
    end)

    it("does not reach a sensor behind the wall that stops it", function()
      each_shot(new_stage, function(s, _, label)
        plate(s, "gate", 215, true)
        plate(s, "wall", 200)
        s.world:step(30)
        assert.same({}, scene.log(s.world, { a = "gate" }), label)
      end)
    end)

    it("slides along the ground and loses no distance", function()
      for _, speed in ipairs { 200, 600, 1500 } do
        for _, kind in ipairs { { circle = 5 }, { box = { 10, 10 } } } do
          local s = new_stage(-900)
          s:ground()
          local ball =
            s:body { position = { 0, 4.95 }, velocity = { speed, 0 }, circle = kind.circle, box = kind.box }
          s.world:run(1)
          scene.near_vector({ speed, 5 }, { s:position(ball) }, 0.15, next(kind) .. " at " .. speed)
          assert.equal(1, #s.world:events {})
        end
      end
    end)

    it("loses no distance along a wall that it hits at a slant", function()
      for _, speed in ipairs { 700, 2000 } do
        local s = new_stage()
        s:ground()
        local ball = s:body { position = { 0, 100 }, velocity = { 900, -speed }, circle = 5 }
        s.world:run(1)
        scene.near_vector({ 900, 5 }, { s:position(ball) }, 0.5, "at " .. speed)
      end
    end)

    it("never leaves a closed room that it bounces round", function()
      local s = new_stage()
      s:body { type = "static", chain = { { -60, -60 }, { 60, -60 }, { 60, 60 }, { -60, 60 }, { -60, -60 } } }
      for i, velocity in ipairs { { 5000, 1300 }, { 4000, 4000 }, { -20000, 700 } } do
        local ball = s:body { velocity = velocity, circle = 2, elasticity = 1 }
        for step = 1, 200 do
          s.world:step()
          local x, y = s:position(ball)
          assert(math.abs(x) < 60 and math.abs(y) < 60, ("ball %d is out at step %d"):format(i, step))
        end
        ball:destroy()
      end
    end)
  end)
end)
