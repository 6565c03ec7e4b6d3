-- `carom sweep`: what it adds to a run, how it uses two cores, and how it grows.
local SCENARIO = require "bench.shot"

return function(bench)
  local runs = bench.sized(1000)
  local script = bench.write("swept.lua", SCENARIO .. 'scenario(carom.param("n", 0)) return { done = true }')
  local function sweep(count, jobs)
    return { bench.carom, "sweep", script, "--vary", ("n=0:20:%.17g"):format(20 / (count - 1)), "-j", jobs }
  end
  local loop = ("for i = 1, %d do scenario(20 * i / %d) end"):format(runs, runs)
  local bare, one, two = bench.compare(
    { bench.carom, "run", "--quiet", bench.write("loop.lua", SCENARIO .. loop) },
    sweep(runs, 1),
    sweep(runs, 2)
  )
  local tenfold = bench.median(sweep(10 * runs, 2))

  local label = ("carom sweep, %d runs"):format(runs)
  bench.report(label .. ", two cores", two.seconds, "s")
  bench.report(label .. ", one core's time over two's", one.seconds / two.seconds, "x", { at_least = 1.7 })
  bench.report(label .. ", added to each", (one.seconds - bare.seconds) / runs * 1000, "ms", { at_most = 1 })
  bench.report(label .. ", ten times as many", tenfold.seconds / two.seconds, "x", { at_most = 11 })
  bench.report(label .. ", peak memory for ten times as many", tenfold.megabytes, "MB", { at_most = 15 })
end
