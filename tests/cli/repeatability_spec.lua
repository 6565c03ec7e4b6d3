-- CI runs this in an optimised and in a debug build. Only a deliberate change to the motion, the log or an
-- example may change a digest here.
local cli = require "support.cli"

local DIGESTS = {
  ["bird.lua"] = "0a1f639f176b50bf",
  ["car/main.lua"] = "5847fc9f966458bc",
  ["catapult/main.lua"] = "789237cf3acda644",
  ["platformer/main.lua"] = "b63979b607bc87c3",
  ["pool/main.lua"] = "e5e533bd77ec887f",
  ["shooter/main.lua"] = "847eefe24c5d5930",
}

local OLD_CPU = { GLIBC_TUNABLES = "glibc.cpu.hwcaps=-FMA,-AVX2" }

local function digests(example, conditions)
  local path = cli.root .. "/scripts/examples/" .. example
  local words = { "run", cli.root .. "/tests/support/digests.lua", path, "--quiet" }
  words.cwd, words.env, words[#words + 1] = conditions.cwd, conditions.env, conditions.collector
  local result = cli.run(words)
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

for example, digest in pairs(DIGESTS) do
  describe(example .. " has its pinned digest", function()
    for name, conditions in pairs {
      ["as it is"] = {},
      ["on a CPU without FMA or AVX2"] = { env = OLD_CPU },
      ["in another folder and locale"] = {
        cwd = "/",
        env = { LC_ALL = "C.UTF-8", MALLOC_TOP_PAD_ = "12345" },
      },
      ["with an eager collector"] = { collector = "eager" },
    } do
      it(name, function()
        assert.equal(digest .. "\n", digests(example, conditions))
      end)
    end
  end)
end

it("a pile, whose contacts are solved in batches, has one digest with AVX2 and without", function()
  local folder <close> = cli.folder {
    ["pile.lua"] = [[
      local world = require("carom").world { gravity = { 0, -900 } }
      world:body { type = "static", chain = { { -100, 900 }, { -100, 0 }, { 100, 0 }, { 100, 900 } } }
      for i = 0, 99 do
        local position = { i % 8 * 22 - 80 + i % 3, i // 8 * 22 + 12 }
        world:body { position = position, angle = i / 999, box = { 18, 18 }, friction = 0.6 }
      end
      world:step(40)
      print(require("carom.core").info(world).avx2, world:digest())
    ]],
  }
  local function run(env)
    return folder:run({ "run", "--quiet", "pile.lua", env = env }).stdout:match "^(%a+)\t(%x+)\n$"
  end
  local cpu <close> = assert(io.open "/proc/cpuinfo")
  local uses_avx2, digest = run { GLIBC_TUNABLES = "" }
  assert.equal(tostring(cpu:read("a"):find " avx2%f[%s]" ~= nil), uses_avx2)
  assert.same({ "false", digest }, { run(OLD_CPU) })
end)

describe("the bird and crates give one log, byte for byte,", function()
  local function log()
    return cli.run({ "run", "scripts/examples/bird.lua", "--format", "jsonl" }).stdout
  end

  it("in 20 processes", function()
    local first = log()
    assert.matches('"separate"', first)
    for _ = 2, 20 do
      assert.equal(first, log())
    end
  end)

  it("20 times in one process", function()
    local source = ("for _ = 1, 20 do dofile %q end"):format(cli.root .. "/scripts/examples/bird.lua")
    local function unnumbered(lines)
      return (lines:gsub('"world":%d+', ""))
    end
    assert.equal(unnumbered(log()):rep(20), unnumbered(cli.script(source, "--format", "jsonl").stdout))
  end)
end)

it("a script that leans on pairs, sorting, ids and chance gives the same output in every run", function()
  local source = [[
    local world = require("carom").world { gravity = { 0, -900 } }
    world:body { type = "static", position = { 0, -10 }, box = { 900, 20 }, friction = 1 }
    local speeds = {}
    for i = 1, 40 do
      local position = { math.sin(i) * 90, i ^ 1.5 }
      speeds[world:body { position = position, angle = math.random(), box = { 9, 9 } }] = math.random(3)
    end
    world:on("step", function()
      for body, speed in pairs(speeds) do body:apply_impulse(speed * (math.random() - 0.5), 0) end
    end)
    world:run(2)
    local bodies = world:bodies()
    table.sort(bodies, function(a, b) return (speeds[a] or 0) < (speeds[b] or 0) end)
    print(speeds, bodies[20], world:digest())
  ]]
  local first = cli.script(source)
  assert.equal(0, first.status)
  assert.same(first, cli.script(source))
  assert.same(first, cli.script("collectgarbage('generational', 1, 10) local _ = { {}, {} }" .. source))
  assert.not_equal(first.stdout, cli.script(source, "--seed", 1).stdout)
end)
