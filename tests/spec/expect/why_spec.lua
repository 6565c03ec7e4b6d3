local carom = require "carom"
local failure_of = require "support.failure_of"

local function merged(base, changes)
  for key, value in pairs(changes or {}) do
    base[key] = value
  end
  return base
end

-- A shot at 2 units a step first overlaps an enemy in step 31, and has passed it by step 42.
local function range(options)
  local world = carom.world(options.world or {})
  local enemy = world:body(
    merged({ name = "enemy", type = "static", position = { 71, 0 }, box = { 10, 10 } }, options.enemy)
  )
  local shot = world:body(merged({ name = "shot", velocity = { 120, 0 }, circle = 5 }, options.shot))
  return world, shot, enemy
end

local function why(world, a, b, options)
  return failure_of(function()
    carom.expect(world):contact(a or "shot", b or "enemy", options)
  end)
end

local function says(message, ...)
  for _, fragment in ipairs { ... } do
    assert.matches(fragment, message, 1, true)
  end
end

local BLIND = { mask = 0 }

describe("a missing contact is explained by", function()
  it("the filter, with its bits by name", function()
    local setup = {
      rules = "box2d",
      categories = { "world", "crate", "enemy", "shot" },
      layers = { shot = { category = "shot", mask = { "world", "crate" } }, enemy = { category = "enemy" } },
    }
    local world =
      range { world = { filters = setup }, shot = { layer = "shot" }, enemy = { layer = "enemy" } }
    world:run(2)
    local expected = [[
expected a contact between shot and enemy in steps 1-120; there was none
  they overlapped from step 31, but rule set box2d filters the pair:
  shot.mask 0x0003 (world, crate) lacks enemy.category 0x0004 (enemy); enemy.mask accepts shot]]
    assert.equal(expected, why(world):sub(1, #expected))
  end)

  it("the filter as it was then, for bodies long gone", function()
    local world, shot, enemy = range { shot = { filter = BLIND } }
    world:step(50)
    shot:set_filter { mask = "all" }
    world:step(5)
    shot:destroy()
    enemy:destroy()
    world:step(5)
    says(why(world), "from step 31", "shot.mask 0x00000000")
  end)

  it("the pair table as it was then", function()
    local setup = { layers = { "x", "y" } }
    local world = range { world = { filters = setup }, shot = { layer = "x" }, enemy = { layer = "y" } }
    world:step(50)
    world:apply_mod { collide = { x = { "y" } } }
    world:step(5)
    says(why(world), "from step 31", "under neither `collide` nor `sense`")
  end)

  it("a filtered wall that a fast body crossed between two steps", function()
    for speed = 1000, 6000, 500 do
      local world = range { shot = { filter = BLIND, velocity = { speed, 0 } } }
      world:step(10)
      assert.equal(
        math.ceil(61 / (speed / 60)),
        tonumber(why(world):match "overlapped %a+ step (%d+), but rule")
      )
    end
  end)

  it("a gap, where the body was only teleported across", function()
    local world, shot = range { shot = { filter = BLIND } }
    world:step(10)
    shot:set_position(200, 0)
    world:step(10)
    says(
      why(world),
      "closest gap was 41, at step 10",
      "had they touched, rule set chipmunk would have filtered"
    )
  end)

  it("a crossing in the step after a teleport", function()
    local world, shot = range { shot = { filter = BLIND, position = { 0, 500 }, velocity = { 6000, 0 } } }
    world:step(10)
    shot:set_position(0, 0)
    world:step(10)
    says(why(world), "overlapped during step 11")
  end)

  it("an ignore or a joint that held at the time", function()
    local world, shot, enemy = range {}
    shot:set_ignore(enemy)
    world:step(50)
    shot:set_ignore {}
    world:step()
    says(why(world), "from step 31", "`ignore`")

    world, shot, enemy = range {}
    local joint = world:joint { type = "slide", a = shot, b = enemy, min = 0, max = 500, collide = false }
    world:step(50)
    joint:destroy()
    world:step()
    says(why(world), "from step 31", "a joint with collide = false")
  end)

  it("the body types", function()
    local world = range { shot = { type = "static", position = { 70, 0 }, velocity = { 0, 0 } } }
    world:step(3)
    says(why(world), "from step 1", "shot is static and enemy is static")
  end)

  it("the accept handler, with its line", function()
    local world = range {}
    local line = debug.getinfo(1, "l").currentline + 1
    world:on("accept", "shot", "enemy", function()
      return false
    end)
    world:step(60)
    says(
      why(world),
      "from step 31, but the accept handler at ",
      "why_spec.lua:" .. line .. " returned false at step 31"
    )
  end)

  it("a one-way side", function()
    local world = range { enemy = { one_way = { 1, 0 } } }
    world:step(60)
    says(
      why(world),
      "the one-way side of enemy let them pass at step 31: it blocks only what comes from (1, 0)"
    )
  end)

  it("a verdict held from first touch", function()
    local world, shot = range { world = { rules = "cocos" }, shot = { filter = { collision = 0 } } }
    world:step(33)
    shot:set_filter { collision = "all" }
    world:step(20)
    says(
      why(world),
      "from step 31, but rule set cocos filters",
      "from step 34, but rule set cocos keeps the verdict"
    )
  end)

  it("tunnelling", function()
    local world = range { world = { continuous = false }, shot = { velocity = { 6000, 0 } } }
    world:step(5)
    says(why(world), "during step 1", "with continuous = false")
  end)

  it("an earlier hit in the same step", function()
    local world = range { shot = { velocity = { 6000, 0 }, sensor = true } }
    world:body { name = "cover", type = "static", position = { 30, 0 }, box = { 4, 50 } }
    world:on("begin", "shot", "cover", function(shot)
      shot:destroy()
    end)
    world:step(5)
    says(why(world), "shot was destroyed in that step, before it got that far")
  end)

  it("the closest gap along the whole path, in any unit", function()
    for _, scale in ipairs { 1, 0.01 } do
      local world = carom.world {}
      world:body {
        name = "enemy",
        type = "kinematic",
        position = { 250 * scale, 13.5 * scale },
        circle = 5 * scale,
      }
      world:body { name = "shot", velocity = { 6000 * scale, 0 }, circle = 5 * scale }
      world:step(10)
      local gap = ("closest gap was %g, at step 3\n"):format(3.5 * scale)
      says(why(world), "they never overlapped", gap, "rule set chipmunk allows the pair")
    end
  end)

  it("the gap to a concave shape's true surface", function()
    local world = carom.world {}
    local cup = { { 0, 0 }, { 60, 0 }, { 60, 60 }, { 40, 60 }, { 40, 20 }, { 20, 20 }, { 20, 60 }, { 0, 60 } }
    world:body { name = "enemy", type = "static", polygon = cup }
    world:body { name = "shot", position = { 29, 50 }, circle = 2 }
    world:step(5)
    says(why(world), "closest gap was 7, at step 1")
  end)

  it("where a static body was at the time", function()
    local world, _, enemy = range { enemy = { position = { 71, 30 } } }
    world:step(60)
    enemy:set_position(120, 14)
    world:step()
    enemy:set_position(0, 0)
    world:step()
    says(why(world), "closest gap was 4, at step 61")
  end)

  it("a body's end", function()
    local world, shot = range {}
    world:step(20)
    shot:destroy()
    world:step(20)
    says(why(world), "closest gap was 21, at step 20", "shot was destroyed in that step")
    says(
      why(world, "shot", "enemy", { from_step = 21 }),
      "did not both exist in steps 21-40: shot existed in steps 1-20"
    )
  end)

  it("their being one body", function()
    local world, shot = range {}
    shot:shape { name = "tip", circle = 1 }
    world:step()
    says(why(world, "tip", shot:shapes()[1]), "shapes of one body")
  end)

  it("each different cause, naming the bodies", function()
    local world, shot = range { enemy = { filter = BLIND } }
    shot:set_ignore(world:body { name = "owner", circle = 8 })
    world:step(60)
    says(
      why(world, "shot", "*"),
      "shot and owner overlapped from step 1",
      "shot and enemy overlapped from step 31"
    )
  end)
end)

describe("in a run too large to record whole, an explanation", function()
  local function crowded(options)
    local world, shot = range(options)
    for _ = 1, 3000 do
      world:body { name = "dust", type = "kinematic", velocity = { 1, 0 } }
    end
    world:step(99)
    return world, shot
  end

  it("does not deny an overlap that it may have missed", function()
    local message = why((crowded { shot = { filter = BLIND, velocity = { 6000, 0 } } }))
    says(message, "closest recorded gap", "only one step in 2 was recorded", "filtered the pair")
    assert.is_nil(message:find "never overlapped")
  end)

  it("gives an overlap that it did see, without claiming that it was the first", function()
    says(why((crowded { shot = { filter = BLIND } })), "they overlapped at step 32", "only one step in 2")
  end)

  it("knows the last step, but not where a body was put after it", function()
    local world, shot = crowded { shot = { velocity = { 6, 0 } } }
    shot:set_position(71, 0)
    says(why(world), "closest recorded gap was 51.2, at step 98")
    says(why((crowded { shot = { velocity = { 6, 0 } } })), "closest recorded gap was 51.1, at step 99")
  end)
end)
