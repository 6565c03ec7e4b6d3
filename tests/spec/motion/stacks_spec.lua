local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

local function on_ground(unit, friction)
  local rig = Rig.new(unit, "earth")
  terrain.ground(rig, { friction = friction })
  return rig
end

--- Stacks `count` crates, and returns the top one. `shift(level)` is how far each stands out of line.
local function tower(rig, count, size, friction, shift)
  local top
  for level = 1, count do
    local position = { shift and shift(level) or 0, (level - 0.5) * size }
    top = rig:body { position = position, box = { size, size }, friction = friction }
  end
  return top
end

local function crate_size(unit)
  return random.pick(unit == Rig.PIXELS and { 8, 16, 20, 32, 50 } or { 10, 12.5, 25, 50 })
end

local function stands_at(rig, top, height, size)
  rig.world:run(10)
  local x, y = rig:position(top)
  assert.near(0, x, size)
  assert.near(height, y, size / 2)
end

describe("a tower", function()
  it("of 8 crates in line does not sway in half a minute", function()
    local rig <close> = on_ground(Rig.PIXELS, 0.8)
    local top = tower(rig, 8, 30, 0.8)
    local sway = rig:most(30, function()
      return math.abs(top:position())
    end)
    bounds.at_most(3, sway, "the sway")
  end)

  it("of 20 crates, a little out of line, keeps its top in place", function()
    local rig <close> = on_ground(Rig.PIXELS, 0.6)
    local top = tower(rig, 20, 20, 0.6, function(level)
      return level % 2 / 10
    end)
    rig.world:run(20)
    local x, y = top:position()
    bounds.at_most(2.5, math.sqrt(x ^ 2 + (y - 390) ^ 2), "the top's distance from its place")
  end)

  it("stands, whatever its height and the size of its crates", function()
    Rig.seeded(20, function(unit, seed)
      local rig <close> = on_ground(unit, 0.7)
      local count, size = ({ 3, 5, 8, 10, 15 })[seed % 5 + 1], crate_size(unit)
      local top = tower(rig, count, size, 0.7, function()
        return random.between(-0.01, 0.01) * size
      end)
      stands_at(rig, top, (count - 0.5) * size, size)
    end)
  end)

  it("carries the weight of all above on each contact from its first step", function()
    Rig.seeded(10, function(unit)
      local rig <close> = on_ground(unit, 0.7)
      local count, size = math.random(2, 40), crate_size(unit)
      local top = tower(rig, count, size, 0.7, function()
        return random.between(-0.01, 0.01) * size
      end)
      rig.world:step()
      local begins = rig.world:events { event = "begin" }
      local _, gravity = rig.world:gravity()
      local each = -top:mass() * gravity / 60
      assert.equal(count, #begins)
      for level, begin in ipairs(begins) do
        assert.near(count - level + 1, begin.impulse / each, 1e-6)
      end
    end)
  end)

  it("logs no separate as it settles", function()
    Rig.seeded(40, function(unit)
      local rig <close> = Rig.new(unit, "earth")
      terrain.ground(rig)
      local count = math.random(2, 6)
      tower(rig, count, random.between(5, 65), 0.7)
      rig.world:run(3)
      assert.same({}, scene.log(rig.world, { event = "separate" }))
      assert.equal(count, #rig.world:events { event = "begin" })
    end)
  end)
end)

it("a pyramid stands, whatever its height and the size of its crates", function()
  Rig.seeded(10, function(unit, seed)
    local rig <close> = on_ground(unit, 0.7)
    local rows, size, top = ({ 3, 5, 8, 10, 15 })[seed % 5 + 1], crate_size(unit), nil
    for width = rows, 1, -1 do
      for i = 1, width do
        local position = { (i - (width + 1) / 2) * size * 1.05, (rows - width + 0.5) * size }
        top = rig:body { position = position, box = { size, size }, friction = 0.7 }
      end
    end
    stands_at(rig, top, (rows - 0.5) * size, size)
  end)
end)

describe("a crate bears", function()
  for _, case in ipairs {
    { mass = 50, size = 20, drop = 0, shift = 0, friction = 0.7 },
    { mass = 1000, size = 20, drop = 0, shift = 0, friction = 0.6 },
    { mass = 100, size = 20, drop = 60, shift = 0, friction = 0.6 },
    { mass = 20, size = 30, drop = 60, shift = 2, friction = 0.7 },
  } do
    it(
      ("%d times its mass, dropped by %d, %d off centre"):format(case.mass, case.drop, case.shift),
      function()
        local rig <close> = on_ground(Rig.PIXELS, case.friction)
        local size = case.size
        tower(rig, 1, size, case.friction)
        local position = { case.shift, size * 1.5 + case.drop }
        local load =
          rig:body { position = position, box = { size, size }, mass = case.mass, friction = case.friction }
        rig.world:run(10)
        local x, y = load:position()
        bounds.at_most(
          1,
          math.sqrt((x - case.shift) ^ 2 + (y - size * 1.5) ^ 2),
          "the load's distance from its place"
        )
      end
    )
  end

  it("10 to 1,000 times its mass, whatever its size", function()
    Rig.seeded(24, function(unit)
      local rig <close> = on_ground(unit, 0.7)
      local size = crate_size(unit)
      local load = tower(rig, 2, size, 0.7, function()
        return random.between(-0.01, 0.01) * size
      end)
      load:set_mass(random.pick { 10, 30, 100, 1000 })
      stands_at(rig, load, size * 1.5, size)
    end)
  end)
end)
