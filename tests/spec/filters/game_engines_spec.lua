-- The rules of Godot 4, Unity and Defold, from their sources and manuals, and what Rapier's recordings leave
-- out.
local carom = require "carom"
local filters = require "support.filters"

-- "told pushes" and the reason. The simulation must agree.
local function meet(rules, a, b, link)
  local world <close> = carom.world { rules = rules }
  local body_a, body_b = filters.pair(world, a, b, link)
  local verdict = world:verdict("a", "b")
  assert.same(filters.outcome(verdict), filters.observe(world, body_a, body_b))
  return verdict.told .. " " .. verdict.pushes, verdict.reason
end

local function check(rules, expected, a, b, ...)
  local outcome, reason = meet(rules, a, b)
  assert.equal(expected, outcome, reason)
  filters.holds(reason, ...)
end

local function body(filter, body_type)
  return { filter = filter, type = body_type }
end

local function sensor(filter, body_type)
  return { filter = filter, type = body_type or "static", sensor = true }
end

describe("godot", function()
  it("pushes a body only by its own mask, where Godot 3 takes either", function()
    check("godot", "none a", body {}, body { mask = 0 }, "b.mask 0x00000000 (none) lacks a.layer")
    check("godot3", "none both", body {}, body { mask = 0 }, "either mask is enough")
  end)

  it("tells a rigid body with a monitor of what either sees, though it is not pushed", function()
    check("godot", "b a", body {}, body { mask = 0, contact_monitor = true }, "b.contact_monitor is true")
    check("godot", "a none", body { mask = 0, contact_monitor = true }, body({}, "static"), "b.mask")
    check("godot", "none none", body { mask = 0, contact_monitor = true }, body { mask = 0 })
    check(
      "godot",
      "none a",
      body { character = true, contact_monitor = true },
      body({}, "static"),
      "character"
    )
  end)

  it("tells an area only of what it sees and may detect", function()
    check("godot", "a none", sensor {}, sensor { mask = 2 })
    check("godot", "none none", sensor { mask = 2 }, body {}, "a.mask 0x00000002 lacks b.layer")
    check("godot", "b none", sensor {}, sensor { monitorable = false }, "b.monitorable is false")
    check("godot", "none none", body {}, sensor { monitoring = false }, "b.monitoring is false")
  end)

  it("lets an unmonitorable area miss static bodies alone", function()
    check("godot", "none none", sensor { monitorable = false }, body({}, "static"), "misses static bodies")
    check("godot", "a none", sensor { monitorable = false }, body({}, "kinematic"))
    check("godot", "a none", sensor {}, body({}, "static"))
  end)

  it("lets a joint block bodies, but no area", function()
    assert.equal("none none", (meet("godot", {}, {}, "joint_default")))
    assert.equal("b none", (meet("godot", {}, sensor {}, "joint_default")))
  end)

  it("takes only true and false for a flag", function()
    filters.refused(function()
      meet("godot", sensor { monitoring = 0 }, {})
    end, "filter.monitoring: expected true or false, got 0")
  end)
end)

