local carom = require "carom"
local pair_edit = require "carom.play.pair_edit"

describe("a click on the matrix", function()
  local function words(verdict)
    return verdict.solid and (verdict.notify and "collide" or "silent")
      or verdict.notify and "sense"
      or "nothing"
  end

  local function new_world(setup)
    local world = carom.world { filters = setup }
    pair_edit.apply(world)
    return world
  end

  -- The verdict of each pair of layers, under a mod that is read as any other is.
  local function matrix(setup, names, mod)
    local world, verdicts = carom.world { filters = setup }, {}
    if mod then world:apply_mod(load(mod)()) end
    for i, a in ipairs(names) do
      for j = i, #names do
        verdicts[i .. " " .. j] = words(world:verdict(a, names[j]))
      end
    end
    return verdicts
  end

  -- Three layers with a category each.
  local function masks(rules, category, more)
    local layers = {}
    for i, name in ipairs { "a", "b", "c" } do
      layers[name] = { [category] = 1 << i }
      for field, value in pairs(more or {}) do
        layers[name][field] = value
      end
    end
    return { name = "game", rules = rules, layers = layers }
  end

  local NAMES = { "a", "b", "c" }

  -- The same, where a category is one name.
  local function named(rules, category)
    local layers = { a = { [category] = "a" }, b = { [category] = "b" }, c = { [category] = "c" } }
    return { rules = rules, categories = rules == "unity" and NAMES or nil, layers = layers }
  end

  local CASES = {
    { { layers = NAMES, collide = { a = NAMES } }, "sense nothing collide" },
    { masks("box2d", "category"), "nothing collide" },
    { masks("box2d3", "category"), "nothing collide" },
    { masks("chipmunk", "category"), "nothing collide" },
    { masks("chipmunk6", "layers"), "collide nothing" },
    { masks("cocos", "category", { contact_test = "all" }), "silent sense nothing collide" },
    { masks("matter", "category"), "nothing collide" },
    { masks("godot", "layer"), "silent nothing" },
    { masks("godot3", "layer", { contact_monitor = true }), "collide nothing" },
    { masks("rapier", "category", { events = true }), "nothing collide" },
    { named("unity", "layer"), "silent sense nothing collide" },
    { named("defold", "group"), "collide nothing" },
    { masks("spritekit", "category"), "sense nothing collide silent" },
  }

  for _, case in ipairs(CASES) do
    local setup, cycle = table.unpack(case)

    it("goes round the verdicts of " .. (setup.rules or "pairs"), function()
      local world, seen, mod = new_world(setup), {}, nil
      for _ in cycle:gmatch "%a+" do
        mod = pair_edit.change(world, mod, 2, 1)
        seen[#seen + 1] = matrix(setup, NAMES, mod)["1 2"]
      end
      assert.equal(cycle, table.concat(seen, " "))
      assert.is_nil(mod)
    end)

    it("changes that pair and no other under " .. (setup.rules or "pairs"), function()
      math.randomseed(1)
      local world, mod, changes = new_world(setup), nil, 0
      for _ = 1, 30 do
        local i, j, before = math.random(3), math.random(3), matrix(setup, NAMES, mod)
        local new, problem = pair_edit.change(world, mod, i, j)
        if not problem then
          local after, pair = matrix(setup, NAMES, new), math.min(i, j) .. " " .. math.max(i, j)
          assert.are_not.equal(before[pair], after[pair])
          before[pair], mod, changes = after[pair], new, changes + 1
          assert.same(before, after)
        end
      end
      assert.is_true(changes >= 20, changes)
    end)
  end

  it("names the other pair that would change, where two pairs of layers share categories", function()
    local layers = { a = { category = 1 }, b = { category = 2 }, c = { category = 1 }, d = { category = 2 } }
    assert.same(
      { nil, "Rule set box2d cannot change a and b without changing a and d too." },
      { pair_edit.change(new_world { rules = "box2d", layers = layers }, nil, 1, 2) }
    )
  end)

  it("needs layers", function()
    assert.matches("Only the layers", select(2, pair_edit.change(new_world(), nil, 1, 1)))
  end)
end)
