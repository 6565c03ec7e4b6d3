local cli = require "support.cli"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

-- Runs a test between two good ones, with a good file after it.
local function among_others(body, ...)
  local folder <close> = cli.folder {
    ["a_spec.lua"] = ([[describe("a", function()
        it("first", function() end)
        it("culprit", function() %s end)
        it("last", function() end)
      end)]]):format(body),
    ["b_spec.lua"] = "it('other', function() end)",
  }
  local result = folder:run { "test", ... }
  assert.equal("3 passed, 1 failed", last_line(result))
  holds(result.stdout, "FAIL a_spec.lua:3: a culprit\n")
  return result
end

describe("a worker of carom test", function()
  for _, case in ipairs {
    { "hangs", "while true do pcall(error) end", 3, "time limit of 0.5 s", "--timeout", "0.5" },
    {
      "eats memory",
      "local t = {} for i = 1, 1e9 do t[i] = {} end",
      3,
      "memory limit",
      "--max-memory",
      "20",
    },
    { "exits", "os.exit(0)", 1, "a_spec.lua:3: os.exit(0) was called" },
    { "exits as a limit does", "os.exit(3)", 1, "os.exit(3) was called" },
    {
      "crashes",
      "print 'last words' os.execute 'kill -KILL $PPID'",
      1,
      "last words\n  the worker process crashed",
    },
    { "overflows its stack", "local function f() return 1 + f() end f()", 1, "stack overflow" },
    { "prints a lot", "io.write(('x'):rep(3e6)) error 'enough'", 1, "[2934464 bytes left out]" },
    { "closes its output", "io.stdout:close() assert(io.read())", 1, "a_spec.lua:3:" },
  } do
    it("names a test that " .. case[1] .. ", and runs the rest", function()
      local result = among_others(case[2], table.unpack(case, 5))
      assert.equal(case[3], result.status)
      holds(result.stdout, case[4])
    end)
  end

  it("names a block or a file that dies outside any test", function()
    local folder <close> = cli.folder {
      ["a_spec.lua"] = "describe('bad', function() os.exit() end) it('good', function() end)",
      ["b_spec.lua"] = "os.exit()",
    }
    local result = folder:run { "test" }
    assert.equal("1 passed, 2 failed", last_line(result))
    holds(result.stdout, "FAIL a_spec.lua:1: bad\n")
    holds(result.stdout, "FAIL b_spec.lua\n")
  end)

  it("lets nothing of one file reach another", function()
    local spec = "it('x', function() assert.is_nil(string.mark) string.mark = true end)"
    local folder <close> = cli.folder { ["a_spec.lua"] = spec, ["b_spec.lua"] = spec }
    assert.equal("2 passed, 0 failed", last_line(folder:run { "test", "-j", "1" }))
  end)

  for signal, status in pairs { INT = 130, TERM = 143 } do
    it("is gone after SIG" .. signal .. ", with all it started, and no file is left half written", function()
      local folder <close> = cli.folder(suites.with {
        ["a_spec.lua"] = "it('stores', function() local w = drop() w:run(1) carom.expect(w):golden 'a' end)",
        ["b_spec.lua"] = ([[it("is stopped", function()
          os.execute "echo $PPID $$ > pids; kill -%s $(cat parent); exec sleep 20"
        end)]]):format(signal),
      })
      local result = folder:shell [[sh -c 'echo $$ > parent; exec "$CAROM" test -j 1 --update --junit r.xml']]
      assert.equal(status, result.status)
      assert.same({ "a_spec.a.golden" }, suites.names(folder.path, "golden"))
      assert.same({}, suites.names(folder.path, "xml"))
      for pid in folder:read("pids"):gmatch "%d+" do
        local running = ("grep -qs '^State:.[RSD]' /proc/%d/status"):format(pid)
        local wait = ("for i in $(seq 100); do %s || exit 0; sleep 0.02; done; exit 1"):format(running)
        assert.equal(0, folder:shell(wait).status)
      end
    end)
  end
end)
