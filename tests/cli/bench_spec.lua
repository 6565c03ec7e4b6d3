local cli = require "support.cli"

describe("the benchmark", function()
  it("runs each of carom's scenes in its quick mode, and each has contacts", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua quick"
    assert.equal(0, run.status, run.stderr)
    for _, scene in ipairs { "circles", "boxes", "swarm", "platformer", "chains", "small" } do
      assert.matches("\n" .. scene .. " +%d+  carom +[%d.]+ +[%d.]+ +[1-9]%d*\n", run.stdout)
    end
  end)

  it("names the choices when given an unknown scene", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua --scenes circles,piles"
    assert.not_equal(0, run.status)
    assert.matches("any of circles,boxes,.* got 'piles'", run.stderr)
  end)
end)
