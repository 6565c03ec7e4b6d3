-- How `carom play` feels in Chromium: its frame rate, and how soon a key or a saved file shows.

local GAS = [[
  local world = require("carom").world {}
  local walls = { { 0, 0 }, { 1000, 0 }, { 1000, 1000 }, { 0, 1000 }, { 0, 0 } }
  world:body { name = "bin", type = "static", chain = walls }
  for i = 0, tonumber(arg[1]) - 1 do
    local position = { 15 + i % 40 * 24, 20 + i // 40 * 38 }
    local velocity = { math.random(-100, 100), math.random(-100, 100) }
    world:body { name = "ball", position = position, velocity = velocity, circle = 3, elasticity = 1 }
  end
  while true do world:step() end
]]

local PLATFORMER = [[
  package.path = "scripts/examples/platformer/?.lua;" .. package.path
  local world = require "platformer"().world
  print "started"
  while true do
    world:step()
    if world:pressed "a" then print(world:steps()) end
  end
]]

-- A minute of running to and fro, with a jump each second.
local function minute_of_input()
  local lines = { "carom input 1" }
  for second = 0, 59 do
    local way, first = second % 4 < 2 and "right" or "left", 60 * second + 1
    lines[#lines + 1] = ("%d press %s\n%d press space"):format(first, way, first + 10)
    lines[#lines + 1] = ("%d release space\n%d release %s"):format(first + 30, first + 59, way)
  end
  return table.concat(lines, "\n") .. "\n3600 end\n"
end

return function(bench)
  if bench.skip_without_browser "carom play" then return end
  local function measure(...)
    return bench.run({ "node", "tests/browser/play_time.js", ... }).figure
  end
  local gas, platformer = bench.write("gas.lua", GAS), bench.write("game.lua", PLATFORMER)
  local input = bench.write("minute.input", minute_of_input())
  -- The game's clock and the screen's drift past each other, which now and then puts two steps in one frame.
  bench.report(
    "1,000 moving bodies",
    measure("frames", gas, bench.sized(1000)),
    "frames/s",
    { at_least = 58 }
  )
  bench.report("a key, until it shows", measure("key", platformer), "frames", { at_most = 3 })
  local save = measure("save", platformer, "--input", input)
  bench.report("a save after a minute of the platformer, until it shows", save, "s", { at_most = 0.3 })
end
