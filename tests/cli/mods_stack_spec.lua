-- Several mods at once: add and remove, and what is said when one undoes another.
local cli = require "support.cli"
local dkjson = require "dkjson"
local filters = require "support.filters"

local FILES = {
  ["f.lua"] = [[return { rules = "box2d", categories = { "player", "enemy", "shot" }, layers = {
    player = { category = "player", mask = "enemy" },
    enemy = { category = "enemy", mask = { "player", "shot" } },
    shot = { category = "shot", mask = "enemy" } } }]],
  ["fire.lua"] = [[return { layers = {
    player = { mask = { add = "shot" } },
    shot = { mask = { add = "player" } } } }]],
  ["pets.json"] = [[{ "categories": ["pet"], "add_layers": { "pet": { "category": "pet", "mask": "player" } },
    "layers": { "player": { "mask": { "add": ["pet"] } } } }]],
  ["old_pets.lua"] = [[return { categories = { "pet" },
    add_layers = { pet = { category = "pet", mask = "player" } },
    layers = { player = { mask = { "enemy", "pet" } } } }]],
  ["peace.lua"] = [[return { layers = {
    player = { mask = { remove = "shot" } }, shot = { mask = { remove = "player" } } } }]],
  ["table.lua"] = 'return { layers = { "shot", "player" }, collide = { player = "player", shot = "shot" } }',
  ["on.lua"] = 'return { collide = {\nshot = { "player" } } }',
  ["off.lua"] = 'return { ignore = {\n\nplayer = { "shot" } } }',
  ["scene.lua"] = 'require("carom").world({ filters = "table.lua" }):step()',
  ["a_spec.lua"] = [[for i = 1, 2 do
    it("t" .. i, function() require("carom").world({ filters = "table.lua" }):step() end) end]],
  ["b_spec.lua"] = 'it("u", function() require("carom").world({ filters = "table.lua" }):step() end)',
}

local function run(folder, command, setup, ...)
  local words = { command, setup, "--format", "json" }
  for _, mod in ipairs { ... } do
    table.move({ "--mod", mod }, 1, 2, #words + 1, words)
  end
  local result = folder:run(words)
  return assert(dkjson.decode(result.stdout), result.stderr)
end

local function conflicts(folder, ...)
  local found = {}
  for _, finding in ipairs(run(folder, "lint", ...).findings) do
    if finding.kind == "mod-conflict" then
      found[#found + 1] = ("%s:%d %s | %s"):format(finding.file, finding.line, finding.message, finding.fix)
    end
  end
  return found
end

describe("mods that add and remove", function()
  it("hold together in either order", function()
    local folder <close> = cli.folder(FILES)
    for _, mods in ipairs {
      { "fire.lua", "pets.json" },
      { "pets.json", "fire.lua" },
      { "old_pets.lua", "fire.lua" },
    } do
      local solid = {}
      for _, cell in ipairs(run(folder, "matrix", "f.lua", table.unpack(mods)).pairs) do
        if cell.a == "player" and cell.solid then solid[#solid + 1] = cell.b end
      end
      assert.same({ "enemy", "shot", "pet" }, solid)
      assert.same({}, run(folder, "lint", "f.lua", table.unpack(mods)).findings)
    end
  end)

  it("are refused with the cause", function()
    for mask, cause in pairs {
      ['{ add = "shot", remove = { "shot" } }'] = "both adds and removes shot",
      ['{ add = "shto" }'] = 'layers.player.mask.add: unknown category "shto"',
      ['{ add = "shot", remve = 1 }'] = 'did you mean "remove"',
      ['{ { add = "shot" } }'] = "change a whole field",
    } do
      local folder <close> = cli.folder {
        ["f.lua"] = FILES["f.lua"],
        ["m.lua"] = "return { layers = { player = { mask = " .. mask .. " } } }",
      }
      filters.holds(folder:run({ "matrix", "f.lua", "--mod", "m.lua" }).stderr, "m.lua:1: ", cause)
    end
    local folder <close> =
      cli.folder { ["f.lua"] = 'return { rules = "box2d", layers = { a = { mask = { add = 1 } } } }' }
    filters.holds(folder:run({ "matrix", "f.lua" }).stderr, "only in a mod")
  end)
end)

describe("a mod that undoes an earlier one", function()
  it("is found where it replaces a mask, or removes what was added", function()
    local folder <close> = cli.folder(FILES)
    assert.same({
      "old_pets.lua:3 fire.lua:2 adds shot to player.mask, but old_pets.lua:3 replaces the value and so "
        .. "takes shot out of player.mask; old_pets.lua wins, as it comes later | "
        .. "write { add = ... } or { remove = ... } here, so that both mods hold",
    }, conflicts(folder, "f.lua", "fire.lua", "old_pets.lua"))
    assert.equal(2, #conflicts(folder, "f.lua", "fire.lua", "pets.json", "peace.lua"))
    assert.same({}, conflicts(folder, "f.lua", "fire.lua", "fire.lua"))
  end)

  it("is found where it gives a pair another relation, or a field another value", function()
    local folder <close> = cli.folder(FILES)
    local found = conflicts(folder, "table.lua", "on.lua", "off.lua")
    assert.equal(1, #found)
    filters.holds(
      found[1],
      "on.lua:2 puts player and shot under `collide`, but off.lua:3 puts them under `ignore`",
      "; off.lua wins"
    )
    folder:write("one.lua", "return { layers = { shot = { group = -1 } } }")
    folder:write("two.lua", "return { layers = { shot = { group = -2 } } }")
    filters.holds(
      conflicts(folder, "f.lua", "one.lua", "two.lua")[1],
      "one.lua:1 sets shot.group to -1, but two.lua:1"
    )
  end)

  it("is named once on stderr by run, test and diff", function()
    local folder <close> = cli.folder(FILES)
    for _, command in ipairs { { "run", "scene.lua" }, { "test", "." }, { "diff", "." } } do
      local result = folder:run { command[1], command[2], "--mod", "on.lua", "--mod", "off.lua" }
      assert.equal(0, result.status, result.stderr)
      assert.equal(
        1,
        select(2, result.stderr:gsub("on.lua:2 [^\n]* off.lua:3 [^\n]*%[mod%-conflict%]", "")),
        result.stderr
      )
    end
  end)
end)
