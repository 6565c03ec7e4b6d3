local cli = require "support.cli"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

local MIXED = [[
describe("a ball", function()
  it("rolls #slow", function() end)
  it("bounces", function() end)
  pending "spins"
  describe("on ice #ice", function()
    it("slides", function() end)
  end)
end)
]]

describe("carom test", function()
  it("runs spec/, or else the current folder, and ends on the totals", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = MIXED, [".hidden/b_spec.lua"] = "error 'no'" }
    local result = folder:run { "test" }
    local expected = "ok   a_spec.lua (4 tests)\n  pending a_spec.lua:4: a ball spins\n\n1 pending\n"
    assert.same({ status = 0, stdout = expected .. "3 passed, 0 failed\n", stderr = "" }, result)
    folder:write("spec/deep/c_spec.lua", "it('one', function() end)")
    assert.equal("1 passed, 0 failed", last_line(folder:run { "test" }))
  end)

  it("runs a file once, however it is reached", function()
    local folder <close> = cli.folder { ["spec/a_spec.lua"] = MIXED }
    folder:shell "ln -s . spec/loop"
    assert.equal("3 passed, 0 failed", last_line(folder:run { "test", "spec/", "./spec/a_spec.lua" }))
  end)

  it("takes busted's selection flags", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = MIXED }
    local function listed(...)
      return (folder:run({ "test", "--list", ... }).stdout:gsub("a_spec.lua:%d: a ball (%a+)[^\n]*\n", "%1 "))
    end
    assert.equal("a_spec.lua:3: a ball bounces\n", folder:run({ "test", "--list", "--filter", "bou" }).stdout)
    assert.equal("rolls bounces spins on ", listed())
    assert.equal("rolls spins ", listed("--filter-out", "bou", "--filter-out", "ice"))
    assert.equal("rolls on ", listed("--tags", "slow,ice"))
    assert.equal("bounces spins ", listed("--exclude-tags", "slow,ice"))
    assert.equal("1 passed, 0 failed", last_line(folder:run { "test", "--tags", "ice" }))
  end)

  it("exits 2 when there is nothing to run, or the options are wrong", function()
    local folder <close> = cli.folder { ["empty/x.lua"] = "", ["none_spec.lua"] = "", ["a_spec.lua"] = MIXED }
    for _, case in ipairs {
      { "no test found", "empty" },
      { "no test found", "none_spec.lua" },
      { "no test found", "--filter", "nothing" },
      { "cannot read missing: No such file", "missing" },
      { "not a Lua pattern", "--filter", "ball [a" },
      { "--shard must be I/N", "--shard", "3/2" },
      { "-j must be", "-j", "0" },
    } do
      local result = folder:run { "test", table.unpack(case, 2) }
      assert.same({ 2, "" }, { result.status, result.stdout })
      holds(result.stderr, case[1])
    end
  end)

  it("counts a broken file, block or hook as a failure", function()
    local folder <close> = cli.folder {
      ["a_spec.lua"] = "it('x', function() end",
      ["b_spec.lua"] = "describe('b', function() setup(function() error 'no set-up' end) it('x', print) end)",
      ["c_spec.lua"] = "describe('c', function() after_each(function() error {} end) it('x', type) end)",
      ["d_spec.lua"] = "lazy_setup(function() error 'lazy' end) it('x', os.time) it('y', os.time)",
    }
    local result = folder:run { "test" }
    assert.same({ 1, "0 passed, 5 failed" }, { result.status, last_line(result) })
    holds(result.stdout, "a_spec.lua:1: ')' expected")
    holds(result.stdout, "b_spec.lua:1: no set-up")
    holds(result.stdout, "FAIL d_spec.lua:1: y\n  not run, because a lazy_setup failed")
  end)

  it("prints the same whatever -j is, what the tests print included", function()
    local contents = {}
    for i = 1, 6 do
      contents[i .. "_spec.lua"] = ([[
        it("waits", function() require("busted").sleep(%f) print(math.random(1e9), {}) end)
        it("fails", function() io.stderr:write "\27[2J" assert.equal(%d, 0) end)
      ]]):format((6 - i) / 200, i)
    end
    local folder <close> = cli.folder(contents)
    local one = folder:run { "test", "-j", "1" }
    assert.equal("6 passed, 6 failed", last_line(one))
    holds(one.stdout, "printed:\n    \\x1b[2J")
    assert.same(one, folder:run { "test", "-j", "6" })
  end)

  it("starts each test, with its hooks, from the random numbers that a script gets", function()
    local folder <close> = cli.folder {
      ["main.lua"] = "print(math.random(1e9))",
      ["a_spec.lua"] = [[
        lazy_setup(function() math.random() end)
        before_each(function() print(math.random(1e9)) end)
        it("a", function() math.randomseed(5) end)
        it("b", function() end)
      ]],
    }
    local seen = {}
    for _, seed in ipairs { "0", "7" } do
      local number = folder:run({ "run", "main.lua", "--seed", seed }).stdout
      assert.equal(2, select(2, folder:run({ "test", "--seed", seed }).stdout:gsub(number, "")))
      assert.is_nil(seen[number])
      seen[number] = true
    end
  end)

  it("explains a failure, with the events around it", function()
    local folder <close> = cli.folder(suites.with {
      ["a_spec.lua"] = [[it("expects", function()
          local world <close> = drop()
          world:run(1)
          drop():step()
          carom.expect(world):no_contact("ball", "ground")
        end)
        it("asserts", function() drop("other"):run(1) collectgarbage() assert.equal(1, 2) end)]],
    })
    local stdout = folder:run({ "test" }).stdout
    holds(stdout, "FAIL a_spec.lua:1: expects\n  a_spec.lua:5: expected no contact")
    assert.matches(
      "events around step (%d+):\n  > %1 +begin +ground ball notify=yes pushes=b impulse=%d",
      stdout
    )
    assert.matches("events around step 60:\n +%d+ +begin +ground other", stdout)
  end)

  it("shows only the spec's own lines of a handler's traceback", function()
    local folder <close> = cli.folder(suites.with {
      ["a_spec.lua"] = [[it("breaks", function()
          local world = drop()
          world:on("step", function() error "broken" end)
          world:step()
        end)]],
    })
    holds(folder:run({ "test" }).stdout, "  a_spec.lua:3: broken\n    called from a_spec.lua:4\n  rerun:")
  end)

  it("gives a command that reruns a failed test alone, whatever its name", function()
    local folder <close> = cli.folder {
      ["my game/a_spec.lua"] = [[
        local name = "it's 100% [a-z]+ $HOME `x` \"é\" \n\xff\u{202e}"
        describe("a", function()
          it(name, function() assert(math.random(1e9) == 0) end)
          it(name .. "!", function() end)
        end)
      ]],
    }
    local first = folder:run { "test", "--seed", "3" }
    local again = folder:shell(first.stdout:match "rerun: ([^\n]*)")
    assert.same({ "1 passed, 1 failed", "0 passed, 1 failed" }, { last_line(first), last_line(again) })
    holds(again.stdout, "--seed 3")
  end)

  it("names a handler selector that never existed, whether its test passes or fails", function()
    local folder <close> = cli.folder(suites.with {
      ["a_spec.lua"] = [[
        it("passes", function() drop():on("begin", "bal", "ground", print) end)
        it("fails", function() drop():on("begin", "ball", "grond", print) error "no" end)
        it("lacks one", function() drop():on("begin", "shot", "ground", print) end)
        it("has it", function() drop("shot"):on("begin", "shot", "ground", print) end)]],
    })
    local stderr = folder:run({ "test" }).stderr
    holds(stderr, 'a_spec.lua:1: passes: a handler waits for "bal", which never existed')
    holds(stderr, 'a_spec.lua:2: fails: a handler waits for "grond", which never existed')
    assert.not_matches("shot", stderr)
  end)

  it("names a task left waiting, even in a world that is gone", function()
    local folder <close> = cli.folder(suites.with {
      ["a_spec.lua"] = [[it("waits", function()
          local world = drop()
          world:task(function() world:wait(5) end)
          world:run(1)
          local weak = setmetatable({ world }, { __mode = "v" })
          world = nil
          collectgarbage()
          assert.is_nil(weak[1])
        end)]],
    })
    local result = folder:run { "test" }
    assert.equal(0, result.status)
    assert.matches("a_spec.lua:1: waits: a task was left waiting.*a_spec.lua:3:", result.stderr)
  end)

  it("deals each test to exactly one shard, evenly", function()
    local loop = "describe('d', function() for i = 1, %d do it('t' .. i, function() print 'ran' end) end end)"
    local folder <close> = cli.folder { ["a_spec.lua"] = loop:format(18), ["b_spec.lua"] = loop:format(3) }
    local seen, total = {}, 0
    for shard = 1, 3 do
      local result = folder:run { "test", "--shard", shard .. "/3" }
      assert.equal("7 passed, 0 failed", last_line(result))
      for name in result.stdout:gmatch "([^\n]*) printed" do
        total, seen[name] = total + (seen[name] and 0 or 1), true
      end
    end
    assert.equal(21, total)
    local empty = folder:run { "test", "b_spec.lua", "--shard", "2/9" }
    assert.same({ 0, "0 passed, 0 failed" }, { empty.status, last_line(empty) })
  end)

  it("finds modules beside the spec and where .busted says", function()
    local folder <close> = cli.folder {
      [".busted"] = "return { _all = { lpath = 'lib/?.lua', helper = 'helper.lua' } }",
      ["helper.lua"] = "HELPED = 3",
      ["lib/far.lua"] = "return 1",
      ["spec/near.lua"] = "return 2",
      ["spec/a_spec.lua"] = "it('x', function() assert(require 'far' + require 'near' == HELPED) end)",
    }
    assert.equal("1 passed, 0 failed", last_line(folder:run { "test" }))
  end)

  it("takes a named plain script for one test", function()
    local folder <close> = cli.folder {
      ["good.lua"] = "assert(arg[0] == 'good.lua') os.exit(0)",
      ["bad.lua"] = "os.exit(4)",
      ["odd_name.lua"] = MIXED,
    }
    local result = folder:run { "test", "good.lua", "bad.lua", "odd_name.lua" }
    assert.equal("4 passed, 1 failed", last_line(result))
    holds(result.stdout, "bad.lua:1: os.exit(4) was called")
  end)

  it("applies --mod and --filters, and refuses a mod that reaches no world", function()
    local spec = "it('lands', function() local w = drop() w:run(1) assert(w:touching('ball', 'ground')) end)"
    local folder <close> = cli.folder(suites.with({ ["a_spec.lua"] = spec }, {
      ["mod.lua"] = "return { collide = { ball = { 'ghost' } } }",
      ["other.lua"] = "return { layers = { 'ground', 'ball', 'ghost' } }",
      ["astray.lua"] = "return { target = 'chess' }",
    }))
    assert.equal(0, folder:run({ "test" }).status)
    assert.equal(1, folder:run({ "test", "--mod", "mod.lua" }).status)
    assert.equal(1, folder:run({ "test", "--filters", "other.lua" }).status)
    local astray = folder:run { "test", "--mod", "astray.lua" }
    assert.equal(2, astray.status)
    holds(astray.stderr, "astray.lua: the mod reached no world")
  end)

  it("shows progress on a terminal", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = MIXED }
    holds(folder:shell([[TERM=xterm script -qec '"$CAROM" test' /dev/null]]).stdout, "\r\27[K[0/1 files")
  end)

  it("passes the example suite, whose mod it finds", function()
    assert.equal(0, cli.run({ "test", "scripts/examples/suite" }).status)
    local result = cli.run { "diff", "scripts/examples/suite", "--mod", "scripts/mods/pinball_fence.lua" }
    assert.same({ 1, "5 tests, 1 changed; 1 pair changed, 0 untested" }, { result.status, last_line(result) })
  end)
end)
