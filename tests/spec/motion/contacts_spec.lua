local Rig = require "support.rig"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

--- Geometries that lie level with their origin `size` / 2 above the floor.
local function level_geometry(size)
  return random.pick {
    { circle = size / 2 },
    { box = { size * 1.5, size } },
    { box = { size, size / 2 }, rounding = size / 4 },
    { segment = { { -size, 0 }, { size, 0 } }, rounding = size / 2 },
  }
end

for floor, build in terrain.each(terrain.floors) do
  describe("a body without elasticity has one contact with a floor of " .. floor, function()
    local function keeps_contact(slopes, highest_drop)
      Rig.seeded(24, function(unit)
        local rig <close> = Rig.new(unit, "earth")
        local friction, slope = random.pick { 0, 0.3, 0.8 }, slopes and random.between(-0.3, 0.3) or nil
        build(rig, { name = "floor", friction = friction, angle = slope })
        local size, speed = random.between(8, 50), random.pick { 0, random.between(-600, 600) }
        local height = size / 2 + random.between(0, highest_drop)
        local cos, sin = math.cos(slope or 0), math.sin(slope or 0)
        rig:body(level_geometry(size), {
          position = { -sin * height, cos * height },
          velocity = { cos * speed, sin * speed },
          angle = slope,
          friction = friction,
        })
        rig.world:run(4)
        assert.same({}, scene.log(rig.world, { event = "separate" }))
        assert.equal(1, #rig.world:events { event = "begin" })
      end)
    end

    it("as it rests, slides or rolls", function()
      keeps_contact(false, 0)
    end)

    it("as it lands and goes on", function()
      keeps_contact(false, 300)
    end)

    if floor ~= "tiles" then it("that slopes", function()
      keeps_contact(true, 0)
    end) end
  end)
end

it("a crate that is placed exactly on the floor is grounded in every step", function()
  local rig <close> = Rig.new(Rig.PIXELS, 1800)
  local ground = terrain.ground(rig, { friction = 1 })
  local crate = rig:body { name = "crate", position = { 0, 12 }, box = { 24, 24 }, mass = 2, friction = 0.6 }
  rig.world:run(1, function()
    assert.equal(ground, crate:grounded())
  end)
  assert.same({ "1 begin ground crate" }, scene.log(rig.world))
end)
