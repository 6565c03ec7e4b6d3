-- --timeout, --max-memory, signals and output that fails.
local cli = require "support.cli"

local function assert_stops(result, status, message)
  assert.same({ status, "carom: " .. message .. "\n" }, { result.status, result.stderr })
end

describe("--timeout", function()
  local loops = {
    ["a plain loop"] = "while true do end",
    ["a loop that catches errors"] = "while true do pcall(function() while true do end end) end",
    ["a coroutine"] = "coroutine.wrap(function() while true do end end)()",
    ["a finalizer"] = "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()",
    ["a loop that removes hooks"] = "while true do debug.sethook() end",
    ["a pattern that backtracks"] = "string.find(('a'):rep(99), ('a*'):rep(99) .. 'b')",
    ["a long run"] = "require('carom').world {}:step(1 << 31 - 1)",
  }
  for name, loop in pairs(loops) do
    it("stops " .. name .. " at its line, and keeps what was written", function()
      local result = cli.script("io.write 'so far'\n" .. loop, "--timeout", 0.3)
      assert_stops(result, 3, "main.lua:2: time limit of 0.3 s reached (--timeout)")
      assert.equal("so far", result.stdout)
    end)
  end

  it("stops a finalizer that runs after the script's end", function()
    local result =
      cli.script("KEPT = setmetatable({}, { __gc = function() ::on:: goto on end })", "--timeout", 0.3)
    assert.equal(3, result.status)
  end)

  it("stops a script whose reader never reads", function()
    local folder <close> = cli.folder { ["main.lua"] = "while true do io.write 'more' end" }
    local result = folder:shell [[mkfifo pipe; exec 3<>pipe; "$CAROM" run main.lua --timeout 0.3 >pipe]]
    assert_stops(result, 3, "main.lua:1: time limit of 0.3 s reached (--timeout)")
  end)
end)

describe("--max-memory", function()
  local hogs = {
    ["small objects"] = "local t while true do t = { t } end",
    ["a loop that catches errors"] = "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
    ["one huge string"] = "pcall(string.rep, 'x', 1 << 30)",
    ["a stopped collector"] = "collectgarbage 'stop' local t while true do t = { t } end",
    ["__gc"] = "setmetatable({}, { __gc = function(t) repeat t = { t } until nil end }) collectgarbage()",
    ["bodies"] = "local w = require('carom').world {} for _ = 1, 1e6 do w:body { circle = 1 } end",
  }
  for name, hog in pairs(hogs) do
    it("stops " .. name .. " at its line", function()
      local result = cli.script("\n" .. hog, "--max-memory", 8)
      assert_stops(result, 3, "main.lua:2: memory limit of 8 MB reached (--max-memory)")
    end)
  end

  it("is 4096 by default", function()
    local result = cli.script "table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))"
    assert_stops(result, 3, "main.lua:1: memory limit of 4096 MB reached (--max-memory)")
  end)

  it("does not count garbage, nor pages that have emptied", function()
    local source = [[
      local kept = ("x"):rep(3 << 20)
      for size = 40, 480, 40 do
        local list = {}
        for i = 1, (3 << 20) // (size + 60) do list[i] = kept:sub(1, size) .. i end
      end
      local world = require "carom".world
      for _ = 1, 3000 do world {}:body { circle = 1 } end
    ]]
    assert.same({ status = 0, stdout = "", stderr = "" }, cli.script(source, "--max-memory", 8))
  end)
end)

describe("the log", function()
  -- The ball touches the sensor in odd steps, so each step logs one event.
  local function blinking(ending)
    return cli.folder {
      ["main.lua"] = [[
        local world = require "carom".world {}
        world:body { type = "static", circle = 5, sensor = true }
        local ball = world:body { circle = 1 }
        world:on("step", function(step) ball:set_position(step % 2 == 1 and 0 or 50, 0) end)
        ]] .. ending,
    }
  end

  local function assert_logged(folder, steps)
    local log = folder:read "log.jsonl"
    assert.equal(steps + 1, select(2, log:gsub("%b{}\n", "")))
    assert.equal(steps, require("dkjson").decode(log:match "([^\n]*)\n$").step)
  end

  local signal = "world:step(500) io.popen('kill -%s $PPID'):close() while true do end"
  local endings = {
    { "an error", "world:step(500) error 'oops'", 1, "oops" },
    {
      "a limit",
      "world:step(500) local _ = ('x'):rep(1 << 30)",
      3,
      "memory limit of 50 MB reached (--max-memory)",
    },
    { "Ctrl-C", signal:format "INT", 130, "interrupted" },
    { "SIGTERM", signal:format "TERM", 143, "terminated" },
  }
  for _, case in ipairs(endings) do
    it("holds every finished step after " .. case[1], function()
      local folder <close> = blinking(case[2])
      local result = folder:shell [[
        exec env --default-signal "$CAROM" run main.lua --quiet --log log.jsonl --max-memory 50 --timeout 60]]
      assert_stops(result, case[3], "main.lua:5: " .. case[4])
      assert_logged(folder, 500)
    end)
  end

  it("ends quietly, in whole lines, when its reader goes away", function()
    local folder <close> = blinking "world:step(1e7)"
    local result = folder:shell [["$CAROM" run main.lua --log log.jsonl | head -n 1]]
    assert.equal("", result.stderr)
    assert_logged(folder, select(2, folder:read("log.jsonl"):gsub("\n", "")) - 1)
  end)

  it("is an error on a full disk", function()
    local folder <close> = blinking "world:step(5)"
    local result = folder:run { "run", "main.lua", "--log", "/dev/full" }
    assert.equal(1, result.status)
    assert.matches("cannot write the log: No space left on device", result.stderr)
  end)
end)

it("output lost to a full disk is an error", function()
  local folder <close> = cli.folder { ["main.lua"] = "print 'result'" }
  local result = folder:shell [["$CAROM" run main.lua >/dev/full]]
  assert.equal(1, result.status)
  assert.matches("^carom: cannot write the output", result.stderr)
end)
