-- `carom run`, and what all commands share.
local cli = require "support.cli"
local dkjson = require "dkjson"

local DROP = [[
local world = require("carom").world { gravity = { 0, -900 } }
world:body { name = "ground", type = "static", position = { 0, -10 }, box = { 200, 20 } }
world:body { name = "ball", position = { 0, 30 }, circle = 5 }
world:run(1)
]]

local function records(lines)
  local list = {}
  for line in lines:gmatch "(.-)\n" do
    list[#list + 1] = assert(dkjson.decode(line))
  end
  return list
end

local function assert_refused(result, status, message)
  assert.same({ status = status, stdout = "", stderr = "carom: " .. message .. "\n" }, result)
end

describe("carom", function()
  it("prints its version", function()
    assert.matches("^carom %d+%.%d+%.%d+\n$", cli.run({ "--version" }).stdout)
  end)

  it("has an example in the help of every command", function()
    local count = 0
    for name in cli.run({ "--help" }).stdout:match("Commands:(.-)\n\n"):gmatch "\n   (%l+)" do
      local result = cli.run { name, "--help" }
      assert.equal(0, result.status)
      assert.matches("\nExamples?:\n   carom " .. name, result.stdout)
      count = count + 1
    end
    assert.equal(12, count)
  end)

  it("refuses wrong usage with status 2", function()
    for message, words in pairs {
      ["a command is required"] = {},
      ["Did you mean 'run'"] = { "rnu" },
      ["missing argument 'script'"] = { "run" },
      ["Did you mean '--quiet'"] = { "run", "a.lua", "--quite" },
      ["must be one of 'text', 'jsonl'"] = { "run", "a.lua", "--format", "xml" },
      ["--seed must be a whole number"] = { "run", "a.lua", "--seed", "1.5" },
      ["--timeout must be a number from"] = { "run", "a.lua", "--timeout", "0" },
      ["can not be used together"] = { "run", "a.lua", "--replay", "a.html", "--no-keep-log" },
    } do
      local result = cli.run(words)
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.matches(message, result.stderr, 1, true)
    end
  end)
end)

describe("carom run", function()
  it("prints the log in step with the script's own output, and --quiet leaves only that", function()
    local source = "io.write 'before\\n'\n" .. DROP .. "print 'after'"
    assert.matches("^before\n[^\n]*begin +ground +ball[^\n]*\nafter\n$", cli.script(source).stdout)
    assert.same({ status = 0, stdout = "before\nafter\n", stderr = "" }, cli.script(source, "--quiet"))
  end)

  it("writes the same JSON Lines to --log as to stdout, numbering the worlds", function()
    local folder <close> = cli.folder { ["main.lua"] = DROP .. DROP }
    local result = folder:run { "run", "main.lua", "--log", "log.jsonl", "--format", "jsonl" }
    assert.equal(result.stdout, folder:read "log.jsonl")
    local seen = {}
    for i, record in ipairs(records(result.stdout)) do
      seen[i] = { record.world, record.carom or record.event }
    end
    assert.same({ { 1, 1 }, { 1, "begin" }, { 2, 1 }, { 2, "begin" } }, seen)
  end)

  it("streams the log without keeping it, if asked", function()
    local result = cli.script(DROP .. "world:events {}", "--no-keep-log")
    assert.equal(cli.script(DROP).stdout, result.stdout)
    assert.matches("^carom: main.lua:5: .*log", result.stderr)
  end)

  it("takes options anywhere, until --", function()
    local folder <close> = cli.folder { ["main.lua"] = DROP .. "print(arg[0], #arg, ...)" }
    local result = folder:run { "--quiet", "run", "main.lua", "a", "--seed=3", "test", "--", "--log", "" }
    assert.equal("main.lua\t4\ta\ttest\t--log\t\n", result.stdout)
  end)

  it("lets a script require from its own folder, then from the current one", function()
    local folder <close> = cli.folder {
      ["a;?/main.lua"] = [[print((require "both"), (require "here"), (require "deep.part"))]],
      ["a;?/both.lua"] = "return 'beside'",
      ["a;?/deep/part/init.lua"] = "return ...",
      ["both.lua"] = "return 'current'",
      ["here.lua"] = "return 'current'",
    }
    assert.equal("beside\tcurrent\tdeep.part\n", folder:run({ "run", "a;?/main.lua" }).stdout)
  end)

  it("reads a script with a byte order mark, a #! line and CRLF", function()
    local result = cli.script "\xef\xbb\xbf#!/usr/bin/env carom\r\nprint(#[[a\r\nb]])\r\nerror 'here'\r\n"
    assert.same({ status = 1, stdout = "3\n", stderr = "carom: main.lua:4: here\n" }, result)
  end)

  it("names a script that it cannot read", function()
    assert_refused(cli.run { "run", "none.lua" }, 2, "cannot read none.lua: No such file or directory")
    assert_refused(cli.run { "run", "src" }, 2, "cannot read src: Is a directory")
    assert_refused(cli.script "\xff\xfep\0", 2, "cannot read main.lua: it is UTF-16; save it as UTF-8")
  end)

  it("gives a script's error with its line and callers, as plain text", function()
    assert_refused(cli.script "\nx = = 1", 1, "main.lua:2: unexpected symbol near '='")
    assert_refused(cli.script "\nerror {}", 1, "main.lua:2: error object is a table value")
    assert_refused(cli.script "error '\\27[2J\\255'", 1, "main.lua:1: \\x1b[2J\\xff")
    local nested = "local function f() error 'deep' end\nf()"
    assert_refused(cli.script(nested), 1, "main.lua:1: deep\n  called from main.lua:2")
    assert_refused(
      cli.script(string.dump(load "")),
      1,
      "main.lua: this is compiled Lua; carom runs source text"
    )
    assert.matches("^carom: main.lua:1: stack overflow", cli.script("local function f() f() end f()").stderr)
  end)

  it("gives the error of a handler or a task in the same form", function()
    for _, start in ipairs { 'world:on("step", fail)', "world:after(0.1, fail)", "world:task(later)" } do
      local result = cli.script(([[
        local world = require("carom").world {}
        local function fail() error "inside" end
        local function later() world:wait(0.1) return fail() end
        %s
        world:run(1)
      ]]):format(start))
      assert_refused(result, 1, "main.lua:2: inside\n  called from main.lua:5")
    end
  end)

  it("gives bad input to the API one line, and keeps the events before it", function()
    for _, mistake in ipairs {
      "world:body { circel = 1 }",
      "world:body { position = { 0 / 0, 0 } }",
      "world:body { box = { -1, 1 } }",
      "local ball = world:find 'ball' ball:destroy() ball:set_position(0, 0)",
    } do
      local folder <close> = cli.folder { ["main.lua"] = DROP .. mistake }
      local result = folder:run { "run", "main.lua", "--log", "log.jsonl" }
      assert.equal(1, result.status)
      assert.matches("^carom: main.lua:5: [^\n]+\n$", result.stderr)
      assert.equal("begin", records(folder:read "log.jsonl")[2].event)
    end
  end)

  it("refuses an output that it cannot or must not write, before it runs", function()
    local folder <close> =
      cli.folder { ["main.lua"] = "print 'ran'", ["bad.lua"] = "=", ["old.jsonl"] = "old" }
    local function run(...)
      return folder:run { "run", "main.lua", ... }
    end
    assert_refused(run("--log", "no/log"), 2, "cannot write no/log: No such file or directory")
    assert_refused(run("--replay", "no/a.html"), 2, "cannot write no/a.html: its folder does not exist")
    assert_refused(run("--log", "./main.lua"), 2, "--log ./main.lua would overwrite main.lua")
    assert_refused(run("--log", "out", "--replay", "out"), 2, "--replay out would overwrite out")
    assert.equal(1, folder:run({ "run", "bad.lua", "--log", "old.jsonl" }).status)
    assert.same({ "print 'ran'", "old" }, { folder:read "main.lua", folder:read "old.jsonl" })
  end)

  it("ends by naming handlers and tasks that came to nothing, in any world", function()
    local result = cli.script [[
      local function start(name)
        local world = require("carom").world {}
        world:on("begin", name, "*", print)
        return world
      end
      start "collected"
      start("closed"):close()
      collectgarbage()
      local world = start "open"
      world:task(function() world:wait(9) end)
      world:step()
    ]]
    assert.equal(0, result.status)
    for _, note in ipairs { '"collected", which never', '"closed"', '"open"', "waiting: main.lua:10" } do
      assert.matches(note, result.stderr, 1, true)
    end
  end)

  it("fails when a mod reaches no world", function()
    local folder <close> = cli.folder { ["main.lua"] = DROP, ["mod.lua"] = "return {}" }
    local result = folder:run { "run", "main.lua", "--quiet", "--mod", "mod.lua" }
    assert_refused(result, 2, "mod.lua: the mod reached no world: none has a filter setup")
  end)

  it("writes the replay after an error, and after os.exit", function()
    for ending, status in pairs { ["error 'oops'"] = 1, ["os.exit(7)"] = 7, ["os.exit()"] = 0 } do
      local folder <close> = cli.folder { ["main.lua"] = DROP .. ending }
      assert.equal(status, folder:run({ "run", "main.lua", "--replay", "a.html" }).status)
      assert.matches("</html>", folder:read "a.html")
    end
  end)
end)

it("the module prints nothing and sets no global in a stock Lua", function()
  local source = "setmetatable(_G, { __newindex = function(_, name) error(name) end })\n" .. DROP
  assert.same(
    { status = 0, stdout = "1\n", stderr = "" },
    cli.stock_script(source .. "print(#world:events {})")
  )
end)