describe("unity", function()
  local function on(layer, filter)
    filter.layer = layer
    return body(filter)
  end
  local APART = { except = 1 << 3 | 1 << 4 }

  it("lets the only side with overrides decide, and its exclusion beat its inclusion", function()
    check(
      "unity",
      "none none",
      on(3, { mask = APART }),
      on(4, { mask = APART }),
      "does not pair a.layer 3 and b.layer 4"
    )
    check(
      "unity",
      "both both",
      on(3, { mask = APART, include_layers = 1 << 4 }),
      on(4, { mask = APART }),
      "only a has overrides"
    )
    check(
      "unity",
      "none none",
      on(3, {}),
      on(4, { include_layers = 1 << 3, exclude_layers = 1 << 3, layer_override_priority = -5 }),
      "only b"
    )
  end)

  it("settles two overrides by priority, and a tie as no contact", function()
    local function priority(a, b)
      return on(3, { include_layers = 1 << 4, layer_override_priority = a }),
        on(4, { exclude_layers = 1 << 3, layer_override_priority = b })
    end
    assert.equal("both both", (meet("unity", priority(0, -1))))
    assert.equal("none none", (meet("unity", priority(1, 2))))
    local outcome, reason = meet("unity", priority(2, 2))
    assert.equal("none none", outcome)
    filters.holds(reason, "a tie means no contact")
  end)

  it("withholds forces and callbacks side by side", function()
    check("unity", "both b", body { force_receive_layers = 0 }, {}, "so a is not pushed")
    check("unity", "both a", body { force_send_layers = 0 }, {}, "so b is not pushed")
    check("unity", "b both", body { callback_layers = 0 }, {}, "so a is not told")
  end)

  it("needs a dynamic body, a trigger or full kinematic contacts", function()
    check("unity", "none none", body({}, "kinematic"), body({}, "static"), "unless one is a trigger")
    check("unity", "both none", body({ use_full_kinematic_contacts = true }, "kinematic"), body({}, "static"))
    check("unity", "both none", body({}, "kinematic"), sensor {})
    check("unity", "none none", sensor {}, body({}, "static"))
  end)

  it("gives a layer's row of the matrix to all that are on it, through mods too", function()
    local world = carom.world {
      filters = {
        rules = "unity",
        categories = { hero = 1 << 8, foe = 1 << 9 },
        layers = {
          hero = { layer = "hero" },
          foe = { layer = 9 },
          sword = { layer = "hero", callback_layers = "foe" },
        },
        ignore = { hero = "foe" },
      },
    }
    assert.is_false(world:verdict("sword", "foe").solid)
    assert.is_false(world:verdict({ layer = "hero" }, { layer = "foe" }).solid)
    assert.equal(9, world:body({}):shape({ circle = 1, layer = "foe" }):filter().layer)
    world:apply_mod { collide = { foe = "hero" } }
    assert.is_true(world:verdict("sword", "foe").solid)
    filters.holds(world:verdict("sword", "foe").reason, "set by the mod")
    filters.refused(function()
      world:verdict({ layer = 32 }, "foe")
    end, "a number from 0 to 31")
  end)
end)

describe("defold", function()
  local hero, foe = { group = "hero", mask = { "foe" } }, { group = "foe", mask = { "hero", "wall" } }

  it("takes names as they come, and needs each side to list the other", function()
    check("defold", "both both", body(hero), body(foe))
    check(
      "defold",
      "none none",
      body(foe),
      body { group = "wall", mask = "hero" },
      "b.mask (hero) lacks a.group (foe)"
    )
    check("defold", "both both", {}, {}, "a.mask (default) accepts b.group (default)")
    local filter = carom.world({ rules = "defold" }):body({}):shape({ circle = 1, filter = foe }):filter()
    assert.same({ "foe", { "hero", "wall" } }, { filter.group, filter.mask })
  end)

  it("notifies every pair but two static objects", function()
    check("defold", "both none", body(hero, "kinematic"), body(foe, "static"))
    check("defold", "none none", body(hero, "static"), body(foe, "static"))
  end)

  it("tells each side by its own flags", function()
    check("defold", "b both", body { event_collision = false, event_contact = false }, {}, "a is not told")
    check("defold", "both none", sensor({ event_collision = false, event_contact = false }, "kinematic"), {})
    check("defold", "b none", sensor({ event_collision = false, event_trigger = false }, "kinematic"), {})
  end)

  it("refuses a seventeenth name, which the engine would let match nothing", function()
    local world = carom.world { rules = "defold" }
    for i = 1, 16 do
      world:body { circle = 1, filter = { group = "g" .. i } }
    end
    filters.refused(function()
      world:body { circle = 1, filter = { group = "g1", mask = "late" } }
    end, 'filter.mask: "late" would match nothing', "16 group names")
  end)
end)

describe("rapier", function()
  it("does not push the body of higher dominance", function()
    check("rapier", "none b", body { dominance = 1 }, {}, "the higher is not pushed")
    check("rapier", "none a", body { dominance = 1 }, body({}, "static"))
  end)

  it("names the active collision types", function()
    check(
      "rapier",
      "none none",
      body({ events = true }, "kinematic"),
      body({}, "static"),
      "(default) has kinematic_fixed"
    )
    check(
      "rapier",
      "both none",
      body({ events = true, types = { "default", "kinematic_fixed" } }, "kinematic"),
      body({}, "static")
    )
  end)
end)
