local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local terrain = require "support.terrain"

--- Hangs `count` links, each `length` long, from the origin along `angle`. Returns them, and their pivots.
local function rope(rig, count, length, angle, end_mass)
  local links, pivots, previous = {}, {}, rig:static { name = "hook" }
  local dx, dy = length * math.cos(angle), length * math.sin(angle)
  for i = 1, count do
    links[i] = rig:body {
      position = { (i - 0.5) * dx, (i - 0.5) * dy },
      angle = angle,
      box = { length, length / 5 },
      mass = i == count and end_mass or 1,
      filter = { group = 1 },
    }
    pivots[i] = { type = "pivot", a = previous, b = links[i], at = { (i - 1) * dx, (i - 1) * dy } }
    previous = links[i]
  end
  for _, pivot in ipairs(pivots) do
    rig:joint(pivot)
  end
  return links, pivots
end

local function reach(rig, body, seconds)
  return rig:most(seconds, function()
    local x, y = rig:position(body)
    return math.sqrt(x * x + y * y)
  end)
end

--- Runs bodies that start unturned. No pivot may part by a quarter of `length`, and the energy may not grow
--- by a tenth of what a fall by `drop` frees.
local function holds_together(rig, bodies, pivots, length, drop)
  local anchors, weight = {}, 0
  for i, pivot in ipairs(pivots) do
    local ax, ay = rig:position(pivot.a)
    local bx, by = rig:position(pivot.b)
    anchors[i] = { pivot.at[1] - ax, pivot.at[2] - ay, pivot.at[1] - bx, pivot.at[2] - by }
  end
  for _, body in ipairs(bodies) do
    weight = weight + body:mass() * rig.gravity
  end
  local energy = rig:energy(bodies, 0)
  for _ = 1, 60 do
    rig.world:step(4)
    bounds.at_most(0.1, (rig:energy(bodies, 0) - energy) / (weight * drop), "energy gained")
    for i, pivot in ipairs(pivots) do
      local ax, ay = rig:point(pivot.a, anchors[i][1], anchors[i][2])
      local bx, by = rig:point(pivot.b, anchors[i][3], anchors[i][4])
      bounds.at_most(length / 4, math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2), "the gap at pivot " .. i)
    end
  end
end

describe("a rope of pivoted links", function()
  it("hangs at its own length under a weight", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local links = rope(rig, 15, 20, -math.pi / 2)
    local weight = rig:body { position = { 0, -300 }, circle = 8, mass = 5, filter = { group = 1 } }
    rig:joint { type = "pivot", a = links[15], b = weight, at = { 0, -300 } }
    assert.near(300, reach(rig, weight, 10), 3)
  end)

  it("stays calm when its heavy end is nudged", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local load = rope(rig, 10, 20, -math.pi / 2, 50)[10]
    load:set_velocity(20, 0)
    assert.near(190, reach(rig, load, 30), 3.8)
  end)

  for _, case in ipairs {
    { load = 1, percent = 1 },
    { load = 10, percent = 1 },
    { load = 100, percent = 2 },
  } do
    it(("stretches under %d%% as it swings a load of %d links"):format(case.percent, case.load), function()
      local rig <close> = Rig.new(Rig.PIXELS, 900)
      local load = rope(rig, 20, 10, 0, case.load)[20]
      assert.near(195, reach(rig, load, 10), 1.95 * case.percent)
    end)
  end
end)

