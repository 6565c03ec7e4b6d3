local carom = require "carom"
local scene = require "support.scene"

--- Drops a ball or a box, and drives it to the right. It must stay above `height_at(x)`.
local function run_over(world, seed, height_at)
  local runner = world:body { position = { 30, scene.between(40, 100) }, fixed_rotation = seed % 4 < 3 }
  runner:shape(seed % 2 == 0 and { circle = 8 } or { box = { 16, 16 } })
  local speed = scene.between(60, 900)
  for _ = 1, 120 do
    runner:set_velocity(speed, select(2, runner:velocity()))
    world:step()
  end
  local x, y = runner:position()
  assert.is_true(y > height_at(x), "seed " .. seed)
end

describe("a body that lands at a run", function()
  it("stays on a bridge of separate one-way planks", function()
    for seed = 1, 40 do
      math.randomseed(seed)
      local world <close> = carom.world { gravity = { 0, -900 } }
      for i = 0, 120 do
        world:body { type = "static", one_way = { 0, 1 }, position = { i * 16, -2 }, box = { 16, 4 } }
      end
      run_over(world, seed, function()
        return 0
      end)
    end
  end)

  it("stays on a one-way chain of hills", function()
    for seed = 1, 100 do
      math.randomseed(seed)
      local world <close> = carom.world { gravity = { 0, -900 } }
      local hills = { { 0, 0 } }
      for i = 1, 100 do
        hills[i + 1] = { i * 20, hills[i][2] + scene.between(-12, 12) }
      end
      world:body { type = "static", one_way = { 0, 1 }, chain = hills }
      run_over(world, seed, function(x)
        return math.min(hills[x // 20 + 1][2], hills[x // 20 + 2][2])
      end)
    end
  end)

  it("is not stopped by the joint of two links that bulge slightly", function()
    local world = carom.world {}
    world:body { type = "static", chain = { { -20, -6.6 }, { 0, 0 }, { 20, 5.9 } } }
    local box =
      world:body { position = { -5.2, 4.1 }, velocity = { 1, 0 }, box = { 16, 16 }, fixed_rotation = true }
    world:step()
    assert.is_true(box:contacts()[1].normal[2] < -0.9)
  end)
end)
