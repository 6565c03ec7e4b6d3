local carom = require "carom"
local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local terrain = require "support.terrain"

local SIZE, SLOP = 10, 0.1

local function on_ground(unit)
  local rig = Rig.new(unit, "earth")
  terrain.ground(rig, { friction = 0.7 })
  return rig
end

describe("a crowd", function()
  it("of towers that land side by side stands where it was dropped, at its full height", function()
    Rig.seeded(4, function(unit)
      local rig <close> = on_ground(unit)
      local height, tops = math.random(18, 30), {}
      for column = 1, 8 do
        for level = 1, height do
          local x, y = column * 10.6 + random.between(0, 0.4), level * 10.4 - 5
          local box = rig:body { position = { x, y }, box = { SIZE, SIZE }, friction = 0.7 }
          tops[column] = { box = box, x = x }
        end
      end
      rig.world:run(2)
      for _, top in ipairs(tops) do
        local x, y = rig:position(top.box)
        assert.near(top.x, x, 1)
        bounds.at_most(height * SLOP, math.abs((height - 0.5) * SIZE - y), "the height lost")
      end
    end)
  end)

  it("of balls that is poured into a bin comes to rest with no overlap much past the slop", function()
    Rig.seeded(2, function(unit)
      local rig <close>, balls = on_ground(unit), {}
      for _, x in ipairs { -10, 136 } do
        rig:body { type = "static", position = { x, 200 }, box = { 20, 400 }, friction = 0.7 }
      end
      for i = 0, 239 do
        local position = { 5.05 + i % 12 * 10.5 + random.between(0, 0.4), 5.5 + i // 12 * 10.5 }
        balls[i + 1] = rig:body { position = position, circle = SIZE / 2, friction = 0.7 }
      end
      rig.world:run(4)
      local least = math.huge
      for i, ball in ipairs(balls) do
        local x, y = rig:position(ball)
        for j = 1, i - 1 do
          local other_x, other_y = rig:position(balls[j])
          least = math.min(least, math.sqrt((x - other_x) ^ 2 + (y - other_y) ^ 2))
        end
      end
      bounds.at_most(1.5 * SLOP, SIZE - least, "the deepest overlap")
    end)
  end)

  it("of flush crates is a level floor for a box that slides over it", function()
    Rig.seeded(12, function(unit)
      local rig <close> = Rig.new(unit, 900, random.pick { 30, 60 })
      terrain.ground(rig, { friction = 0.7 })
      local rows = math.random(3, 6)
      for i = 0, 30 * rows - 1 do
        rig:body { position = { i % 30 * 20, i // 30 * 20 + 10 }, box = { 20, 20 }, friction = 0.7 }
      end
      local slider =
        rig:body { position = { 10, rows * 20 + 10 }, velocity = { 100, 0 }, box = { 20, 20 }, friction = 0 }
      rig.world:run(4)
      assert.near(410, rig:position(slider), 8)
    end)
  end)
end)

describe("a volley that hits a wall row after row", function()
  it("comes back at its own speed, each bullet in its own row", function()
    local world <close> = carom.world()
    local bullets = {}
    for side = -1, 1, 2 do
      world:body { type = "static", position = { side * 100, 2000 }, box = { 2, 4100 }, elasticity = 1 }
    end
    for i = 1, 400 do
      bullets[i] = world:body { position = { i % 50, i * 10 }, velocity = { 3000, 0 }, circle = 2 }
    end
    for _ = 1, 30 do
      world:step()
      for i, bullet in ipairs(bullets) do
        local x, y = bullet:position()
        assert(math.abs(x) <= 97.1 and y == i * 10 and math.abs(math.abs(bullet:velocity()) - 3000) < 1e-3, i)
      end
    end
  end)
end)