describe("jointed bodies neither part nor gain energy", function()
  local function let_go(seeds, counts, loads, tied)
    Rig.seeded(seeds, function(unit, seed)
      local rig <close> = Rig.new(unit, "earth")
      local count, length = counts[seed % #counts + 1], random.between(10, 40)
      local links, pivots = rope(rig, count, length, 0, random.pick(loads))
      if tied then
        pivots[count + 1] = { type = "pivot", a = links[count], b = pivots[1].a, at = { count * length, 0 } }
        rig:joint(pivots[count + 1])
      end
      holds_together(rig, links, pivots, length, count * length)
    end)
  end

  it("in a single or double pendulum", function()
    let_go(24, { 1, 2, 2 }, { 1 })
  end)

  it("in a rope", function()
    let_go(20, { 3, 5, 10, 20, 40 }, { 1 })
  end)

  it("in a rope with a heavy end", function()
    let_go(20, { 3, 5, 10, 20, 40 }, { 10, 100 })
  end)

  it("in a taut bridge", function()
    let_go(20, { 3, 5, 10, 20, 40 }, { 1 }, true)
  end)

  it("in a ragdoll that is thrown to the ground", function()
    Rig.seeded(24, function(unit)
      local rig <close> = Rig.new(unit, "earth")
      terrain.ground(rig, { position = { 0, -400 }, friction = 0.8 })
      local flesh = { density = 1, velocity = { random.between(-300, 300), 0 }, filter = { group = 1 } }
      local torso = rig:body(flesh, { box = { 20, 40 }, angular_velocity = random.between(-8, 8) })
      local parts, pivots = { torso }, {}
      local function attach(parent, at, position, box)
        local part = rig:body(flesh, { position = position, box = box })
        parts[#parts + 1], pivots[#pivots + 1] = part, { type = "pivot", a = parent, b = part, at = at }
        rig:joint(pivots[#pivots])
        rig:joint { type = "rotary_limit", a = parent, b = part, min = -1.2, max = 1.2 }
        return part
      end
      attach(torso, { 0, 20 }, { 0, 28 }, { 14, 14 })
      for side = -1, 1, 2 do
        local arm = attach(torso, { side * 10, 16 }, { side * 20, 16 }, { 20, 6 })
        attach(arm, { side * 30, 16 }, { side * 40, 16 }, { 20, 6 })
        local thigh = attach(torso, { side * 6, -20 }, { side * 6, -32 }, { 8, 24 })
        attach(thigh, { side * 6, -44 }, { side * 6, -56 }, { 8, 24 })
      end
      holds_together(rig, parts, pivots, 20, 400)
    end)
  end)
end)

describe("a heavy crate that is dropped on a taut bridge never rises as high again", function()
  local hinges = {
    pivots = function(rig, a, b, x)
      rig:joint { type = "pivot", a = a, b = b, at = { x, 0 } }
    end,
  }
  hinges["pivots that form loops"] = function(...)
    hinges.pivots(...)
    hinges.pivots(...)
  end
  for name, kind in pairs { rods = { type = "pin" }, ropes = { type = "slide", min = 0, max = 4 } } do
    hinges["short " .. name] = function(rig, a, b, x)
      local anchors = { anchor_a = { x - 2 - rig:position(a), 0 }, anchor_b = { x + 2 - rig:position(b), 0 } }
      local options = rig:options(kind, anchors, { a = a, b = b })
      options.max = options.max and options.max * rig.unit
      rig.world:joint(options)
    end
  end

  local function drop(rig, hinge, count, start, mass)
    local banks = rig:static {}
    local previous, length = banks, 400 / count
    for i = 1, count do
      local plank = rig:body {
        box = { length, 5 },
        position = { (i - 0.5) * length, 0 },
        friction = 0.8,
        filter = { group = 1 },
      }
      hinge(rig, previous, plank, (i - 1) * length)
      previous = plank
    end
    hinge(rig, previous, banks, 400)
    local crate = rig:body { box = { 40, 40 }, position = start, mass = mass, friction = 0.8 }
    rig.world:run(math.sqrt(2 * (start[2] - 22.5) / 900))
    local top = rig:most(1.2, function()
      return rig:height(crate)
    end)
    bounds.at_most(start[2], top, "the crate's height")
    assert.is_true(rig:height(crate) > -20)
    return (top - 22.5) / (start[2] - 22.5)
  end

  for name, hinge in pairs(hinges) do
    it("with planks on " .. name, function()
      Rig.seeded(12, function(unit)
        local rig <close> = Rig.new(unit, 900, random.pick { 30, 60, 120 })
        local count, start = random.pick { 10, 20 }, { random.between(100, 300), random.between(40, 190) }
        drop(rig, hinge, count, start, random.between(10, 100))
      end)
    end)
  end

  it("nor half as high, where nothing is elastic and the pivots hold as one", function()
    for mass = 20, 100, 20 do
      local rig <close> = Rig.new(Rig.PIXELS, 900)
      bounds.at_most(
        0.5,
        drop(rig, hinges.pivots, 20, { 210, 100 }, mass),
        "the share of its drop that it rose"
      )
    end
  end)
end)

it("a rope of pins holds 10,000 times a link's mass with that weight, and at its own length", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  local previous, pins = rig:static {}, {}
  for i = 1, 10 do
    local bead = rig:body { position = { 0, -20 * i }, circle = 4, mass = i == 10 and 1e4 or 1 }
    pins[i], previous = rig:joint { type = "pin", a = previous, b = bead }, bead
  end
  assert.near(200, reach(rig, previous, 1), 1e-6)
  assert.near((1e4 + 9) * 900, pins[1]:force(), 1)
end)

it("a rope that is made partly inside a wall is moved out whole, and gains no speed", function()
  local rig <close> = Rig.new(Rig.PIXELS)
  rig:static { box = { 20, 40 }, position = { 50, -16 } }
  local links = {}
  for i = 1, 5 do
    links[i] = rig:body { box = { 20, 4 }, position = { 20 * i - 10, 0 }, filter = { group = 1 } }
    if i > 1 then rig:joint { type = "pivot", a = links[i - 1], b = links[i], at = { 20 * i - 20, 0 } } end
  end
  local gap = rig:most(1, function()
    return math.abs(select(2, rig:point(links[2], 10, 0)) - select(2, rig:point(links[3], -10, 0)))
  end)
  bounds.at_most(0.1, gap, "the gap at a pivot")
  assert.near(6, rig:height(links[3]), 0.2)
  bounds.at_most(1, rig:energy(links, 0), "the energy")
end)

it("a double pendulum keeps its energy", function()
  for _, length in ipairs { 10, 20, 40 } do
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local links = rope(rig, 2, length, 0, 1)
    rig.world:run(10)
    local whole_fall = 900 * (0.5 + 1.5) * length
    assert.near(0, rig:energy(links, 0), 0.05 * whole_fall)
  end
end)

it("a pendulum that is let go level still climbs as high after a minute", function()
  local rig <close> = Rig.new(Rig.PIXELS, 900)
  local bob = rig:body { position = { 250, 0 }, circle = 8 }
  rig:joint { type = "pin", a = rig:static {}, b = bob }
  rig.world:run(58)
  local top = rig:most(2, function()
    return rig:height(bob)
  end)
  assert.near(0, top, 25)
end)
