-- Filter files and mods as people save them, break them and abuse them.
local cli = require "support.cli"
local filters = require "support.filters"

local LUA = [[
-- A comment, with "quotes" and a { brace.
return {
  layers = { "world", "игрок", "敌人" },
  collide = {
    world = { "игрок", "敌人" },
  },
  sense = { ["敌人"] = { "игрок" } },
}
]]
local JSON = [[
{
  "layers": ["world", "игрок", "\u654c\u4eba"],
  "collide": { "world": ["игрок", "敌人"] },
  "sense": { "\u654c\u4eba": ["игрок"] }
}
]]

local function matrix(name, content)
  local folder <close> = cli.folder { [name] = content }
  return folder:run { "matrix", name }
end

local function refused(name, content, ...)
  local result = matrix(name, content)
  assert.same({ 2, "" }, { result.status, result.stdout })
  filters.holds(result.stderr, ...)
  assert.is_nil(result.stderr:find "traceback")
end

describe("a filter file", function()
  it("gives the same result in Lua and JSON, with a BOM and any line ends", function()
    local clean = matrix("f.lua", LUA)
    filters.holds(
      clean.stdout,
      "       world игрок 敌人\nworld  .     P     P\nигрок  P     .     N\n敌人   P     N     .\n"
    )
    for name, text in pairs { ["f.lua"] = LUA, ["F.JSON"] = JSON } do
      for _, saved in ipairs { text, "\239\187\191" .. text:gsub("\n", "\r\n"), (text:gsub("\n", "\r")) } do
        assert.same(clean, matrix(name, saved))
      end
    end
  end)

  it("may be JSON with comments and a $schema, named .json or .jsonc", function()
    local text = '// filters\n{ "$schema": "s.json", /* 0x2 */' .. JSON:sub(2) .. "// end\n"
    assert.same(matrix("f.lua", LUA), matrix("f.jsonc", text))
    assert.same(matrix("f.lua", LUA), matrix("f.json", text))
  end)

  it("in JSON is told to quote a bare hexadecimal number", function()
    refused(
      "f.json",
      '{ "rules": "box2d",\n"categories": { "a": 0x0002 } }',
      "f.json:2: ",
      'quote it: "0x0002"'
    )
    refused("f.json", '{ "rules": "box2d", "layers": { "a": { "mask": [0b10] } } }', 'quote it: "0b10"')
  end)

  it("may compute its data", function()
    local source = 'local t = {} for i = 1, 3 do t["l" .. i] = { category = 1 << i, mask = ~(1 << i) } end '
    filters.holds(matrix("f.lua", source .. 'return { rules = "box2d", layers = t }').stdout, "l2  P  .  P")
  end)

  it("keeps its layers in the order written", function()
    filters.holds(
      matrix("f.lua", 'return { rules = "box2d", layers = { zz = {}, aa = {} } }').stdout,
      "zz aa"
    )
    filters.holds(matrix("f.json", '{ "rules": "box2d", "layers": { "zz": {}, "aa": {} } }').stdout, "zz aa")
  end)

  it("that is broken gets a message with its file and line", function()
    refused("f.lua", 'return {\r\n  layers = { "a" }\r\n  collide = {},\r\n}', "f.lua:3: '}' expected")
    refused(
      "f.lua",
      LUA:gsub('world = { "игрок"', 'world = {\n"wrld"'),
      "f.lua:6: collide.world",
      'mean "world"'
    )
    refused("f.lua", "return {\n  layers = { a } }", "f.lua:2:", "'a'; a name needs quotes")
    refused("f.lua", "return {\n  敌人 = 1 }", "f.lua:2:", '["name"]')
    refused(
      "f.lua",
      'local t = {}\n\nt.layers = { "a" }\nt.sense = { a = { "b" } }\nreturn t',
      "f.lua:4:",
      '"b"'
    )
    refused(
      "f.lua",
      'return { rules = "box2d", layers = { a = {\n\nmaskBits = 1 } } }',
      "f.lua:3:",
      'write "mask"'
    )
    refused("f.lua", 'return { layers = {\n"caf\233" } }', "f.lua:2:", "not UTF-8")
    refused("f.lua", "", "f.lua:1:", "must return a table")
    refused("f.lua", (LUA:gsub(".", "%0\0")), "f.lua", "UTF-16")
    refused("f.json", '{\n "layers": [a] }', "f.json:2:")
    refused("f.json", '{ "layers": ["a"] }\n}', "f.json:2:", "more text")
    refused("f.json", '{ "rules": "box2d", "layers": { "a": {\n"mask": null } } }', "f.json:2:", "got null")
    refused("f.json", '{ "rules": "box2d",\n"categories": { "a": 65536 } }', "f.json:2:", "does not fit")
    refused("f.json", '{ "rules": "box2d3", "categories": { "a": 9223372036854775809 } }', "as a string")
    refused("f.json", ("["):rep(100000), "f.json:1:", "too deeply nested")
    refused("f.json", (" "):rep(3 << 20), "f.json", "over")
  end)

  it("loses no line to a key that is given twice", function()
    refused(
      "f.lua",
      'return { layers = { "a", "b" }, collide = {\n a = { "a" },\n ["a"] = { "b" } } }',
      "f.lua:3:",
      "line 2"
    )
    refused("f.json", '{ "layers": ["a"],\n"layers": ["b"] }', "f.json:2:", "given twice")
  end)

  it("cannot steer the terminal through a name", function()
    local folder <close> = cli.folder { ["f.lua"] = 'return { name = "\\27[1m", layers = { "a\\27[2J" } }' }
    for _, words in ipairs {
      { "matrix" },
      { "lint" },
      { "why", "a\27[2J", "a\27[2J" },
      { "convert", "--to", "box2d" },
    } do
      table.insert(words, 2, "f.lua")
      local output = folder:run(words).stdout
      filters.holds(output, "[2J")
      assert.is_nil(output:find "\27")
    end
  end)

  it("is read again when it changes", function()
    local result = cli.script [[
      for _, more in ipairs { "", 'collide = { a = "a" }' } do
        assert(io.open("f.lua", "w")):write('return { layers = { "a" }, ', more, "}"):close()
        print(require("carom").world({ filters = "f.lua" }):verdict("a", "a").solid)
      end]]
    assert.equal("false\ntrue\n", result.stdout)
  end)
end)

describe("a hostile mod is refused, and nothing of it applies, if it", function()
  local CHANGE = '\nreturn { collide = { world = "world" } }'
  local APPLY = [[local folder = %q
    local world = require("carom").world { filters = folder .. "/f.lua" }
    print(pcall(world.apply_mod, world, folder .. "/m.lua"))
    print(world:verdict("world", "world").notify or "unchanged")]]
  local BIG = 'local s = "x" for _ = 1, 21 do s = s .. s end '
  for _, case in ipairs {
    { "loops", "while true do end" .. CHANGE, "m.lua:1: the file runs too long" },
    {
      "loops over slow instructions",
      BIG .. 'local t = s .. "" .. "y" while s < t do end' .. CHANGE,
      "too long",
    },
    { "is slow to compile", "local a = 1 a = a" .. (" or a"):rep(70000) .. CHANGE, "too long" },
    {
      "loops in a function",
      "local function f() while true do end end f()",
      "m.lua:1: the file runs too long",
    },
    { "recurses", "local function f() return 1 + f() end f()" .. CHANGE, "m.lua:1:" },
    {
      "eats memory in strings",
      '\nlocal s = "x" while true do s = s .. s end' .. CHANGE,
      "m.lua:2: the file needs",
    },
    { "eats memory in tables", "local t while true do t = { t, t, t } end" .. CHANGE, "16 MB" },
    {
      "returns a table a billion times",
      "local t = {} for _ = 1, 30 do t = { t, t } end return t",
      "too much data",
    },
    { "returns a loop", "local t = {} t.collide = t return t", "holds itself" },
    { "returns a function", "return { collide = function() end }", "not functions" },
    { "reaches for os", "os.exit(0)" .. CHANGE, "m.lua:1:", "'os'" },
    { "reaches for io", "local _ = io" .. CHANGE, "'io'" },
    { "reaches for require", 'require "carom"' .. CHANGE, "'require'" },
    { "reaches for a string method", 'local _ = ("x"):rep(2)' .. CHANGE, "no string methods" },
    { "sets a global", "x = 1" .. CHANGE, "no globals" },
    { "is bytecode", string.dump(load(CHANGE)), "bytecode" },
  } do
    it(case[1], function()
      local folder <close> = cli.folder { ["f.lua"] = LUA, ["m.lua"] = case[2] }
      local in_module = cli.stock_script(APPLY:format(folder.path))
      filters.holds(in_module.stdout, "unchanged", table.unpack(case, 3))
      local result = folder:run { "matrix", "f.lua", "--mod", "m.lua" }
      assert.same({ 2, "" }, { result.status, result.stdout })
      filters.holds(result.stderr, table.unpack(case, 3))
    end)
  end
end)

describe("carom run", function()
  local function project()
    return cli.folder {
      ["game/f.lua"] = 'return { name = "game", layers = { "a" } }',
      ["game/main.lua"] = [[
        local carom = require "carom"
        carom.world {}
        for _, setup in ipairs { "f.lua", { layers = { "a" } } } do
          local verdict = carom.world({ filters = setup }):verdict("a", "a")
          io.write(verdict.solid and "collide " or verdict.notify and "sense " or "nothing ")
        end]],
      ["plain.lua"] = 'require("carom").world {}',
      ["collide.lua"] = 'return { collide = { a = "a" } }',
      ["sense.json"] = '{ "target": "game", "sense": { "a": ["a"] } }',
      ["other.lua"] = 'return { layers = { "a" }, sense = { a = "a" } }',
    }
  end

  it("finds a setup beside the script, and applies mods in order to the worlds they are for", function()
    local folder <close> = project()
    local function run(...)
      return folder:run({ "run", "game/main.lua", ... }).stdout
    end
    assert.equal("nothing nothing ", run())
    assert.equal("sense collide ", run("--mod", "collide.lua", "--mod", "sense.json"))
    assert.equal("collide collide ", run("--mod", "sense.json", "--mod", "collide.lua"))
    assert.equal("sense sense ", run("--filters", "other.lua"))
  end)

  it("finds a setup beside a helper that returns the new world at once", function()
    local folder <close> = project()
    folder:write(
      "game/helper.lua",
      'return function() return require("carom").world { filters = "f.lua" } end'
    )
    folder:write("top.lua", 'print(require("game.helper")():verdict("a", "a").reason)')
    filters.holds(folder:run({ "run", "top.lua" }).stdout, "in ", "game/f.lua")
  end)

  it("fails if a mod or --filters reaches no world", function()
    local folder <close> = project()
    for _, words in ipairs {
      { "run", "plain.lua", "--mod", "collide.lua" },
      { "run", "plain.lua", "--filters", "other.lua" },
      { "run", "game/main.lua", "--filters", "other.lua", "--mod", "sense.json" },
    } do
      local result = folder:run(words)
      assert.equal(2, result.status)
      filters.holds(result.stderr, words[#words], "reached no world")
    end
  end)
end)
