local carom = require "carom"

local RISING = { { -8, -8 }, { 8, -8 }, { 8, 8 } }
local FALLING = { { -8, -8 }, { 8, -8 }, { -8, 8 } }

for _, unit in ipairs { 1, 1 / 32 } do
  local function scaled(points)
    local result = {}
    for i, point in ipairs(points) do
      result[i] = { point[1] * unit, point[2] * unit }
    end
    return result
  end

  -- The map, and a 12 by 22 box in it. Positions and speeds are in pixels.
  local function start(rows, x, y, vx)
    local world = carom.world { gravity = { 0, -900 * unit } }
    local legend = { a = {}, b = { name = "b" }, x = { merge = false } }
    legend["/"], legend["\\"] = { polygon = scaled(RISING) }, { polygon = scaled(FALLING) }
    world:tiles { size = 16 * unit, rows = rows, legend = legend }
    local at = scaled { { x, y }, { vx, 0 }, { 12, 22 } }
    return world, world:body { position = at[1], velocity = at[2], box = at[3], fixed_rotation = true }
  end

  describe(("tiles that lie flush, at %g units a pixel,"):format(unit), function()
    it("let a box land and slide across different kinds at full speed", function()
      for _, speed in ipairs { 30, -100, 250, -600, 1500 } do
        for offset = 0, 15 do
          local world, box = start({ ("abxx"):rep(30) }, 960 + offset * 1.1, 27 + offset * 3, speed)
          world:run(0.6)
          assert.near(speed, box:velocity() / unit, 1e-6)
          assert.is_not_nil(box:grounded())
        end
      end
    end)

    it("let a box fall freely down a wall that it is pressed against", function()
      local rows = {}
      for i = 1, 20 do
        rows[i] = i % 2 == 0 and "a" or "b"
      end
      for offset = 0, 15 do
        local world, box = start(rows, 22, 300 - offset, 0)
        world:on("step", function()
          box:set_velocity(-100 * unit, select(2, box:velocity()))
        end)
        world:run(0.5)
        assert.near(-450, select(2, box:velocity()) / unit, 1e-6)
      end
    end)

    it("let a box walk up a slope from either side without ever being stopped", function()
      local rows = { "..../aaaaaaaa\\....", ".../aaaaaaaaaa\\...", ("a"):rep(18) }
      for _, speed in ipairs { 40, -40, 100, -100, 200, -200 } do
        for offset = 0, 7 do
          local world, box = start(rows, speed > 0 and 10 + offset * 0.4 or 278 - offset * 0.4, 26.95, 0)
          world:on("step", function()
            box:set_velocity(speed * unit, select(2, box:velocity()))
          end)
          while math.abs(box:position() / unit - 144) > 50 do
            world:step()
            assert.is_true(box:velocity() / unit / speed > 0.25)
          end
        end
      end
    end)

    it("hold a ball still in a valley, and over a gap", function()
      for _, rows in ipairs { { "a\\/a", "aaaa" }, { "a..b", "a..b" } } do
        local world, box = start(rows, 0, 0, 0)
        box:destroy()
        local ball = world:body { position = { 33 * unit, 50 * unit }, circle = 18 * unit, friction = 0.5 }
        world:run(3)
        assert.near(32, ball:position() / unit, 0.2)
        assert.near(0, ball:velocity() / unit, 1e-3)
      end
    end)

    it("have a real edge again once the neighbour is gone", function()
      local world, box = start({ "a.bbba", "aaaaaa" }, 24, 27, 100)
      world:find("b"):destroy()
      world:run(1)
      assert.near(74, box:position() / unit, 0.2)
    end)
  end)
end
