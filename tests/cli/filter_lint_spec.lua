local cli = require "support.cli"
local dkjson = require "dkjson"
local filters = require "support.filters"

local SHOOTER = [[return {
  rules = "box2d",
  categories = { "player", "enemy", "bullet" },
  layers = {
    player = { category = "player", mask = "enemy" },
    enemy = { category = "enemy", mask = { "player", "bullet" } },
    bullet = { category = "bullet", mask = "enemy" },
  },
}]]

-- The findings, each as "file:line kind layers", and all their words.
local function lint(setup, mod)
  local folder <close> = cli.folder { ["f.lua"] = setup, ["m.lua"] = mod or "return {}" }
  local result = folder:run { "lint", "f.lua", "--mod", "m.lua", "--format", "json" }
  local found, words = {}, {}
  for i, finding in ipairs(assert(dkjson.decode(result.stdout), result.stderr).findings) do
    found[i] = ("%s:%d %s %s"):format(
      finding.file,
      finding.line,
      finding.kind,
      table.concat(finding.layers, ",")
    )
    words[i] = finding.message .. " | " .. finding.fix
  end
  assert.equal(#found > 0 and 1 or 0, result.status)
  return found, table.concat(words, "\n")
end

describe("carom lint", function()
  it("is silent on a clean file", function()
    local folder <close> = cli.folder { ["f.lua"] = SHOOTER }
    assert.same({ status = 0, stdout = "", stderr = "" }, folder:run { "lint", "f.lua" })
    assert.same({}, (lint 'return { layers = { "a", "b" }, sense = { a = "b" } }'))
    assert.same({}, (lint 'return { rules = "chipmunk", layers = { wall = {}, limb = { group = 1 } } }'))
    assert.same(
      {},
      (lint 'return { rules = "spritekit", layers = { a = { contact_test = 1 }, b = { collision = 0 } } }')
    )
  end)

  it("says, as why does, that friendly fire in the bullet's mask alone is still refused", function()
    local mod = '\nreturn { layers = { bullet = { mask = { "enemy", "player" } } } }'
    local folder <close> = cli.folder { ["f.lua"] = SHOOTER, ["m.lua"] = mod }
    local result = folder:run { "lint", "f.lua", "--mod", "m.lua" }
    assert.equal(1, result.status)
    filters.holds(
      result.stdout,
      "m.lua:2: ",
      "bullet.mask accepts player, but player.mask 0x0002 (enemy) still refuses bullet",
      "fix: add bullet's category to player.mask",
      "\n1 finding\n"
    )
    filters.holds(
      folder:run({ "why", "f.lua", "bullet", "player", "--mod", "m.lua" }).stdout,
      "player.mask 0x0002 (enemy) lacks bullet.category 0x0004 (bullet); bullet.mask accepts player",
      "player.mask is set by f.lua:5",
      "bullet.mask is set by the mod m.lua:2"
    )
  end)

  it("folds one mask's many refusals into one finding", function()
    local found, words = lint [[local l = { all = {} }
      for i = 1, 5 do l["l" .. i] = { category = 2, mask = 2 } end return { rules = "box2d", layers = l }]]
    assert.same({ "f.lua:1 one-way-mask all,l1,l2,l3,l4,l5" }, found)
    filters.holds(words, "likewise with l2, l3, l4, l5")
  end)

  it("finds a layer that meets nothing", function()
    local found, words = lint 'return { layers = { "a",\n"ghost" }, collide = { a = "a" } }'
    assert.same({ "f.lua:2 meets-nothing ghost" }, found)
    filters.holds(words, "| list it under `collide` or `sense`")
  end)

  it("finds a category that nobody has, by name or by number", function()
    assert.same({ "m.lua:1 unused-category " }, (lint(SHOOTER, 'return { categories = { "coin" } }')))
    local found, words = lint(SHOOTER, 'return { layers = { player = { mask = { "enemy", 0x40 } } } }')
    assert.same({ "m.lua:1 unused-category player" }, found)
    filters.holds(words, "player.mask asks for 0x0040")
  end)

  it("finds a group that overrides masks, either way", function()
    local found, words =
      lint(SHOOTER, "return { layers = { enemy = { group = -1 }, bullet = { group = -1 } } }")
    assert.same({ "m.lua:1 group-overrides enemy,bullet", "f.lua:7 meets-nothing bullet" }, found)
    filters.holds(words, "group -1 keeps enemy and bullet apart", "| set enemy.group to 0")
    filters.holds(
      select(2, lint(SHOOTER, "return { layers = { player = { group = 1 } } }")),
      "group 1 makes player"
    )
  end)

  it("finds a pair that pushes but never notifies, where one side asked", function()
    local found, words = lint [[return { rules = "cocos", layers = { wall = { category = 1 },
      ball = { category = 2, contact_test = 1 } } }]]
    assert.same({ "f.lua:2 never-notifies ball,wall" }, found)
    filters.holds(words, "| add ball's category to wall.contact_test")
  end)

  it("finds a Rapier pair that asks for events which its types do not allow", function()
    local setup = [[return { rules = "rapier", layers = { ball = {},
      hero = { category = 1, mask = "all", type = "kinematic", events = true%s },
      door = { category = 2, mask = "all", type = "static" } } }]]
    local found, words = lint(setup:format "")
    assert.same({ "f.lua:2 inactive-types hero,door" }, found)
    filters.holds(words, "| add kinematic_fixed to hero.types")
    assert.same({}, (lint(setup:format ', types = { "default", "kinematic_fixed" }')))
  end)

  it("has the findings of Godot and Defold in filter files too", function()
    local godot = 'return { rules = "godot", layers = { wall = { type = "static" },\nzone = { %s } } }'
    assert.same({}, (lint(godot:format "sensor = true, layer = 2")))
    assert.same(
      { "f.lua:2 misses-static zone" },
      (lint(godot:format "sensor = true, monitorable = false, layer = 2"))
    )
    local defold = [[local l = {} for i = 1, %d do l["l" .. i] = { group = "g" .. i, mask = "g" .. i } end
      return { rules = "defold", layers = l }]]
    assert.same({}, (lint(defold:format(16))))
    filters.holds(select(2, lint(defold:format(17))), "this setup uses 17 group names")
  end)

  it("finds an idle line in any mod, not only the last", function()
    local mod = "return { layers = { bullet = { mask = 2 } } }"
    local folder <close> = cli.folder { ["f.lua"] = SHOOTER, ["m.lua"] = mod, ["last.lua"] = "return {}" }
    filters.holds(
      folder:run({ "lint", "f.lua", "--mod", "m.lua", "--mod", "last.lua" }).stdout,
      "m.lua:1: this"
    )
  end)

  it("finds each line of a mod that changes nothing, once", function()
    assert.same(
      { "m.lua:2 changes-nothing bullet" },
      (lint(SHOOTER, "return { layers = { bullet = {\nmask = 2 } } }"))
    )
    local setup = 'return { layers = { "a", "b" }, collide = { a = "b" } }'
    local mod = 'return { collide = { b = { "b",\n"a" }, a = "b" },\nignore = { a = "a" } }'
    assert.same({ "m.lua:2 changes-nothing b,a", "m.lua:3 changes-nothing a,a" }, (lint(setup, mod)))
  end)
end)
