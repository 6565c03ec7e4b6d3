local cli = require "support.cli"
local dkjson = require "dkjson"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

local SPEC = [[it("falls through", function()
  local world = drop()
  world:run(1)
  carom.expect(world):contact("ball", "ground")
  carom.expect(world):golden()
end)
it("starts below", function()
  local world <close> = drop(nil, 10 + math.random(10))
  world:run(1)
end)]]

local function suite(specs)
  return cli.folder(suites.with(specs or { ["a_spec.lua"] = SPEC }, {
    ["solid.lua"] = "return { collide = { ball = { 'ghost' } } }",
    ["sensed.lua"] = "return { sense = { ball = { 'ghost' } } }",
    ["unmet.lua"] = "return { sense = { ball = { 'coin' } } }",
    ["idle.lua"] = "return { collide = { ball = { 'ground' } } }",
  }))
end

local function diff(folder, ...)
  local result = folder:run { "diff", "--format", "json", ... }
  return assert(dkjson.decode(result.stdout), result.stderr), result.status
end

describe("carom diff", function()
  it("counts a pair that bounces apart within one step as tested", function()
    local folder <close> = cli.folder(suites.with({
      ["a_spec.lua"] = [[it("bounces", function()
        local world = drop()
        for _, body in ipairs(world:bodies()) do body:shapes()[1]:set_elasticity(1) end
        world:find("ball"):set_velocity(0, -1500)
        world:step(3)
      end)]],
    }, { ["mod.lua"] = 'return { collide = { ball = { "ghost" } } }' }))
    holds(folder:run({ "diff", "--mod", "mod.lua" }).stdout, "together from step 2")
  end)

  it("reports the changed pair, the changed test, its first differing event and the cause", function()
    local folder <close> = suite()
    local result = folder:run { "diff", "--mod", "solid.lua" }
    assert.same({ 1, "2 tests, 1 changed; 1 pair changed, 0 untested" }, { result.status, last_line(result) })
    holds(result.stdout, "ball / ghost  nothing -> push, notify (together in 1 test)")
    holds(result.stdout, "a_spec.lua:1: falls through\n    outcome: passed -> failed")
    assert.matches(
      "at step (%d+)\n +without: %d+ +begin +ground ball.*with: +%1 +begin +ghost ball",
      result.stdout
    )
    holds(result.stdout, "cause: ball / ghost (nothing -> push, notify)")
    assert.same({}, suites.names(folder.path, "golden"))
  end)

  it("sees a log change under a test that passes both ways", function()
    local folder <close> = suite()
    local report, status = diff(folder, "--mod", "sensed.lua")
    local test = report.changed_tests[1]
    assert.same({ 1, 1, "passed", "passed" }, { status, #report.changed_tests, test.before, test.after })
    assert.same({ a = "ball", b = "ghost", before = "nothing", after = "notify only" }, test.cause)
    assert.same({ "ghost", "none" }, { test.first_difference.after.a, test.first_difference.after.pushes })
  end)

  it("fails on a changed pair that no test brings together, unless allowed", function()
    local folder <close> = suite()
    local result = folder:run { "diff", "--mod", "unmet.lua" }
    assert.equal(1, result.status)
    holds(result.stdout, "Untested: no test brings these pairs together\n  ball / coin\n")
    assert.equal(0, folder:run({ "diff", "--mod", "unmet.lua", "--allow-untested" }).status)
    assert.equal(0, folder:run({ "diff", "--mod", "idle.lua" }).status)
  end)

  it("finds no changed test, 20 times in a row, for a mod that the suite never meets", function()
    local folder <close> = suite { ["a_spec.lua"] = SPEC, ["b_spec.lua"] = SPEC }
    for round = 1, 20 do
      local report, status = diff(folder, "--mod", "unmet.lua", "--allow-untested", "-j", round % 4 + 1)
      assert.same({ 0, 4, {}, {} }, { status, report.tests, report.changed_tests, report.unstable_tests })
    end
  end)

  it("counts a pair that the mod turns off as tested, and blames the right one of two", function()
    local folder <close> = suite()
    folder:write("off.lua", "return { ignore = { ball = { 'ground' } } }")
    local report = diff(folder, "--mod", "off.lua", "--mod", "sensed.lua")
    assert.same({}, report.untested_pairs)
    assert.same({ "ghost", "ball" }, { report.changed_tests[1].cause.b, report.changed_tests[2].cause.b })
    assert.is_nil(report.changed_tests[2].first_difference.after)
  end)

  it("does not blame the mod for a test that differs from itself", function()
    local folder <close> = suite {
      ["a_spec.lua"] = [[it("wobbles", function()
        local count <close> = io.open("count", "a")
        drop(nil, 100 + 30 * count:write("x"):seek()):run(1)
      end)]],
    }
    local report, status = diff(folder, "--mod", "sensed.lua", "-j", "1")
    assert.same({ {}, "wobbles" }, { report.changed_tests, report.unstable_tests[1].name })
    assert.same({ 1, 1 }, { status, #report.untested_pairs })
  end)

  it("sees worlds made in a set-up, shared by tests, or collected early", function()
    local folder <close> = suite {
      ["a_spec.lua"] = [[
        describe("set up", function() setup(function() drop():run(1) end) end)
        describe("shared", function()
          local world = drop()
          it("early", function() world:step(2) end)
          it("late", function() world:run(1) end)
        end)
        it("collected", function() drop():run(1) collectgarbage() end)]],
    }
    local seen = {}
    for i, test in ipairs(diff(folder, "--mod", "sensed.lua").changed_tests) do
      seen[i] = test.name .. ": " .. test.cause.b
    end
    assert.same({ "set up: ghost", "shared late: ghost", "collected: ghost" }, seen)
  end)

  it("runs plain scripts, and names one that the mod makes hang", function()
    local folder <close> =
      suite { ["main.lua"] = "local w = drop() repeat w:step() until w:touching('ball', 'ground')" }
    local report, status = diff(folder, "main.lua", "--mod", "solid.lua", "--timeout", "0.5")
    assert.same({ 3, "main.lua" }, { status, report.changed_tests[1].file })
    holds(report.changed_tests[1].message, "time limit")
  end)

  it("exits 2 without a mod that can be applied", function()
    local folder <close> = suite()
    holds(folder:run({ "diff" }).stderr, "diff needs --mod")
    for source, message in pairs {
      ["return {"] = "bad.lua:1:",
      ["return { collide = { bal = { 'ghost' } } }"] = '"bal"',
      ["return { target = 'chess' }"] = "reached no world",
    } do
      folder:write("bad.lua", source)
      local result = folder:run { "diff", "--mod", "bad.lua" }
      assert.same({ 2, "" }, { result.status, result.stdout })
      holds(result.stderr, message)
    end
  end)

  it("writes a replay of each changed test, with the unmodded run as a ghost", function()
    local folder <close> = suite()
    local test = diff(folder, "--mod", "solid.lua", "--artifacts", "out").changed_tests[1]
    assert.equal(1, #suites.names(folder.path .. "/out", "html$"))
    local page = folder:read(test.artifacts[1])
    holds(page, 'id="ghost-1"')
    assert.equal(test.first_difference.step, dkjson.decode(page:match 'id="index"[^>]*>([^<]*)').diff.step)
  end)
end)
