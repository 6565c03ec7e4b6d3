local cli = require "support.cli"
local dkjson = require "dkjson"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

-- The puck travels `speed` times `time`, and passes if that is from 2 to 4, or 8.
local PUCK = [[
local carom = require "carom"
local speed, time = carom.param("speed", 1), carom.param("time", 1)
local world = carom.world { hz = 4 }
local puck = world:body { circle = 1, velocity = { speed, 0 } }
world:run(time)
local x = puck:position()
assert(x >= 2 and x <= 4 or x == 8, "missed")
return { x = x }
]]

local ECHO = 'return { v = require("carom").param("v", 0) }'

local function sweep(source, ...)
  local folder <close> = cli.folder { ["main.lua"] = source }
  return folder:run { "sweep", "main.lua", ... }
end

local function runs_of(source, ...)
  local result = sweep(source, "--format", "json", ...)
  local document = assert(dkjson.decode(result.stdout), result.stderr)
  assert.equal(1, document.carom)
  return document.runs, result
end

local function values(vary, ...)
  local found = {}
  for i, run in ipairs((runs_of(ECHO, "--vary", "v=" .. vary, ...))) do
    found[i] = run.result.v
    assert.equal(run.result.v, run.params.v)
  end
  return found
end

describe("carom sweep", function()
  it("runs every combination, and names the ranges that pass", function()
    local result = sweep(PUCK, "--vary", "speed=0:8:0.5", "--vary", "time=1,2")
    assert.equal(1, result.status)
    holds(result.stdout, "ok   speed=1.5 time=2  ->  x=3\n")
    holds(
      result.stdout,
      "Passes:\n  speed 2 to 4, 8 with time=1\n  speed 1 to 2, 4 with time=2\n10 passed, 24 failed\n"
    )
    holds(
      sweep(PUCK, "--vary", "time=1,2", "--vary", "speed=0:8:0.5").stdout,
      "  speed 1 to 2, 4 with time=2\n"
    )
    local listed = sweep(PUCK, "--vary", "speed=2,3,8")
    assert.same({ 0, "speed 2, 3, 8" }, { listed.status, listed.stdout:match "Passes:\n  ([^\n]*)" })
  end)

  it("takes both ends of a range, with the values that one would type", function()
    assert.same({ -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3 }, values "-0.3:0.3:0.1")
    assert.same({ 3, 2, 1 }, values "3:1:-1")
    assert.same({ 0, 0.4, 0.8, 1 }, values "0:1:0.4")
    assert.same({ 5 }, values "5:5:1")
    assert.equal(31, #values "0:1.5:0.05")
  end)

  it("prints the same for any -j, and puts each run in one shard", function()
    local all = sweep(PUCK, "--vary", "speed=0:10:0.05", "-j", "1").stdout
    assert.equal(all, sweep(PUCK, "--vary", "speed=0:10:0.05", "-j", "5").stdout)
    assert.same({ 1, 4 }, values("1:5:1", "--shard", "1/3"))
    assert.same({ 3 }, values("1:5:1", "--shard", "3/3"))
    assert.same({}, values("1,2", "--shard", "3/3"))
    holds(sweep(PUCK, "--vary", "speed=0:8:0.5", "--shard", "1/2").stdout, "runs:\n  speed 2 to 4, 8\n")
  end)

  it("starts each run afresh, from the seed that carom run has", function()
    local folder <close> = cli.folder {
      ["part.lua"] = 'return require("carom").param("v", 0)',
      ["main.lua"] = 'COUNT = (COUNT or 0) + 1 print(COUNT, require "part", math.random(1e9), ...)',
    }
    local stdout =
      folder:run({ "sweep", "main.lua", "word", "--vary", "v=1:70:1", "-j", "1", "--seed", "5" }).stdout
    holds(
      stdout,
      "v=70\n  printed:\n    "
        .. folder:run({ "run", "main.lua", "word", "--set", "v=70", "--seed", "5" }).stdout
    )
  end)

  it("fails alone a run that errs, hangs, passes a limit, exits or crashes", function()
    local source = [[
      local acts = {
        [10] = function() error "no" end,
        [11] = function() while true do end end,
        [12] = function() local held = {} while true do held = { held } end end,
        [13] = function() os.exit(7) end,
        [14] = function() os.execute "kill -KILL $PPID" end,
        [15] = function() return { f = print } end,
        [16] = function() local loop = {} loop.loop = loop return loop end,
        [17] = function() os.exit(true) end,
      }
      return (acts[require("carom").param("v", 0)] or os.time)()]]
    local runs, result =
      runs_of(source, "--vary", "v=1:200:1", "--timeout", "1", "--max-memory", "30", "-j", "1")
    local errors =
      { "main.lua:2: no", "main.lua:3: time limit", "memory limit", "os.exit(7)", "crashed: Killed" }
    errors[6], errors[7] = "f is a function", "over 8 tables deep"
    assert.same({ 1, 200 }, { result.status, #runs })
    for i, run in ipairs(runs) do
      assert.same({ i, errors[i - 9] == nil }, { run.params.v, run.passed })
      holds(run.error or "", errors[i - 9] or "")
    end
  end)

  it("gives a failing run a command that repeats it", function()
    local folder <close> = cli.folder {
      ["main.lua"] = [[
        local param = require("carom").param
        error(param("who", "") .. param("n", 0) .. arg[1] .. math.random(1e9))]],
    }
    local stdout = folder:run({
      "sweep",
      "main.lua",
      "--vary",
      "who=it's $HOME",
      "--set",
      "n=4",
      "--seed",
      "2",
      "--",
      "-x",
    }).stdout
    holds(folder:shell(stdout:match "rerun: ([^\n]*)").stderr, (assert(stdout:match "it's %$HOME4%-x%d+")))
  end)

  it("writes CSV with a column for each result, and text as text", function()
    local source = [[
      local name = require("carom").param("name", "")
      if name == "bad" then error("a, b", 0) end
      return name == "007" and { at = { x = -1.5 }, passed = "=A1" } or { n = 1 }]]
    local lines = sweep(source, "--vary", "name=a,007,bad", "--format", "csv").stdout:gmatch "[^\n]+"
    assert.equal("name,passed,n,at.x,result.passed,error,rerun", lines())
    assert.equal("a,true,1,,,,", lines())
    assert.equal("'007,true,,-1.5,'=A1,,", lines())
    assert.matches('^bad,false,,,,"main.lua:2: a, b",.* run main.lua %-%-set name=bad$', lines())
    local runs = runs_of(source, "--vary", "name=007")
    assert.same(
      { params = { name = "007" }, passed = true, result = { at = { x = -1.5 }, passed = "=A1" } },
      runs[1]
    )
  end)

  it("refuses wrong usage before any run", function()
    for message, words in pairs {
      ["has 10000001 runs, and the limit is 10000000"] = { "--vary", "v=0:10000000:1" },
      ["has 1e+30 runs"] = { "--vary", "v=1:1e15:1", "--vary", "w=1:1e15:1" },
      ["has inf runs"] = { "--vary", "v=-1e308:1e308:1e-300" },
      ["steps of 0 never reach 1"] = { "--vary", "v=0:1:0" },
      ["steps of 1 never reach -1"] = { "--vary", "v=0:-1:1" },
      ["a range is FROM:TO:STEP"] = { "--vary", "v=0:1" },
      ["a value is empty"] = { "--vary", "v=1,,2" },
      ["it is set or varied already"] = { "--vary", "v=1", "--set", "v=2" },
      ["--vary"] = {},
      ["one or two parameters"] = { "--vary", "a=1", "--vary", "b=1", "--vary", "c=1", "--plot", "p.svg" },
      ["end its name in .svg"] = { "--vary", "v=1", "--plot", "p.png" },
      ["would overwrite"] = { "--vary", "v=1", "--plot", "main.lua" },
    } do
      local result = sweep(ECHO, table.unpack(words))
      assert.same({ 2, "" }, { result.status, result.stdout })
      holds(result.stderr, message)
    end
  end)

  it("is wrong usage if no run asked for a parameter", function()
    local result = sweep(PUCK, "--vary", "sped=2,3")
    assert.equal(2, result.status)
    holds(result.stderr, 'no script asked for the parameter "sped"; did you mean "speed"?')
  end)

  it("shows progress on a terminal only", function()
    local folder <close> = cli.folder { ["main.lua"] = ECHO }
    local command = [[TERM=xterm script -qec '"$CAROM" sweep main.lua --vary v=1,2 >out' /dev/null]]
    holds(folder:shell(command).stdout, "[0/2 runs, 0 failed]")
    assert.equal("2 passed, 0 failed", last_line { stdout = folder:read "out" })
    assert.equal("", sweep(ECHO, "--vary", "v=1,2").stderr)
  end)

  it("prints the runs done so far after Ctrl-C", function()
    local folder <close> = cli.folder {
      ["main.lua"] = [[
        if require("carom").param("v", 0) < 4 then return end
        os.execute "kill -INT $(cat parent)"
        while true do end]],
    }
    local result = folder:shell [[env --default-signal=INT sh -c 'echo $$ > parent
      exec "$CAROM" sweep main.lua --vary v=1:9:1 -j 1 --format json']]
    assert.same({ 130, 3 }, { result.status, #dkjson.decode(result.stdout).runs })
  end)
end)

describe("carom sweep --plot", function()
  local function plot(...)
    local folder <close> = cli.folder { ["<m&>.lua"] = PUCK }
    folder:run { "sweep", "<m&>.lua", "--plot", "p.svg", ... }
    assert.equal(0, folder:shell("xmllint --noout p.svg").status)
    return folder:read "p.svg"
  end

  it("draws a line for one parameter, broken where runs fail", function()
    local path = plot("--vary", "speed=1:8:1"):match 'class="line" d="([^"]*)"'
    assert.equal("MLLM", (path:gsub("[^ML]", "")))
  end)

  it("draws a heat map of the outcome and of each result for two", function()
    local svg = plot("--vary", "speed=1:3:1", "--vary", "time=1,2")
    assert.equal(6 + 4, select(2, svg:gsub('class="cell"', "")))
    holds(svg, "<title>speed=3 time=2: failed</title>")
    holds(svg, "<title>speed=2 time=2: 4</title>")
  end)
end)
