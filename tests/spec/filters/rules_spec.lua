local carom = require "carom"
local filters = require "support.filters"

local TYPES = { "dynamic", "dynamic", "dynamic", "kinematic", "static" }

-- Such as "notify both" or "silent a", by simulation.
local function simulate(options, a, b, link)
  local world <close> = carom.world(options)
  local seen = filters.observe(world, filters.pair(world, a, b, link))
  return (seen.notify and "notify " or "silent ") .. seen.pushes
end

local function between(rules, a, b, link)
  return simulate({ rules = rules }, { filter = a }, { filter = b }, link)
end

local TABLE =
  { layers = { "solid", "zone", "ghost" }, collide = { solid = "solid" }, sense = { zone = "solid" } }

-- A world's options, and a side that meets its like and is told of it.
local function sociable(rules, body_type, sensor)
  local side = { type = body_type, sensor = sensor }
  if rules == "pairs" then
    side.layer = "solid"
    return { filters = TABLE }, side
  end
  side.filter = (rules == "cocos" or rules == "spritekit") and { contact_test = "all" } or nil
  return { rules = rules }, side
end

describe("the simulation and world:verdict agree on random pairs", function()
  for seed, rules in ipairs(filters.RULES) do
    it("under " .. rules, function()
      math.randomseed(seed)
      local links =
        { "none", "none", "none", "none", "same_body", "ignore", "joint_collide", "joint_default" }
      local kinds = {}
      for round = 1, 400 do
        local setup, names = filters.random_setup(rules, 2)
        local world <close> = carom.world { filters = setup }
        local a = { layer = names[1], type = filters.pick(TYPES), sensor = math.random(5) == 1 }
        local b = { layer = filters.pick(names), type = filters.pick(TYPES), sensor = math.random(5) == 1 }
        local link = filters.pick(links)
        if link:find "joint" then b.type = "dynamic" end
        local body_a, body_b = filters.pair(world, a, b, link)
        local verdict = world:verdict("a", "b")
        assert.same(
          filters.outcome(verdict),
          filters.observe(world, body_a, body_b),
          round .. ": " .. verdict.reason
        )
        assert.equal(verdict.pushes ~= "none", verdict.solid)
        assert.equal(({ a = "b", b = "a" })[verdict.pushes] or verdict.pushes, world:verdict("b", "a").pushes)
        kinds[verdict.pushes] = true
      end
      assert.same({ none = true, a = true, b = true, both = true }, kinds)
    end)
  end
end)

describe("cocos", function()
  it("pushes silently by default", function()
    assert.equal("silent both", between("cocos", {}, {}))
  end)

  it("needs both sides to notify, and both to push", function()
    assert.equal("silent both", between("cocos", { contact_test = "all" }, {}))
    assert.equal("notify none", between("cocos", { contact_test = 1, collision = 0 }, { contact_test = 1 }))
  end)

  it("lets a positive group force the push but not the notification", function()
    assert.equal("silent both", between("cocos", { collision = 0, group = 2 }, { collision = 0, group = 2 }))
  end)

  it("lets a negative group stop both", function()
    local filter = { contact_test = "all", group = -1 }
    assert.equal("silent none", between("cocos", filter, filter))
  end)
end)

describe("spritekit", function()
  it("notifies if either side asks", function()
    assert.equal("notify both", between("spritekit", {}, { contact_test = 1 }))
    assert.equal("notify none", between("spritekit", { collision = 0, contact_test = 1 }, { collision = 0 }))
  end)

  it("pushes each body by its own mask", function()
    assert.equal("silent a", between("spritekit", {}, { collision = 0 }))
    assert.equal("silent b", between("spritekit", { collision = 0 }, {}))
  end)

  it("has groups as cocos does", function()
    assert.equal(
      "silent both",
      between("spritekit", { collision = 0, group = 1 }, { collision = 0, group = 1 })
    )
    assert.equal("silent none", between("spritekit", { contact_test = 1, group = -1 }, { group = -1 }))
  end)

  for _, speed in ipairs { 100, 3000 } do
    it("makes the unpushed body a moving wall, at speed " .. speed, function()
      local world = carom.world { rules = "spritekit" }
      local plough =
        world:body { box = { 10, 10 }, velocity = { speed, 0 }, mass = 0.01, filter = { collision = 0 } }
      local rock = world:body { circle = 5, position = { 30, 0 }, mass = 1000 }
      world:run(1)
      assert.same({ speed, 0 }, { plough:velocity() })
      assert.near(speed, plough:position(), 1e-6)
      assert.equal(0, plough:angular_velocity())
      assert.near(speed, rock:velocity(), 1e-6)
      assert.is_true(rock:position() > plough:position() + 9)
    end)
  end

  it("lets a light unpushed body carry a heavy one while it rests on the ground", function()
    local world = carom.world { rules = "spritekit", gravity = { 0, -900 } }
    world:body { type = "static", box = { 200, 20 }, position = { 0, -10 }, filter = { category = 1 } }
    local tray = world:body { box = { 40, 10 }, position = { 0, 5 }, mass = 0.01, filter = { collision = 1 } }
    local load = world:body { box = { 20, 20 }, position = { 0, 60 }, mass = 1000, filter = { category = 2 } }
    world:run(2)
    assert.near(5, select(2, tray:position()), 0.2)
    assert.near(20, select(2, load:position()), 0.4)
  end)
end)

