-- Setups and mods, given as tables. Files are in tests/cli.
local carom = require "carom"
local filters = require "support.filters"

local function pair_table()
  return {
    name = "game",
    layers = { "world", "player", "enemy", "shot", "coin" },
    collide = { world = { "player", "enemy", "shot" }, shot = { "enemy" } },
    sense = { coin = { "player" } },
  }
end

local function masks()
  return {
    rules = "box2d",
    categories = { "player", "monster" },
    layers = {
      player = { category = "player", mask = "monster" },
      monster = { category = "monster", mask = { "player" }, group = -3 },
    },
  }
end

local function bad_setup(setup, ...)
  filters.refused(function()
    carom.world { filters = setup }
  end, "setup_spec.lua:", ...)
end

local function bad_mod(setup, mod, ...)
  local world = carom.world { filters = setup }
  filters.refused(function()
    world:apply_mod(mod)
  end, "setup_spec.lua:", ...)
  return world
end

describe("a setup", function()
  it("gives a list of categories their bits in order, and shapes their layer's filter", function()
    local world = carom.world { filters = masks() }
    assert.same(
      { category = 2, mask = 1, group = -3 },
      world:body({}):shape({ circle = 1, layer = "monster" }):filter()
    )
  end)

  it("refuses a misspelt layer on a shape, with the line and a suggestion", function()
    local world = carom.world { filters = pair_table() }
    local line = debug.getinfo(1, "l").currentline + 1
    local ok, message = pcall(function()
      return (world:body { circle = 1, layer = "enemey" })
    end)
    assert.is_false(ok)
    assert.near(line, tonumber(message:match "setup_spec.lua:(%d+):"), 1)
    filters.holds(message, "enemey", '"enemy"')
  end)

  it("takes the constants that engine tutorials declare", function()
    local world =
      carom.world { filters = { rules = "spritekit", categories = { none = 0, All = -1, ball = 1 } } }
    assert.equal("b", world:verdict({ collision = "none" }, { collision = "All" }).pushes)
  end)

  it("is refused with the cause", function()
    bad_setup({ layers = { "a" }, colide = {} }, 'did you mean "collide"')
    bad_setup(
      { layers = { "enemy" }, collide = { enemy = { "enemey" } } },
      "collide.enemy",
      'did you mean "enemy"'
    )
    bad_setup({ layers = { "a", "b" }, collide = { a = "b" }, sense = { b = "a" } }, "one relation")
    bad_setup({ layers = { "a", "a" } }, "already declared")
    bad_setup({ layers = { "*" } }, "matches anything")
    bad_setup({ layers = { a = { mask = 1 } } }, "need `rules`")
    bad_setup({}, "needs `layers`")
    bad_setup({ rules = "box2D" }, 'did you mean "box2d"')
    bad_setup({ rules = "box2d", collide = {} }, "belongs to a pair table")
    bad_setup({ rules = "box2d", layers = { "a" } }, "a filter for each layer")
    bad_setup({ rules = "box2d", categories = { all = 1 } }, "already stands for 0xffff")
    bad_setup({ rules = "box2d", categories = { "a", "a" } }, "already stands for 0x0001")
    bad_setup({ rules = "box2d", categories = { "0x2" } }, "reads as a number")
    bad_setup({ layers = { "a" }, target = "game" }, "belongs in a mod")
    bad_setup({ layers = { "a" }, version = 2 }, "reads version 1")
    bad_setup(7, "a table or a path")
    filters.refused(function()
      carom.world { rules = "box2d", filters = masks() }
    end, "not both")
  end)

  it("has at most 256 layers, and a bit for each listed category", function()
    local names = {}
    for i = 1, 256 do
      names[i] = "l" .. i
    end
    local world = carom.world { filters = { layers = names, collide = { l256 = "l255" } } }
    assert.equal(
      "both",
      filters.observe(world, filters.pair(world, { layer = "l255" }, { layer = "l256" })).pushes
    )
    bad_setup({ rules = "box2d", categories = names }, 'no bit is left for "l17"')
    names[257] = "one more"
    bad_setup({ layers = names }, "at most 256 layers")
  end)
end)

