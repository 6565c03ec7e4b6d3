local Rig = require "support.rig"
local terrain = require "support.terrain"

local PLANK = { position = { 0, 10 }, box = { 60, 20 }, friction = 1 }
local BAR = { position = { 20, 12 }, box = { 60, 8 }, friction = 1 }
local BALL = { position = { 15, 10 }, circle = 10, friction = 1 }

--- Each is a body that overlaps PLANK, and a joint that keeps it so.
local HELD = {
  weld = { BAR, {} },
  pivot = { BAR, { at = { 20, 12 } } },
  prismatic = { BAR, { axis = { 1, 0 } } },
  groove = { BALL, { groove = { { -20, 0 }, { 20, 0 } } } },
  wheel = { BALL, { min = -2, max = 2 } },
  pin = { BALL, {} },
  slide = { BALL, {} },
}

local function stays_put(rig, bodies)
  local starts = {}
  for i, body in ipairs(bodies) do
    starts[i] = { rig:position(body) }
  end
  rig.world:run(3)
  for i, body in ipairs(bodies) do
    local x, y = rig:position(body)
    assert.near(0, math.abs(x - starts[i][1]) + math.abs(y - starts[i][2]), 0.1)
    assert.near(0, body:angle(), 0.002)
  end
  assert.equal(0, #rig.world:events { event = "separate" })
end

describe("jointed bodies that collide", function()
  for kind, case in pairs(HELD) do
    it("touch but stay put in an overlap that a " .. kind .. " holds", function()
      for _, unit in ipairs { Rig.PIXELS, Rig.METRES } do
        local rig <close> = Rig.new(unit)
        local a, b = rig:body(PLANK), rig:body(case[1])
        local joint = rig:options(case[2], { type = kind, a = a, b = b, collide = true })
        if joint.min then
          joint.min, joint.max = joint.min * unit, joint.max * unit
        end
        rig.world:joint(joint)
        stays_put(rig, { a, b })
        assert.is_true(rig.world:touching(a, b))
      end
    end)
  end

  it("stay put where they are held in an overlap through a third", function()
    for _, kind in ipairs { "weld", "pivot" } do
      local rig <close> = Rig.new(Rig.PIXELS)
      local bodies = { rig:body { position = { 0, 14 }, box = { 60, 6 }, mass = 4 } }
      for i = -1, 1 do
        bodies[i + 3] = rig:body { position = { 18 * i, 0 }, circle = 10, friction = 1 }
        rig:joint { type = kind, a = bodies[1], b = bodies[i + 3], at = { 18 * i, 0 } }
      end
      stays_put(rig, bodies)
    end
  end)

  it("let a wheel roll freely, in its chassis or flush with it", function()
    for _, height in ipairs { 20, 28 } do
      local rig <close> = Rig.new(Rig.PIXELS, 900)
      terrain.ground(rig, { friction = 1 })
      local rolling = { friction = 1, velocity = { 100, 0 } }
      local chassis = rig:body(rolling, { position = { 0, height }, box = { 80, 16 }, mass = 4 })
      for _, x in ipairs { -30, 30 } do
        local wheel = rig:body(rolling, { position = { x, 10 }, circle = 10, angular_velocity = -10 })
        rig:joint { type = "pivot", a = chassis, b = wheel, at = { x, 10 } }
      end
      rig.world:run(3)
      assert.near(300, (rig:position(chassis)), 0.5)
    end
  end)

  it("are pushed apart once the joint is gone, or if it is too long or too weak to hold them", function()
    local joints = { { type = "weld" }, { type = "slide", max = 100 }, { type = "pin", max_force = 1 } }
    for _, joint in ipairs(joints) do
      local rig <close> = Rig.new(Rig.PIXELS)
      local a, b = rig:body { circle = 10 }, rig:body { position = { 15, 0 }, circle = 10 }
      joint.a, joint.b = a, b
      local made = rig:joint(joint)
      rig.world:step(5)
      if joint.type == "weld" then made:destroy() end
      rig.world:run(2)
      assert.near(20, rig:position(b) - rig:position(a), 0.2)
    end
  end)
end)
