-- matrix, why and convert.
local cli = require "support.cli"
local dkjson = require "dkjson"
local filters = require "support.filters"

local function matrix_of(folder, ...)
  local result = folder:run { "matrix", "--format", "json", ... }
  assert.equal(0, result.status, result.stderr)
  return dkjson.decode(result.stdout)
end

local function pair_table(count, collide)
  local names = {}
  for i = 1, count do
    names[i] = "layer_name_" .. i
  end
  return dkjson.encode { layers = names, collide = collide and collide(names) }
end

local SPRITES = [[return { rules = "spritekit", layers = {
  hero = { category = 1, collision = 2, contact_test = 4 },
  wall = { category = 2, collision = 0 },
  coin = { category = 4, collision = 4 },
} }]]

describe("carom matrix", function()
  it("marks push, one-sided push, notify and what a mod changed", function()
    local folder <close> =
      cli.folder { ["f.lua"] = SPRITES, ["m.lua"] = "return { layers = { hero = { collision = 3 } } }" }
    local result = folder:run { "matrix", "f.lua", "--mod", "m.lua" }
    filters.holds(
      result.stdout,
      "      hero wall coin\nhero  p*   r    N\nwall  c    .    .\ncoin  N    .    p\n"
    )
    filters.holds(result.stdout, "r  push the row's layer only", "hero and hero: push, silent (was: nothing)")
    local cells = {}
    for i, cell in ipairs(matrix_of(folder, "f.lua", "--mod", "m.lua").pairs) do
      cells[i] = ("%s %s %s %s %s %s"):format(
        cell.a,
        cell.b,
        cell.notify,
        cell.pushes,
        cell.solid,
        cell.changed
      )
    end
    assert.same({
      "hero hero false both true true",
      "hero wall false a true false",
      "hero coin true none false false",
      "wall wall false none false false",
      "wall coin false none false false",
      "coin coin false both true false",
    }, cells)
  end)

  it("fits 20 layers in 80 columns", function()
    local folder <close> = cli.folder { ["f.json"] = pair_table(20) }
    local output = folder:run({ "matrix", "f.json" }).stdout
    filters.holds(output, "20 layer_name_20  .  .", " 19 20\n")
    for line in output:gmatch "[^\n]+" do
      assert.is_true(#line <= 80, line)
    end
  end)

  it("refuses a mod for another setup, and a missing file", function()
    local folder <close> = cli.folder { ["f.lua"] = SPRITES, ["m.lua"] = 'return {\n target = "menu" }' }
    local result = folder:run { "matrix", "f.lua", "--mod", "m.lua" }
    assert.equal(2, result.status)
    filters.holds(result.stderr, 'm.lua:2: its target is "menu"')
    assert.equal(2, folder:run({ "matrix", "absent.lua" }).status)
  end)
end)

describe("carom why", function()
  local function project()
    return cli.folder {
      ["f.lua"] = 'return {\n layers = { "shot", "enemy", "player" },\n collide = { shot = {\n "enemy" } } }',
      ["m.lua"] = '\nreturn { sense = { enemy = { "shot" } } }',
    }
  end

  it("gives the verdict, the rule and the line that set it", function()
    local folder <close> = project()
    local expected = "enemy and shot under rule set pairs: both are pushed, and the game is told\n"
      .. "  layers enemy and shot are under `collide`, set by f.lua:4\n"
    assert.same(
      { status = 0, stdout = expected, stderr = "" },
      folder:run { "why", "f.lua", "enemy", "shot" }
    )
    filters.holds(folder:run({ "why", "f.lua", "player", "shot" }).stdout, "they never meet", "under neither")
    local modded = folder:run({ "why", "f.lua", "shot", "enemy", "--mod", "m.lua" }).stdout
    filters.holds(modded, "`sense`, set by the mod m.lua:2", "without mods, both are pushed")
  end)

  it("writes JSON", function()
    local folder <close> = project()
    local result = folder:run { "why", "f.lua", "shot", "enemy", "--format", "json" }
    local expected = { a = "shot", b = "enemy", rules = "pairs", rule = "pair_table", pushes = "both" }
    expected.notify, expected.told, expected.solid = true, "both", true
    expected.reason = "rule set pairs: layers shot and enemy are under `collide`, set by f.lua:4"
    assert.same(expected, (dkjson.decode(result.stdout)))
  end)

  it("suggests a layer", function()
    local folder <close> = project()
    local result = folder:run { "why", "f.lua", "enemey", "shot" }
    assert.equal(2, result.status)
    filters.holds(result.stderr, 'did you mean "enemy"')
  end)
end)

describe("carom convert", function()
  it("prints a file with the same matrix, mods included, whatever the layers are called", function()
    local folder <close> = cli.folder {
      ["f.json"] = [[{ "name": "odd", "layers": ["all", "_all", "end", "0x1", "a \"b\"\n", "敌人"],
        "collide": { "all": ["end", "all"], "0x1": ["敌人", "a \"b\"\n"] } }]],
      ["m.lua"] = 'return { collide = { _all = "end" } }',
    }
    local expected = matrix_of(folder, "f.json", "--mod", "m.lua")
    for _, cell in ipairs(expected.pairs) do
      cell.changed = false
    end
    for _, rules in ipairs(filters.RULES) do
      folder:write("out.lua", folder:run({ "convert", "f.json", "--mod", "m.lua", "--to", rules }).stdout)
      expected.rules = rules
      assert.same(expected, matrix_of(folder, "out.lua"))
    end
  end)

  it("makes sensors of the platformer's pickups and spikes", function()
    local result = cli.run { "convert", "scripts/filters/platformer.lua", "--to", "box2d" }
    filters.holds(
      result.stdout,
      'player = { category = "player", mask = { "rock", "platform", "pickup", "spikes" } },',
      'spikes = { category = "spikes", mask = { "player" }, sensor = true },'
    )
  end)

  it("names the pairs that the target cannot express", function()
    local folder <close> = cli.folder { ["f.lua"] = SPRITES }
    local result = folder:run { "convert", "f.lua", "--to", "cocos" }
    assert.same({ 1, "" }, { result.status, result.stdout })
    filters.holds(result.stderr, "cocos cannot express 1 of", "hero and wall: push the first only")
    filters.holds(folder:run({ "convert", "f.lua", "--to", "box2d" }).stderr, "hero and coin: notify only")
    assert.equal(2, folder:run({ "convert", "f.lua", "--to", "unreal" }).status)
  end)

  it("says where the target's bits run out", function()
    local folder <close> = cli.folder {
      ["16.json"] = pair_table(16),
      ["17.json"] = pair_table(17),
      ["star.json"] = pair_table(34, function(names)
        return { [names[1]] = { table.unpack(names, 2) } }
      end),
    }
    assert.equal(0, folder:run({ "convert", "16.json", "--to", "box2d" }).status)
    local result = folder:run { "convert", "17.json", "--to", "box2d" }
    assert.same({ 1, "" }, { result.status, result.stdout })
    filters.holds(result.stderr, "16 category bits, too few for 17 layers", "layer_name_17")
    filters.holds(
      folder:run({ "convert", "star.json", "--to", "chipmunk6" }).stderr,
      "32 layer bits",
      "layer_name_1 and"
    )
  end)
end)
