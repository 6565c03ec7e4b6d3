-- Times the parts of the standard library that the executable replaces, in nanoseconds of CPU an operation.
-- Run it under both, and compare:
--
--   build/carom run tests/bench/library.lua; lua5.4 tests/bench/library.lua

local function measure(name, operations, work)
  local best, rounds = math.huge, math.ceil(300000 / operations)
  for _ = 1, 5 do
    local start = os.clock()
    for _ = 1, rounds do
      work()
    end
    best = math.min(best, os.clock() - start)
  end
  print(("%-44s %7.0f"):format(name, best / rounds / operations * 1e9))
end

local function filled(count, key_of)
  local t = {}
  for i = 1, count do
    t[key_of(i)] = i
  end
  return t
end

local function walk(t)
  local sum = 0
  for _, value in pairs(t) do
    sum = sum + value
  end
  return sum
end

local function name_of(i)
  return "key" .. i
end

local function object()
  return {}
end

for _, case in ipairs {
  { "a list of 1,000", 1000, math.abs },
  { "5 strings", 5, name_of },
  { "1,000 strings", 1000, name_of },
  { "1,000 objects", 1000, object },
  { "100,000 strings", 100000, name_of },
} do
  local t = filled(case[2], case[3])
  measure("pairs, a key of " .. case[1], case[2], function()
    walk(t)
  end)
end

measure("fill and walk once, a key of 1,000", 1000, function()
  walk(filled(1000, object))
end)
measure("fill and empty by next, a key of 10,000", 10000, function()
  local t = filled(10000, object)
  while next(t) do
    t[next(t)] = nil
  end
end)

local numbers = {}
for i = 1, 10000 do
  numbers[i] = math.random()
end
local function above(a, b)
  return a > b
end
for _, case in ipairs { { "by <" }, { "by a function", above } } do
  measure(("table.sort %s, an item of 10,000"):format(case[1]), #numbers, function()
    table.sort(table.move(numbers, 1, #numbers, 1, {}), case[2])
  end)
end

local x = 0
for _, case in ipairs {
  { "math.sin", math.sin },
  { "math.exp", math.exp },
  { "x ^ 1.3", load "return ... ^ 1.3" },
  { "tostring of a new table", load "return tostring {}" },
  { "a new table", load "return { ..., 1 }" },
} do
  local operation = case[2]
  measure(case[1], 1000, function()
    for _ = 1, 1000 do
      x = (x + 0.001) % 10
      operation(x)
    end
  end)
end
