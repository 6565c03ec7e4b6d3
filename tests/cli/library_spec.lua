-- The executable's standard library: the same results in every run, and still what Lua's manual says.
local cli = require "support.cli"

local function output(source, ...)
  local result = cli.script(source, ...)
  assert.same({ status = 0, stderr = "" }, { status = result.status, stderr = result.stderr })
  return result.stdout
end

describe("pairs", function()
  it("visits keys in a fixed order, in a small table and in a large one", function()
    local source = [[
      local objects = { {}, function() end, coroutine.create(print), io.tmpfile(), ("x"):gmatch "x", {} }
      local keys = { 1, 2, 7, math.mininteger, -1, 0, -math.huge, -0.5, 2.5, "", "B", "a", "a\0" }
      for i = 1, tonumber(arg[1]) do keys[#keys + 1] = ("long shared prefix %03d"):format(i) end
      keys[#keys + 1] = false
      keys[#keys + 1] = true
      table.move(objects, 1, #objects, #keys + 1, keys)
      for first = 1, #keys do
        local t, expected = {}, first
        for i = #keys, first, -1 do t[keys[i] ] = i end
        for _, i in pairs(t) do
          assert(i == expected)
          expected = i + 1
        end
        assert(expected == #keys + 1)
      end
      print(#keys)
    ]]
    assert.equal("21\n", output(source, 0))
    assert.equal("121\n", output(source, 100))
  end)

  it("returns next, the table and nil, and honours __pairs, which may yield", function()
    local source = [[
      local t = {}
      local f, state, first = pairs(t)
      print(f == next, state == t, first, select("#", pairs(t)), select("#", next(t)))
      local function pause() coroutine.yield "paused" return ipairs { "x" } end
      local proxy = setmetatable({}, { __pairs = pause })
      local walk = coroutine.wrap(function() for k, v in pairs(proxy) do print(k, v) end end)
      print(walk())
      walk()
      print(pcall(next, 5))
    ]]
    local refusal = "false\tbad argument #1 to 'next' (table expected, got number)\n"
    assert.equal("true\ttrue\tnil\t3\t1\npaused\n1\tx\n" .. refusal, output(source))
  end)

  it("visits each key once under random clearing, nesting and collection", function()
    local result = cli.run { "run", "tests/support/traversals.lua", "100" }
    assert.same({ status = 0, stderr = "" }, { status = result.status, stderr = result.stderr })
    assert.equal(result.stdout, cli.run({ "run", "tests/support/traversals.lua", "100", "eager" }).stdout)
  end)

  it("keeps no key alive", function()
    local source = [[
      for _, size in ipairs { 5, 500 } do
        local t, alive = {}, setmetatable({}, { __mode = "k" })
        for _ = 1, size do
          local key = {}
          t[key], alive[key] = true, true
        end
        for key in pairs(t) do t[key] = nil end
        collectgarbage()
        print(next(alive))
      end
    ]]
    assert.equal("nil\nnil\n", output(source))
  end)

  -- Each loop would outlast the timeout if a step cost a pass over the table.
  it("does not rescan a large table to take, test for or step past one key", function()
    local source = [[
      local function filled()
        local t = {}
        for i = 1, 100000 do t["k" .. i] = i end
        return t
      end
      local t, taken = filled(), 0
      while next(t) do
        local key, value = next(t)
        t[key], taken = nil, taken + 1
        if value > 50000 then t[-value] = 0 end
      end
      t = filled()
      for key in pairs(t) do
        assert(next(t, (next(t))) ~= key)
        t[key] = nil
        if next(t) == nil then print(taken, key) end
      end
    ]]
    assert.equal("150000\tk99999\n", output(source, "--timeout", 120))
  end)
end)

describe("table.sort", function()
  it("is stable at every size", function()
    local source = [[
      for size = 0, 300 do
        local list = {}
        for i = 1, size do list[i] = { key = math.random(size // 8 + 1), place = i } end
        table.sort(list, function(a, b) return a.key < b.key end)
        assert(#list == size)
        for i = 2, size do
          local a, b = list[i - 1], list[i]
          assert(a.key < b.key or (a.key == b.key and a.place < b.place))
        end
      end
    ]]
    assert.equal("", output(source))
  end)

  it("uses metamethods, and loses no item to an error", function()
    local source = [[
      local held = { 3, 1, 2 }
      table.sort(setmetatable({}, { __index = held, __newindex = held, __len = function() return #held end }))
      print(table.concat(held))
      local mixed = { 3, 2, "x", 1 }
      print(pcall(table.sort, mixed))
      print(table.concat(mixed))
    ]]
    assert.equal("123\nfalse\tattempt to compare number with string\n32x1\n", output(source))
  end)
end)

describe("the library", function()
  it("shows ids in place of addresses", function()
    local source = [[
      local t = {}
      print(t, print, coroutine.running(), io.stdout, setmetatable({}, { __name = "Thing" }))
      print(("%s %p %p"):format(t, t, 1), ("%p"):format "a" == ("%p"):format "a")
    ]]
    local first = "table: 0x1\tfunction: 0x2\tthread: 0x3\tfile (0x4)\tThing: 0x5\n"
    assert.equal(first .. "table: 0x1 0x1 (null)\ttrue\n", output(source))
  end)

  it("starts math.random as math.randomseed(N) does in a stock Lua", function()
    local draw = "print(math.random(1 << 40))"
    assert.equal(cli.stock_script("math.randomseed(0)" .. draw).stdout, output(draw))
    assert.equal(cli.stock_script("math.randomseed(7)" .. draw).stdout, output(draw, "--seed", 7))
    assert.equal(output(draw, "--seed", 7), output("math.random() math.randomseed()" .. draw, "--seed", 7))
  end)

  it("gives the same bits whichever maths the C library picks for the CPU", function()
    local folder <close> = cli.folder {
      ["main.lua"] = [[
        local sum = 0
        for i = 1, 20000 do
          local x = i / 977
          for _, y in ipairs {
            math.sin(x), math.cos(x), math.tan(x), math.asin(x % 1), math.acos(x % 1), math.atan(x, 3),
            math.exp(x), math.log(x), math.log(x, 2), math.log(x, 10), x ^ 1.7, x ^ 0.5,
          } do
            sum = sum * 31 + string.unpack("i8", string.pack("d", y))
          end
        end
        print(("%x"):format(sum), 2 ^ 53 | 0, 10 ^ 15 | 0, math.log(1000, 10), math.log(8, 2))
      ]],
    }
    for _, tunables in ipairs { "", "glibc.cpu.hwcaps=-FMA,-AVX2" } do
      local result = folder:run { "run", "main.lua", env = { GLIBC_TUNABLES = tunables } }
      assert.equal("2c7488660d950f34\t9007199254740992\t1000000000000000\t3.0\t3.0\n", result.stdout)
    end
  end)

  it("takes no locale from the environment", function()
    local folder <close> = cli.folder { ["main.lua"] = [[print(os.setlocale "")]] }
    assert.equal("C\n", folder:run({ "run", "main.lua", env = { LC_ALL = "C.UTF-8" } }).stdout)
  end)

  it("refuses coroutine.close nested past the C stack", function()
    local source = [[
      local inner = coroutine.create(print)
      for _ = 1, 50000 do
        local closed = inner
        inner = coroutine.create(function()
          local _ <close> = setmetatable({}, { __close = function() assert(coroutine.close(closed)) end })
          coroutine.yield()
        end)
        coroutine.resume(inner)
      end
      local closed, problem = coroutine.close(inner)
      print(closed, problem:match "C stack overflow")
    ]]
    assert.equal("false\tC stack overflow\n", output(source))
  end)

  it("warns once warnings are on", function()
    local result = cli.script [[warn "a" warn "@on" warn("b", "c") warn "@off" warn "d"]]
    assert.equal("Lua warning: bc\n", result.stderr)
  end)
end)
