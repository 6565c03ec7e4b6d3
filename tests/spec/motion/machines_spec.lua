local Rig = require "support.rig"
local bounds = require "support.bounds"
local carom = require "carom"
local random = require "support.random"
local terrain = require "support.terrain"

it("a flipper that a strong motor drives stops at its limit, and its hinge holds", function()
  local rig <close> = Rig.new(Rig.PIXELS)
  local base = rig:static {}
  local flipper = rig:body { segment = { { 0, 0 }, { 62, 0 } }, rounding = 6, angle = -0.5, mass = 5 }
  rig:joint { type = "pivot", a = base, b = flipper, at = { 0, 0 } }
  rig:joint { type = "rotary_limit", a = base, b = flipper, min = -0.5, max = 0.5 }
  local motor = rig:joint { type = "motor", a = base, b = flipper, rate = 0, max_force = 2e7 }
  rig.world:run(0.2)
  motor:set_rate(-25)
  rig.world:run(0.5, function()
    local x, y = flipper:position()
    bounds.at_most(0.55, flipper:angle(), "the angle")
    bounds.at_most(0.5, math.sqrt(x * x + y * y), "the hinge's drift")
  end)
  assert.near(0.5, flipper:angle(), 0.01)
end)

it("a cart on sprung wheels lands, rides at its springs' height and drives at its wheels' speed", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  terrain.ground(rig, { friction = 1 })
  local deck = rig:body { position = { 0, 70 }, box = { 100, 10 }, mass = 5, filter = { group = 1 } }
  local axles, wheels = { -40, 40 }, {}
  for i, x in ipairs(axles) do
    wheels[i] = rig:body { position = { x, 40 }, circle = 12, friction = 1, filter = { group = 1 } }
    rig:joint { type = "groove", a = deck, b = wheels[i], groove = { { x, -5 }, { x, -40 } } }
    rig:joint { type = "spring", a = deck, b = wheels[i], anchor_a = { x, 0 }, stiffness = 300, damping = 25 }
    rig:joint { type = "motor", a = deck, b = wheels[i], rate = 10, max_force = 15000 }
  end
  rig.world:run(6, function()
    for i, wheel in ipairs(wheels) do
      local x, y = wheel:position()
      local top_x, top_y = rig:point(deck, axles[i], 0)
      local across = (x - top_x) * math.cos(deck:angle()) + (y - top_y) * math.sin(deck:angle())
      bounds.at_most(1, math.abs(across), "a wheel's distance from its groove")
    end
  end)
  local sag = 5 * 900 / 2 / 300
  assert.near(12 + 30 - sag, rig:height(deck), 1)
  assert.near(12 * 10, deck:velocity(), 6)
end)

it("a hero who is roped to a room is still stopped by its wall, under a pair table", function()
  local world <close> =
    carom.world { filters = { layers = { "wall", "hero" }, collide = { hero = { "wall" } } } }
  local rows = { "######", "#....#", "#....#", "######" }
  local room = world:tiles({ size = 32, rows = rows, legend = { ["#"] = { layer = "wall" } } })[1]
  local hero = world:body { layer = "hero", position = { 90, 60 }, circle = 10, velocity = { -300, 0 } }
  world:joint { type = "slide", a = room, b = hero, max = 400 }
  world:run(0.5)
  assert.near(32 + 10, hero:position(), 1)
end)

it("a crank moves its piston as their geometry says", function()
  Rig.seeded(8, function(unit)
    local rig <close> = Rig.new(unit, "earth", random.pick { 30, 60, 120 })
    local frame, part = rig:static {}, { filter = { group = 1 } }
    local crank = rig:body(part, { circle = 30 })
    local rod = rig:body(part, { position = { 75, 0 }, box = { 100, 4 } })
    local piston = rig:body(part, { position = { 125, 0 }, box = { 20, 20 }, mass = random.magnitude(1, 50) })
    rig:joint { type = "pivot", a = frame, b = crank, at = { 0, 0 } }
    rig:joint { type = "pivot", a = crank, b = rod, at = { 25, 0 } }
    rig:joint { type = "pivot", a = rod, b = piston, at = { 125, 0 } }
    rig:joint { type = "groove", a = frame, b = piston, groove = { { 0, 0 }, { 300, 0 } } }
    local rate = random.between(3, 60)
    rig:joint { type = "motor", a = frame, b = crank, rate = rate }
    rig.world:run(2, function()
      local x, y = rig:point(crank, 25, 0)
      assert.near(x + math.sqrt(100 ^ 2 - y ^ 2), rig:position(piston), 1)
    end)
    assert.near(-2 * rate, crank:angle(), rate * 0.04)
  end)
end)

it("a pendulum that is let go level pulls on its rod with three times its weight", function()
  Rig.seeded(8, function(unit)
    local rig <close> = Rig.new(unit, "earth", random.pick { 30, 60, 120 })
    local bob = rig:body { position = { 100, 0 }, circle = 5, mass = random.between(1, 20) }
    local rod = rig:joint { type = "pin", a = rig:static {}, b = bob }
    local pull = rig:most(5, function()
      return rod:force()
    end)
    assert.near(3, pull / (bob:mass() * rig.gravity * unit), 0.2)
  end)
end)