describe("a pair table", function()
  it("pushes under collide, only notifies under sense, and else does nothing, both ways", function()
    local function meet(a, b)
      return simulate({ filters = TABLE }, { layer = a }, { layer = b })
    end
    assert.equal("notify both", meet("solid", "solid"))
    assert.equal("notify none", meet("solid", "zone"))
    assert.equal("notify none", meet("zone", "solid"))
    assert.equal("silent none", meet("zone", "zone"))
    assert.equal("silent none", meet("ghost", "solid"))
  end)

  local function roped(joint, post_type)
    local world = carom.world { filters = TABLE }
    joint.a = world:body { type = post_type, layer = "solid", box = { 10, 400 }, position = { -5, 0 } }
    joint.b = world:body { layer = "solid", circle = 10, position = { 30, 0 }, velocity = { -100, 0 } }
    return world:joint(joint), world
  end

  it("lets a wall stop what is roped to it", function()
    local rope, world = roped({ type = "slide", anchor_a = { 5, 100 }, max = 300 }, "static")
    world:run(0.5)
    assert.near(10, select(2, rope:bodies()):position(), 0.5)
  end)

  it("makes only a pin, slide or spring to a static body collide by default", function()
    assert.is_true(roped({ type = "pin" }, "static"):collide())
    assert.is_true(roped({ type = "spring", stiffness = 1, damping = 1 }, "static"):collide())
    assert.is_false(roped({ type = "pin", collide = false }, "static"):collide())
    assert.is_false(roped({ type = "pin" }, "kinematic"):collide())
    assert.is_false(roped({ type = "pivot", at = { 0, 0 } }, "static"):collide())
  end)

  it("needs a layer on every shape, and takes no filter", function()
    local world = carom.world { filters = TABLE }
    filters.refused(function()
      world:body { circle = 1 }
    end, "layer")
    filters.refused(function()
      world:body { circle = 1, filter = { group = 1 } }
    end, "layer")
  end)
end)

-- Whether the game is told of: kinematic and static; two static; two static, one a sensor; a default joint.
for rules, told in pairs {
  chipmunk = { true, false, false, true },
  chipmunk6 = { false, false, false, true },
  box2d = { false, false, false, false },
  box2d3 = { false, false, true, false },
  cocos = { true, true, true, true },
  spritekit = { false, false, false, true },
  pairs = { true, false, false, false },
} do
  describe(rules, function()
    local options, free = sociable(rules)
    local function side(...)
      return select(2, sociable(rules, ...))
    end
    local function unpushed(notify)
      return notify and "notify none" or "silent none"
    end

    it("has its own rule for pairs without a dynamic body", function()
      assert.equal(unpushed(told[1]), simulate(options, side "kinematic", side "static"))
      assert.equal(unpushed(told[2]), simulate(options, side "static", side "static"))
      assert.equal(unpushed(told[3]), simulate(options, side("static", true), side "static"))
    end)

    it("has its own default for a joint's collide", function()
      assert.equal(told[4] and "notify both" or "silent none", simulate(options, free, free, "joint_default"))
    end)

    it("pushes only dynamic bodies, and never with a sensor", function()
      assert.equal("notify a", simulate(options, free, side "kinematic"))
      assert.equal("notify none", simulate(options, free, side("dynamic", true)))
    end)

    it("keeps apart bodies that ignore each other, sensors too", function()
      assert.equal("silent none", simulate(options, free, free, "ignore"))
      assert.equal("silent none", simulate(options, free, side("dynamic", true), "ignore"))
    end)
  end)
end

describe("a link", function()
  for _, rules in ipairs { "box2d", "box2d3", "cocos", "spritekit" } do
    it("blocks a pair even in a positive group, under " .. rules, function()
      assert.equal("silent none", between(rules, { group = 1 }, { group = 1 }, "ignore"))
      assert.equal("silent none", between(rules, { group = 1 }, { group = 1 }, "joint_no_collide"))
    end)
  end

  it("cannot be a joint under chipmunk6", function()
    filters.refused(function()
      between("chipmunk6", {}, {}, "joint_no_collide")
    end, "collide = false")
  end)
end)
