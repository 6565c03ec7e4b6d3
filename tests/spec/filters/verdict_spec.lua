local carom = require "carom"
local filters = require "support.filters"

local function shooter()
  return carom.world {
    filters = {
      rules = "box2d",
      categories = { "world", "crate", "enemy", "shot" },
      layers = {
        shot = { category = "shot", mask = { "world", "crate" } },
        enemy = { category = "enemy" },
        crate = { category = "crate", mask = { except = "enemy" } },
      },
    },
  }
end

local function reason(rules, a, b, link)
  local world <close> = carom.world { rules = rules }
  filters.pair(world, a, b, link)
  return world:verdict("a", "b").reason
end

describe("world:verdict", function()
  it("takes layers, filter tables and selectors of one shape", function()
    local world = shooter()
    local wall = world:body { name = "wall", type = "static", circle = 1 }
    assert.equal("both", world:verdict("shot", "crate").pushes)
    assert.equal("none", world:verdict("shot", { category = "enemy" }).pushes)
    assert.equal("both", world:verdict({}, {}).pushes)
    for _, selector in ipairs { "wall", wall, wall:shapes()[1], { "wall" } } do
      assert.equal("a", world:verdict("shot", selector).pushes)
    end
  end)

  it("reads a name as a layer first", function()
    local world = shooter()
    world:body { name = "crate", layer = "crate", type = "static", circle = 1 }
    assert.equal("both", world:verdict("shot", "crate").pushes)
  end)

  it("refuses what is not one thing", function()
    local world = shooter()
    world:body { name = "twin", circle = 1 }
    world:body { name = "twin", circle = 1 }
    filters.refused(function()
      world:verdict("twin", "shot")
    end, "verdict_spec.lua:", "matches 2 shapes")
    filters.refused(function()
      world:verdict("enemey", "shot")
    end, "verdict_spec.lua:", '"enemy"')
    filters.refused(function()
      world:verdict({ maskBits = 1 }, "shot")
    end, 'write "mask"')
    filters.refused(function()
      world:verdict "shot"
    end, "expected two")
    world:close()
    filters.refused(function()
      world:verdict("shot", "shot")
    end, "closed")
  end)
end)

describe("a verdict's reason", function()
  it("gives the bits by name, and the side that refused first", function()
    local line = "rule set box2d: shot.mask 0x0003 (world, crate) lacks enemy.category 0x0004 (enemy); "
      .. "enemy.mask accepts shot"
    filters.holds(shooter():verdict("shot", "enemy").reason, line)
    filters.holds(shooter():verdict("enemy", "shot").reason, line)
    filters.holds(shooter():verdict("enemy", "crate").reason, "crate.mask 0xfffb (all but enemy) lacks")
  end)

  it("says who set each value", function()
    local world = shooter()
    filters.holds(
      world:verdict("shot", "enemy").reason,
      "shot.mask, enemy.category are set by ",
      "verdict_spec.lua:"
    )
    world:apply_mod { layers = { enemy = { mask = "world" } } }
    filters.holds(world:verdict("shot", "enemy").reason, "enemy.mask is set by the mod ")
    world:body({ name = "dud", layer = "shot", circle = 1 }):set_filter { mask = 0 }
    filters.holds(world:verdict("dud", "crate").reason, "dud.mask is set by the script")
  end)

  it("names the deciding rule", function()
    local forced, static = { filter = { group = 1, category = 0 } }, { type = "static" }
    filters.holds(reason("box2d", {}, {}, "same_body"), "shapes of one body")
    filters.holds(reason("box2d", {}, {}, "ignore"), "`ignore`")
    filters.holds(reason("box2d", {}, {}, "joint_default"), "a joint with collide = false")
    filters.holds(reason("box2d", static, { type = "kinematic" }), "a is static and b is kinematic")
    filters.holds(reason("box2d", forced, forced), "a.group and b.group are both 1", "overrides")
    filters.holds(reason("chipmunk", forced, forced), "share a group never meet")
    filters.holds(reason("box2d3", forced, forced), "a.category and b.category are both 0")
    filters.holds(reason("box2d3", { sensor = true, filter = { group = 1 } }, forced), "a sensor finds only")
    filters.holds(
      reason("chipmunk6", { filter = { layers = 1 } }, { filter = { layers = 2 } }),
      "share no bit"
    )
    filters.holds(
      reason("cocos", { filter = { contact_test = 1 } }, {}),
      "not told",
      "b.contact_test 0x00000000"
    )
  end)

  it("says why an accepted side is not pushed", function()
    filters.holds(reason("box2d", {}, { sensor = true }), "b is a sensor, so nothing is pushed")
    filters.holds(reason("box2d", {}, { type = "static" }), "b is static, so it is not pushed")
  end)
end)
