-- Corners that line up exactly, where a normal could point either of two ways.
local Rig = require "support.rig"
local terrain = require "support.terrain"

local function in_both_units(name, test)
  it(name, function()
    Rig.seeded(2, test)
  end)
end

for kind, geometry in pairs { box = { box = { 16, 16 } }, ball = { circle = 8 } } do
  in_both_units("a " .. kind .. " slides into a corridor that it just fits", function(unit)
    local rig <close> = Rig.new(unit, 900)
    local rows = { ("."):rep(15) .. ("#"):rep(40), ("."):rep(55), ("#"):rep(55) }
    rig:tiles { size = 16, origin = { -160, -16 }, rows = rows, legend = { ["#"] = {} } }
    local body = rig:body({ position = { 60, 8 }, velocity = { 400, 0 }, fixed_rotation = true }, geometry)
    rig.world:run(1)
    assert.near(460, rig:position(body), 1)
  end)
end

in_both_units("a box stops at a corridor that is a pixel too low", function(unit)
  local rig <close> = Rig.new(unit, 900)
  terrain.ground(rig, {})
  rig:static { position = { 200, 25 }, box = { 200, 20 } }
  local box = rig:body { position = { 0, 8 }, velocity = { 400, 0 }, box = { 16, 16 }, fixed_rotation = true }
  rig.world:run(1)
  assert.near(92, rig:position(box), 0.2)
end)

in_both_units("a walker crosses a row of crates that stand flush", function(unit)
  local rig <close> = Rig.new(unit, 900)
  terrain.ground(rig, { friction = 0.8 })
  for i = 0, 15 do
    rig:body { position = { i * 32, 16 }, box = { 32, 32 }, mass = 5 }
  end
  local walker = rig:body { position = { 0, 46 }, box = { 16, 28 }, fixed_rotation = true }
  rig.world:run(0.5)
  walker:set_velocity(150 * unit, 0)
  rig.world:run(3)
  assert.near(450, rig:position(walker), 1)
end)

in_both_units("two towers stand side by side, corner to corner", function(unit)
  local rig <close> = Rig.new(unit, "earth")
  terrain.ground(rig, { friction = 0.7 })
  local top
  for i = 0, 19 do
    top = rig:body { position = { i % 2 * 20, i // 2 * 20 + 10 }, box = { 20, 20 }, friction = 0.7 }
  end
  rig.world:run(6)
  assert.near(20, rig:position(top), 0.5)
  assert.near(190, rig:height(top), 0.5)
end)

in_both_units("a loaded sled keeps its speed over separate flush boxes", function(unit)
  local rig <close> = Rig.new(unit, 900)
  for i = -2, 10 do
    rig:static { position = { i * 32, -16 }, box = { 32, 32 } }
  end
  local sled = rig:body { position = { 0, 10 }, velocity = { 108, 0 }, box = { 40, 20 } }
  rig:body { position = { 0, 30 }, velocity = { 108, 0 }, box = { 30, 20 }, mass = 20 }
  rig.world:run(2)
  assert.near(108, rig:velocity(sled), 2)
end)

-- With no friction, its distance from the top grows as cosh(t * sqrt(g / r)), where r joins the two centres.
it("a ball that is a hair off the top of a peg leaves it ever faster", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  rig:static { circle = 10 }
  local ball = rig:body { position = { 1e-4, 20 }, circle = 10 }
  rig.world:run(1)
  local wanted = 1e-4 * math.exp(math.sqrt(900 / 20)) / 2
  assert.near(wanted, ball:position(), wanted * 0.3)
end)

it("a triangle whose lowest corner slides into the very corner of a room stays in", function()
  local rig <close> = Rig.new(Rig.PIXELS)
  rig:static { chain = { { -100, -100 }, { 100, -100 }, { 100, 100 }, { -100, 100 }, { -100, -100 } } }
  local corners = { { -1.98, 6.1 }, { -5.77, -2.78 }, { 6.39, -0.482 } }
  local triangle = rig:body { polygon = corners, fixed_rotation = true }
  for speed = 600, 1600, 10 do
    triangle:set_position(-30, -97.22)
    triangle:set_velocity(-speed, 0)
    rig.world:step(8)
    assert.near(-100 + 5.77, triangle:position(), 0.2)
  end
end)

it("a plank that slaps down across the seam of two one-way ledges stays on them", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  for x = -150, 150, 100 do
    rig:static { position = { x, -2 }, box = { 100, 4 }, friction = 0.6, one_way = { 0, 1 } }
  end
  local plank = rig:body {
    position = { 2.78, 63 },
    angle = 4.92,
    velocity = { 255, -243 },
    angular_velocity = -6.28,
    box = { 30.7, 2.86 },
    elasticity = 0.5,
    mass = 1.12,
  }
  rig.world:run(3)
  assert.is_true(rig:height(plank) > 1.3)
end)
