local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local terrain = require "support.terrain"

local FAR = 50000

local function upright_chain(bump)
  return function(rig)
    local points = { { 0, -FAR } }
    for y = -100, 100, 10 do
      points[#points + 1] = { random.between(0, bump), y }
    end
    points[#points + 1] = { 0, FAR }
    rig:static { chain = points, friction = 0.5 }
  end
end

-- Each faces left at x = 0, is at most 16 thick, and reaches at least 400 up and down.
local WALLS = {
  ["a segment"] = function(rig)
    rig:static { segment = { { 0, -FAR }, { 0, FAR } }, friction = 0.5 }
  end,
  ["a thin box"] = function(rig)
    rig:static { position = { 1, 0 }, box = { 2, 2 * FAR }, friction = 0.5 }
  end,
  ["a straight chain"] = upright_chain(0),
  ["a bumpy chain"] = upright_chain(6),
  ["the corner of a chain"] = function(rig)
    rig:static { chain = { { -FAR, -FAR }, { 0, 0 }, { -FAR, FAR } }, friction = 0.5 }
  end,
  ["tiles with a ragged back"] = function(rig)
    local rows = {}
    for row = 1, 100 do
      rows[row] = row % 2 == 0 and "##" or "#."
    end
    rig:tiles { size = 8, origin = { 0, -400 }, rows = rows, legend = { ["#"] = {} } }
  end,
}

local function ram(rig, size, speed, options)
  rig:body(random.geometry({ "box", "ball" }, size * random.between(1, 3)), options, {
    position = { -5 * size, size * random.between(-0.3, 0.3) },
    velocity = { speed, 0 },
  })
end

local PRESSES = {
  ["a heavy body rams it"] = function(rig, _, size, speed)
    ram(rig, size, speed, { mass = random.magnitude(5, 1000) })
  end,
  ["a kinematic body crushes it"] = function(rig, _, size, speed)
    ram(rig, size, speed, { type = "kinematic" })
  end,
  ["a heavy body drags it from the far side"] = function(rig, body, _, speed)
    local tug =
      rig:body { position = { 50, 0 }, velocity = { speed, 0 }, circle = 5, mass = random.magnitude(5, 1000) }
    rig:joint { type = "pin", a = tug, b = body }
  end,
}

for wall, build in terrain.each(WALLS) do
  describe("a body stays on its side of " .. wall .. " when", function()
    for how, press in terrain.each(PRESSES) do
      it(how, function()
        Rig.seeded(30, function(unit)
          local rig <close> = Rig.new(unit)
          build(rig)
          local size = random.between(6, 30)
          local body = rig:body(random.geometry(random.SOLID, size), {
            position = { -size * random.between(1.6, 2), size * random.between(-0.1, 0.1) },
            angle = random.angle(),
          })
          press(rig, body, size, random.magnitude(50, 3000))
          rig.world:run(3, function()
            local x, y = rig:position(body)
            if math.abs(y) > 350 then return true end
            bounds.at_most(6 + size / 2, x, "x")
          end)
        end)
      end)
    end
  end)
end

it("capsules that a 941:1 slab wedges against an elastic floor gain no energy", function()
  Rig.seeded(6, function(unit)
    local rig <close> = Rig.new(unit, 900)
    local room = { { -200, -200 }, { 200, -200 }, { 200, 200 }, { -200, 200 }, { -200, -200 } }
    rig:static { chain = room, elasticity = 1, friction = 0.5 }
    local bodies = { rig:body { position = { 0, 110 }, box = { 180, 40 }, mass = 941 } }
    for i = 0, 8 do
      local position, segment = { i % 3 * 55 - 55, i // 3 * 55 - 55 }, { { -10, 0 }, { 10, 0 } }
      bodies[i + 2] =
        rig:body { position = position, angle = 6 * math.random(), segment = segment, rounding = 5 }
    end
    local start = rig:energy(bodies, -200)
    local most = rig:most(2, function()
      return rig:energy(bodies, -200)
    end)
    assert.is_true(most < 1.02 * start)
  end)
end)

describe("a body that a kinematic one crushes against a wall", function()
  it("is left at the wall once that has passed through", function()
    Rig.seeded(20, function(unit)
      local rig <close> = Rig.new(unit)
      local size, speed = random.between(8, 30), random.magnitude(50, 1000)
      rig:static { position = { 102, 0 }, box = { 4, 200 } }
      local body =
        rig:body(random.pick { { box = { size, size } }, { circle = size / 2 } }, { position = { 60, 0 } })
      rig:body {
        type = "kinematic",
        box = { random.between(4, 60), random.between(10, 80) },
        velocity = { speed, 0 },
      }
      rig.world:run(200 / speed)
      assert.near(100 - size / 2, rig:position(body), 0.2)
      assert.near(0, rig:height(body), 0.2)
    end)
  end)

  it("does not fall on through a lift that has stopped", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    rig:static { position = { 0, 40 }, box = { 200, 20 } }
    local lift =
      rig:body { type = "kinematic", position = { 0, -5 }, box = { 100, 10 }, velocity = { 0, 60 } }
    local rider = rig:body { position = { 0, 10 }, box = { 20, 20 } }
    rig.world:step(12) -- 2 more than there is room for
    lift:set_velocity(0, 0)
    rig.world:run(1)
    lift:set_velocity(0, -60)
    rig.world:step(12)
    lift:set_velocity(0, 0)
    rig.world:run(1)
    assert.near(10, rig:height(rider), 0.2)
  end)
end)
