-- `carom test`: how it uses two cores, what it adds to a test, and how it grows.
local SCENARIO = require "bench.shot"

local TESTS_A_FILE = 20

local SPEC = [[
describe("a shot", function()
  for n = 1, %d do
    it("hits at speed " .. n, function() scenario(n) end)
  end
end)
]]

return function(bench)
  local function suite(name, files)
    for i = 1, files do
      bench.write(("%s/s%d_spec.lua"):format(name, i), SCENARIO .. SPEC:format(TESTS_A_FILE))
    end
    return bench.path(name)
  end
  local files = bench.sized(50)
  local tests, usual, large = files * TESTS_A_FILE, suite("usual", files), suite("large", 10 * files)
  local loop = ("for _ = 1, %d do for n = 1, %d do scenario(n) end end"):format(files, TESTS_A_FILE)

  local bare, one, two = bench.compare(
    { bench.carom, "run", "--quiet", bench.write("loop.lua", SCENARIO .. loop) },
    { bench.carom, "test", "-j", "1", usual },
    { bench.carom, "test", "-j", "2", usual }
  )
  local tenfold = bench.median { bench.carom, "test", "-j", "2", large }

  local label = ("carom test, %d scenarios"):format(tests)
  bench.report(label .. ", two cores", two.seconds, "s")
  bench.report(label .. ", one core's time over two's", one.seconds / two.seconds, "x", { at_least = 1.7 })
  bench.report(
    label .. ", added to each",
    (one.seconds - bare.seconds) / tests * 1000,
    "ms",
    { at_most = 0.5 }
  )
  bench.report(label .. ", ten times as many", tenfold.seconds / two.seconds, "x", { at_most = 11 })
end
