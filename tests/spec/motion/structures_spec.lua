local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"

--- Joins `count` planks of 20 in a row along x, from the origin. Returns them, and their joints.
local function beam(rig, count, joint)
  local planks, joints = { [0] = rig:static { name = "wall" } }, {}
  for i = 1, count do
    planks[i] = rig:body { position = { i * 20 - 10, 0 }, box = { 20, 6 }, friction = 1 }
    local options = { a = planks[i - 1], b = planks[i], at = { i * 20 - 20, 0 }, collide = false }
    for key, value in pairs(joint) do
      options[key] = value
    end
    joints[i] = rig:joint(options)
  end
  return planks, joints
end

local function sag(rig, body, seconds)
  local start = rig:height(body)
  return rig:most(seconds, function()
    return start - rig:height(body)
  end)
end

--- Boxes of 20 in a grid about the origin, each welded to its neighbours, and turning as one.
local function block(rig, columns, rows, spin)
  local boxes = {}
  for i = 0, columns * rows - 1 do
    local x, y = (i % columns - (columns - 1) / 2) * 20, (i // columns - (rows - 1) / 2) * 20
    local velocity = { -spin * y, spin * x }
    boxes[i] =
      rig:body { position = { x, y }, box = { 20, 20 }, velocity = velocity, angular_velocity = spin }
    if i % columns > 0 then rig:joint { type = "weld", a = boxes[i - 1], b = boxes[i] } end
    if i >= columns then rig:joint { type = "weld", a = boxes[i - columns], b = boxes[i] } end
  end
  return boxes
end

describe("a welded beam", function()
  it("stays straight, and its root bears the moment of its weight", function()
    Rig.seeded(8, function(unit)
      local rig <close> = Rig.new(unit, "earth", random.pick { 30, 60, 120 })
      local count = math.random(5, 40)
      local moment = rig.gravity * 10 * count * count * unit * unit
      local planks, welds = beam(rig, count, { type = "weld", break_torque = 1.01 * moment })
      bounds.at_most(0.01, sag(rig, planks[count], 2), "the tip's sag")
      assert.near(1, welds[1]:torque() / moment, 0.001)
    end)
  end)

  it("catches a heavy crate on its tip", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks = beam(rig, 10, { type = "weld" })
    local crate = rig:body { position = { 190, 200 }, box = { 16, 16 }, mass = 100, friction = 1 }
    bounds.at_most(0.1, sag(rig, planks[10], 2), "the tip's sag")
    assert.near(11, rig:height(crate), 0.2)
  end)

  it("that is held at both ends has a twelfth of its weight times its span at each", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks, welds = beam(rig, 30, { type = "weld" })
    local last = rig:joint { type = "weld", a = planks[30], b = planks[0], at = { 600, 0 } }
    bounds.at_most(0.1, sag(rig, planks[15], 2), "the middle's sag")
    for _, weld in ipairs { welds[1], last } do
      assert.near(1, weld:torque() / (30 * 900 * 600 / 12), 0.01)
    end
  end)
end)

describe("a block of welded boxes", function()
  it("keeps its spin", function()
    for _, size in ipairs { { 12, 1 }, { 2, 2 }, { 4, 3 } } do
      local rig <close> = Rig.new(Rig.PIXELS)
      local boxes = block(rig, size[1], size[2], 5)
      rig.world:run(3)
      assert.near(5, boxes[0]:angular_velocity(), 0.05)
    end
  end)

  it("stands out from a wall without sagging", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local boxes, wall = block(rig, 20, 2, 0), rig:static { position = { -210, 0 } }
    rig:joint { type = "weld", a = wall, b = boxes[0] }
    rig:joint { type = "weld", a = wall, b = boxes[20] }
    bounds.at_most(0.1, sag(rig, boxes[19], 2), "the tip's sag")
  end)

  it("is held by the weld that closed a loop, once another is gone", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks, welds = beam(rig, 3, { type = "weld" })
    local closing = rig:joint { type = "weld", a = planks[1], b = planks[3] }
    rig.world:run(1)
    welds[2]:destroy()
    bounds.at_most(0.01, sag(rig, planks[3], 1), "the tip's sag")
    assert.near(2 * 900, closing:force(), 1)
  end)
end)

describe("an arm of pivots", function()
  it("is held level by strong motors", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks = beam(rig, 8, { type = "pivot", rate = 0, max_torque = 1e8 })
    planks[8]:set_mass(30)
    bounds.at_most(0.01, sag(rig, planks[8], 2), "the tip's sag")
  end)

  it("gives way only where its motors are too weak", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks, pivots = beam(rig, 4, { type = "pivot", rate = 0, max_torque = 1e8 })
    pivots[1]:set_max_torque(900 * 160 / 2)
    rig.world:step()
    local moment = 4 * (80 ^ 2 / 3 + 6 ^ 2 / 12)
    for i = 1, 4 do
      assert.near(-900 * 160 / 2 / moment / 60, planks[i]:angular_velocity(), 0.001)
    end
  end)

  it("droops as far as its limits allow", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local planks = beam(rig, 15, { type = "pivot", min = -0.02, max = 0.02 })
    rig.world:run(5)
    assert.near(-15 * 0.02, planks[15]:angle(), 0.001)
  end)
end)

it("a rope of slides with a heavy weight keeps its length, and gains no energy", function()
  Rig.seeded(6, function(unit)
    local rig <close> = Rig.new(unit, 900, random.pick { 30, 60 })
    local beads, weight = { [0] = rig:static {} }, random.pick { 100, 500 }
    for i = 1, 15 do
      beads[i] = rig:body { position = { i * 10, 0 }, circle = 2, mass = i == 15 and weight or 1 }
      rig:joint { type = "slide", a = beads[i - 1], b = beads[i] }
    end
    rig.world:run(4, function()
      local x, y = rig:position(beads[15])
      bounds.at_most(150 * 1.03, math.sqrt(x * x + y * y), "the length")
      bounds.at_most(0.01, rig:energy(beads, 0) / (weight * 900 * 150), "energy gained")
    end)
  end)
end)
