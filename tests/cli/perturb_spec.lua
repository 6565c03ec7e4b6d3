local cli = require "support.cli"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

-- A ball balanced on a round peg stays there only while it is exactly above it.
local SPEC = [[
local carom = require "carom"
local function balance(x)
  local world = carom.world { gravity = { 0, -900 } }
  world:body { name = "floor", type = "static", position = { 0, -60 }, box = { 4000, 20 } }
  world:body { name = "peg", type = "static", circle = 10 }
  world:body { name = "ball", position = { x, 20 }, circle = 10 }
  world:run(4)
  return carom.expect(world)
end
it("balances", function() balance(0):no_contact("ball", "floor") end)
it("rolls off", function() balance(3):contact("ball", "floor") end)
it("is broken", function() error "always" end)
]]

describe("carom test --perturb", function()
  it("lists a fragile test with where the runs part, and a command that repeats the run", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = SPEC }
    local result = folder:run { "test", "--perturb", "--filter-out", "broken" }
    assert.same({ 1, "1 passed, 0 failed, 1 fragile" }, { result.status, last_line(result) })
    assert.matches("FRAGILE a_spec.lua:10: balances\n  fragile: .* fails in 8 of 8", result.stdout)
    assert.matches("the runs part at step %d+ .*\n    new +%d+ +separate ball peg", result.stdout)
    local again = folder:shell(result.stdout:match "rerun: ([^\n]*)")
    assert.equal(1, again.status)
    holds(again.stdout, result.stdout:match "ball and floor met[^\n]*")
  end)

  it("passes a sound suite, and counts a failing test only as failed", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = SPEC }
    local sound = folder:run { "test", "--perturb", "--filter", "rolls" }
    assert.same({ 0, "1 passed, 0 failed, 0 fragile" }, { sound.status, last_line(sound) })
    assert.equal("1 passed, 1 failed, 1 fragile", last_line(folder:run { "test", "--perturb" }))
    assert.equal(2, folder:run({ "test", "--perturb", "--update" }).status)
  end)

  it("gives CI a fragile test as a failure, with a replay", function()
    local folder <close> = cli.folder { ["a_spec.lua"] = SPEC }
    folder:run { "test", "--perturb", "--filter", "balances", "--junit", "r.xml", "--artifacts", "out" }
    assert.matches(
      'tests="1" failures="1".*<failure message="fragile: .*ATTACHMENT|out/',
      folder:read "r.xml"
    )
  end)
end)

describe("--perturbation", function()
  local SCRIPT = [[
    local world = require("carom").world()
    local function body(size, type) return world:body { circle = size, type = type, sensor = true } end
    local bodies = { body(1), body(1000), body(1, "static"), body(1, "kinematic") }
    world:step()
    bodies[5] = body(1)
    world:step()
    for _, one in ipairs(bodies) do print(math.abs((one:velocity()))) end]]

  it("nudges each dynamic body by a tiny share of its size, the same way in every run", function()
    local stdout = cli.script(SCRIPT, "--quiet", "--perturbation", "3").stdout
    local next_speed = stdout:gmatch "%S+"
    for _, size in ipairs { 1, 1000, 0, 0, 1 } do
      local speed = tonumber(next_speed())
      assert.is_true(speed <= size * 1e-4 and speed >= size * 1e-7)
    end
    assert.equal(stdout, cli.script(SCRIPT, "--quiet", "--perturbation", "3").stdout)
    assert.not_equal(stdout, cli.script(SCRIPT, "--quiet", "--perturbation", "4").stdout)
  end)
end)