describe("a mod", function()
  it("changes the pairs it names and no other", function()
    local world = carom.world { filters = pair_table() }
    world:apply_mod { collide = { shot = { "player" } }, ignore = { coin = { "player" } } }
    assert.is_true(world:verdict("player", "shot").solid)
    assert.is_false(world:verdict("player", "coin").notify)
    assert.is_true(world:verdict("shot", "enemy").solid)
  end)

  it("replaces a field in live shapes, but not one that the script set", function()
    local world = carom.world { filters = masks() }
    local plain = world:body({}):shape { circle = 1, layer = "player" }
    local own = world:body({}):shape { circle = 1, layer = "player" }
    own:set_filter { mask = 8 }
    world:apply_mod { layers = { player = { mask = { "monster", "player" }, group = 4 } } }
    assert.same({ category = 1, mask = 3, group = 4 }, plain:filter())
    assert.same({ category = 1, mask = 8, group = 4 }, own:filter())
  end)

  it("adds layers only through add_layers", function()
    local world =
      bad_mod(pair_table(), { collide = { laser = "enemy" } }, 'unknown layer "laser"', "add_layers")
    world:apply_mod { add_layers = { "laser" }, collide = { laser = "enemy" } }
    assert.equal(
      "both",
      filters.observe(world, filters.pair(world, { layer = "laser" }, { layer = "enemy" })).pushes
    )

    world = bad_mod(masks(), { layers = { playr = {} } }, 'did you mean "player"')
    world:apply_mod { categories = { "pet" }, add_layers = { pet = { category = "pet" } } }
    assert.equal(4, world:body({}):shape({ circle = 1, layer = "pet" }):filter().category)
    bad_mod(masks(), { add_layers = { player = {} } }, "already declared")
  end)

  it("leaves nothing behind when it is refused", function()
    local world = bad_mod(
      pair_table(),
      { add_layers = { "x" }, collide = { shot = "player" }, sense = { x = "y" } },
      '"y"'
    )
    assert.is_false(world:verdict("shot", "player").notify)
    world:apply_mod { add_layers = { "x" } }
    world = bad_mod(
      masks(),
      { layers = { monster = { group = 0 }, player = { mask = "x" } } },
      "layers.player.mask"
    )
    assert.equal(-3, world:body({}):shape({ circle = 1, layer = "monster" }):filter().group)
  end)

  it("must fit the world", function()
    bad_mod(pair_table(), { target = "menu" }, 'target is "menu"', 'named "game"')
    bad_mod(nil, {}, "needs a world with a filter setup")
    bad_mod(masks(), { collide = {} }, "give it a `target`")
    bad_mod(masks(), { rules = "cocos" }, "cannot change")
    bad_mod(masks(), { categories = { player = 8 } }, "already stands for")
    bad_mod(pair_table(), { layers = { "x" } }, "add_layers")
    bad_mod(pair_table(), { collide = { shot = "coin" }, ignore = { coin = "shot" } }, "one relation")
    bad_mod(pair_table(), 7, "a table or a path")
  end)

  it("stays in its own world, though worlds share a file", function()
    local first = carom.world { filters = "../../../scripts/filters/cocos.lua" }
    first:apply_mod "../../../scripts/mods/cocos_ball_group.lua"
    local second = carom.world { filters = "../../../scripts/filters/cocos.lua" }
    assert.is_false(first:verdict("ball1", "ball2").solid)
    assert.is_true(second:verdict("ball1", "ball2").solid)
    carom.world({ filters = "../../../scripts/filters/bird.lua" }):apply_mod { ignore = { bird = "crate" } }
    local third = carom.world { filters = "../../../scripts/filters/bird.lua" }
    assert.is_true(third:verdict("bird", "crate").solid and third:verdict("crate", "bird").solid)
  end)
end)
