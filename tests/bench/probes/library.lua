-- The parts of the standard library that the executable replaces to make them repeatable.
local random = require "bench.scenes.random"

local cases = {}

local function case(label, count, prepare)
  cases[#cases + 1] = { label = label, count = count, prepare = prepare }
end

-- `count` is the number of keys visited in all.
local function walk(label, size, key_of)
  case(label, 1000000, function(count)
    local subject = {}
    for i = 1, math.min(size, count) do
      subject[key_of(i)] = i
    end
    return function()
      for _ = 1, math.ceil(count / size) do
        for _ in pairs(subject) do -- luacheck: ignore 542
        end
      end
    end
  end)
end

local function each(label, count, call)
  case(label, count, function(calls)
    return function()
      for i = 1, calls do
        call(i / 1000)
      end
    end
  end)
end

walk("pairs, a list of 1,000", 1000, function(i)
  return i
end)
walk("pairs, 8 string keys", 8, function(i)
  return "key" .. i
end)
walk("pairs, 100,000 string keys", 100000, function(i)
  return "key" .. i
end)
walk("pairs, 1,000 table keys", 1000, function()
  return {}
end)

case("filling a table of 1,000, and pairs once", 300000, function(count)
  return function()
    for _ = 1, math.ceil(count / 1000) do
      local subject = {}
      for i = 1, 1000 do
        subject[{}] = i
      end
      for _ in pairs(subject) do -- luacheck: ignore 542
      end
    end
  end
end)

case("next, emptying a table", 5000, function(count)
  local subject = {}
  for i = 1, count do
    subject["key" .. i] = i
  end
  return function()
    while next(subject) do
      subject[next(subject)] = nil
    end
  end
end)

for _, order in ipairs {
  { "table.sort" },
  {
    "table.sort with a function",
    function(a, b)
      return a > b
    end,
  },
} do
  case(order[1], 200000, function(count)
    local numbers = {}
    for i = 1, count do
      numbers[i] = random()
    end
    return function()
      table.sort(numbers, order[2])
    end
  end)
end

each("math.sin", 1000000, math.sin)
each("math.exp", 500000, math.exp)
each("math.atan", 1000000, math.atan)
each("x ^ 1.7", 1000000, function(x)
  return x ^ 1.7
end)
each("math.random", 1000000, function()
  return math.random()
end)
each("tostring of a new table", 200000, function()
  return tostring {}
end)

return cases
