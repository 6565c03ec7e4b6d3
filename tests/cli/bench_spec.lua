local cli = require "support.cli"

describe("the benchmark", function()
  it("runs each of carom's scenes in its quick mode, and each passes its check", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua quick"
    assert.equal(0, run.status, run.stderr)
    for _, scene in ipairs { "circles", "boxes", "stirred", "props", "swarm", "platformer", "chains", "small" } do
      assert.matches("\n| `" .. scene .. "` | %d+ | [%d.]+ s |", run.stdout)
    end
  end)

  it("names the choices when given an unknown scene", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua --scenes circles,piles"
    assert.not_equal(0, run.status)
    assert.matches("any of circles,boxes,.* got 'piles'", run.stderr)
  end)
end)
