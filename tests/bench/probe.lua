-- probe.lua GROUP CASE COUNT runs a case of probes/GROUP.lua, under carom or stock Lua, and prints a figure.
--
-- A case's `prepare(count)` builds a scene and returns the work to time. The figure is the processor time of
-- that work in seconds, unless the work returns a figure of its own.
package.path = "tests/?.lua;" .. package.path

local case = require("bench.probes." .. arg[1])[math.tointeger(arg[2]) or arg[2]]
local work = case.prepare(math.tointeger(arg[3]))
local start = os.clock()
local figure = work()
print(figure or os.clock() - start)
