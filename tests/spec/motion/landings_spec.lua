local Rig = require "support.rig"
local random = require "support.random"
local terrain = require "support.terrain"

local function depth_reached(rig, body, rest_height, seconds)
  return rig:most(seconds, function()
    return rest_height - rig:height(body)
  end)
end

describe("a body that lands", function()
  it("never sinks by a pixel, wherever in a step it arrives", function()
    for drop = 20, 115, 5 do
      local rig <close> = Rig.new(Rig.PIXELS, 900)
      terrain.ground(rig)
      local player = rig:body { position = { 0, 18 + drop }, box = { 18, 36 }, fixed_rotation = true }
      assert.near(0, depth_reached(rig, player, 18, 1.5), 1, "dropped by " .. drop)
    end
  end)

  it("never sinks by 2% of its width, whatever its size and speed", function()
    Rig.seeded(60, function(unit)
      local rig <close> = Rig.new(unit, "earth")
      terrain.ground(rig)
      local size = random.between(8, 60)
      local geometry = random.pick { { circle = size / 2 }, { box = { size, size } } }
      local body = rig:body(geometry, { position = { 0, size / 2 + random.between(50, 500) } })
      assert.near(0, depth_reached(rig, body, size / 2, 2), size * 0.02)
    end)
  end)

  it("is right to half a millimetre, as a marble that just clears a bouncy block", function()
    local rig <close> = Rig.new(0.001, 9810)
    terrain.ground(rig, { elasticity = 0 })
    rig:static { position = { 13.5 + 0.5 + 25, 200 }, box = { 50, 100 }, elasticity = 1 }
    local marble = rig:body { position = { 0, 600 }, circle = 13.5, mass = 0.08 }
    rig.world:run(2)
    assert.near(0, rig:position(marble), 0.1)
    assert.near(13.5, rig:height(marble), 0.5)
  end)
end)

describe("a jump", function()
  for _, hz in ipairs { 30, 60, 240 } do
    for _, start in ipairs { { "the ground", 16 }, { "the air", 1000 } } do
      it(("from %s at %d Hz starts at once, and rises by v^2 / 2g"):format(start[1], hz), function()
        local rig <close> = Rig.new(Rig.PIXELS, 900, hz)
        terrain.ground(rig)
        local player = rig:body { position = { 0, start[2] }, box = { 16, 32 }, fixed_rotation = true }
        rig.world:run(1)
        local level = rig:height(player)
        player:set_velocity(120, 400)
        rig.world:step()
        assert.near(120 / hz, player:position(), 1e-3)
        local rise = rig:most(1, function()
          return rig:height(player) - level
        end)
        assert.near(400 ^ 2 / (2 * 900), rise, 0.45)
      end)
    end
  end
end)

describe("a crate at rest", function()
  it("does not creep down a slope that its friction can hold", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local slope = math.rad(25)
    local ramp = terrain.ground(rig, { angle = slope, friction = 1 })
    local crate =
      rig:body { position = { rig:point(ramp, 0, 15) }, angle = slope, box = { 30, 30 }, friction = 0.8 }
    rig.world:run(1)
    local start = crate:position()
    rig.world:run(60)
    assert.near(start, crate:position(), 0.1 * math.cos(slope))
  end)

  it("stays on the floor when it is shoved into the corner where it stands", function()
    local rig <close> = Rig.new(Rig.PIXELS, 100)
    rig.world:tiles { size = 32, origin = { -48, -32 }, rows = { "..#", "..#", "..#", "###" } }
    local crate = rig:body { position = { 0, 16 }, box = { 32, 32 } }
    rig.world:run(1)
    crate:set_velocity(300, 0)
    local top = rig:most(2, function()
      return rig:height(crate)
    end)
    assert.near(16, top, 0.5)
  end)
end)
