local cli = require "support.cli"
local suites = require "support.suites"

local holds = suites.holds

local START = "local world = drop() world:watch 'ball' world:run(1) "

describe("a run that is stopped", function()
  for name, case in pairs {
    ["a time limit, in a loop"] = { "while true do end", "--timeout 1", 3, "time limit of 1 s reached" },
    ["a time limit, in a long run of steps"] = {
      "for i = 1, 500 do world:body { circle = 1, layer = 'coin' } end world:run(1e7)",
      "--timeout 1",
      3,
      "time limit of 1 s reached",
    },
    ["a time limit, in the middle of a step"] = {
      "world:on('pre_solve', 'ball', '*', function() while true do end end) world:step()",
      "--timeout 1",
      3,
      "time limit of 1 s reached",
    },
    ["a memory limit"] = {
      "local held = {} while true do held = { held } end",
      "--max-memory 30",
      3,
      "memory limit of 30 MB reached",
    },
    ["Ctrl-C"] = { "io.popen 'kill -INT $PPID' while true do end", "", 130, "interrupted" },
  } do
    it("by " .. name .. " writes its replay and its series", function()
      local folder <close> = cli.folder(suites.with { ["main.lua"] = START .. case[1] })
      local result =
        folder:shell('env --default-signal=INT "$CAROM" run main.lua --replay r.html --csv s.csv ' .. case[2])
      assert.equal(case[3], result.status)
      holds(result.stderr, "carom: main.lua:1: " .. case[4])
      holds(folder:read "r.html", "main.lua:1: " .. case[4])
      holds(folder:read "s.csv", "\n60,1,")
    end)
  end

  it("by Ctrl-C under carom test leaves the replay of the test that was running", function()
    local spec = "it('hangs', function() "
      .. START
      .. "os.execute 'kill -INT $(cat parent)' while true do end end)"
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = spec })
    local result = folder:shell [[env --default-signal=INT sh -c 'echo $$ > parent
      exec "$CAROM" test --artifacts out']]
    assert.equal(130, result.status)
    holds(folder:read(result.stderr:match "a_spec.lua:1: hangs\n  replay: ([^\n]*)"), "interrupted")
  end)

  it("under carom test leaves the replay of the test that hung", function()
    local spec = "it('hangs', function() " .. START .. "while true do end end) it('next', function() end)"
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = spec })
    local result = folder:run { "test", "--timeout", "1", "--artifacts", "out" }
    assert.same({ 3, "1 passed, 1 failed" }, { result.status, suites.last_line(result) })
    holds(folder:read(result.stdout:match "replay: ([^\n]*)"), "time limit of 1 s reached")
    holds(folder:read(result.stdout:match "log: ([^\n]*)"), '"event":"begin"')
  end)
end)
