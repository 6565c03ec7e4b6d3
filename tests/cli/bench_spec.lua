local cli = require "support.cli"

describe("the benchmark", function()
  it("runs each of carom's scenes in its quick mode, and each passes its check", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua quick"
    assert.equal(0, run.status, run.stderr)
    local scenes = { "circles", "boxes", "stirred", "props", "swarm", "platformer", "chains", "small" }
    for _, scene in ipairs(scenes) do
      assert.matches("\n| `" .. scene .. "` | %d+ | [%d.]+ s |", run.stdout)
    end
  end)

  it("gives a peer more sub-steps where its rope stretches", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua --scenes chains --engines love --size 0.01 --repeats 1"
    assert.equal(0, run.status, run.stderr)
    assert.matches("s with [2-9] sub%-steps %([%d.]+ s with 1%)", run.stdout)
  end)

  it("finds carom as accurate as LÖVE in every row", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua accuracy --engines carom,love"
    assert.equal(0, run.status, run.stdout .. run.stderr)
    assert.matches("| Tower of 20: the top sinks | [%d.]+ | falls |", run.stdout)
  end)

  it("names the choices when given an unknown scene", function()
    local run = cli.shell "lua5.4 tests/bench/main.lua --scenes circles,piles"
    assert.not_equal(0, run.status)
    assert.matches("any of circles,boxes,.* got 'piles'", run.stderr)
  end)
end)
