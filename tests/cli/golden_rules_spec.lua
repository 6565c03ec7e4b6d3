local cli = require "support.cli"
local holds = require("support.suites").holds

-- Two pucks move 1 a step at 60 Hz. Each overlaps its gate from x = 10.25 to 20.25, less its head start.
local RINK = [[
local carom = require "carom"
local world = carom.world { hz = carom.param("hz", 60) }
local start, hoop = carom.param("start", 0), carom.param("hoop", "hoop")
local bodies = {
  { name = "puck", circle = 1, position = { start, 0 }, velocity = { 60, 0 } },
  { name = "old gate", type = "static", position = { 15.25, 0 }, box = { 8, 8 }, sensor = true },
  { name = "disc", circle = 1, position = { start, 50 }, velocity = { 60, 0 } },
  { name = hoop, type = "static", position = { 15.25, 50 }, box = { 8, 8 }, sensor = true },
  { name = "crate", circle = 1, position = { 0, 100 }, velocity = { 0, -1 } },
  { name = "shelf", type = "static", position = { 0, 98.01 }, box = { 2, 2 } },
}
local reversed = carom.param("reversed", false)
for i = 1, #bodies do world:body(bodies[reversed and #bodies + 1 - i or i]) end
world:run(0.5)
carom.expect(world):golden(%s)
]]

local function stored(arguments)
  local folder = cli.folder { ["main.lua"] = RINK:format(arguments or "") }
  assert.equal(0, folder:run({ "test", "--update", "main.lua" }).status)
  return folder
end

local function run(folder, ...)
  local words = { "run", "--quiet", "main.lua" }
  for _, setting in ipairs { ... } do
    table.move({ "--set", setting }, 1, 2, #words + 1, words)
  end
  local result = folder:run(words)
  assert.equal(result.stderr == "" and 0 or 1, result.status, result.stderr)
  return result.stderr
end

describe("a golden log", function()
  it("is the same file whichever body was made first", function()
    local folder <close> = stored()
    local first = folder:read "main.log.golden"
    assert.equal("", run(folder, "reversed=true"))
    os.remove(folder.path .. "/main.log.golden")
    folder:run { "test", "--update", "main.lua", "--set", "reversed=true" }
    assert.equal(first, folder:read "main.log.golden")
  end)

  it("of version 1 passes in either order of bodies, and --update leaves it", function()
    local old = [[
carom golden 1
1     begin    shelf crate notify=yes pushes=b
11    begin    puck "old gate" notify=yes pushes=none
11    begin    disc hoop notify=yes pushes=none
21    separate puck "old gate" notify=yes pushes=none reason=moved
21    separate disc hoop notify=yes pushes=none reason=moved
]]
    local folder <close> = cli.folder { ["main.lua"] = RINK:format "", ["main.log.golden"] = old }
    assert.same({ "", "" }, { run(folder), run(folder, "reversed=true") })
    holds(folder:run({ "test", "--update", "main.lua" }).stdout, "0 golden files written")
    holds(run(folder, "hz=120"), "hz is 120, and this older file does not say what it was")
    folder:write("main.log.golden", old:gsub("pushes=b", "pushes=a") .. "")
    holds(run(folder), "1 event missing, 1 new")
  end)

  it("shows events that only shifted, and the tolerance that they need", function()
    local folder <close> = stored()
    holds(
      run(folder, "start=-2"),
      [[
main.log.golden; found the same 3 contacts, up to 2 steps later
  shifted  11 -> 13     begin    "old gate" puck notify=yes pushes=none
  shifted  11 -> 13     begin    disc hoop notify=yes pushes=none
  shifted  21 -> 23     separate "old gate" puck notify=yes pushes=none reason=moved
  shifted  21 -> 23     separate disc hoop notify=yes pushes=none reason=moved
  tolerance = 0.034 would accept these shifts
]]
    )
  end)

  it("tells missing and new events from shifted ones", function()
    local folder <close> = stored()
    local message = run(folder, "start=1", "hoop=ring")
    holds(message, "found 2 events missing, 2 new, 2 shifted up to 1 step earlier\n")
    holds(message, "  new      10           begin    disc ring")
    holds(message, "  missing  11           begin    disc hoop")
  end)

  it("finds the one contact that is missing among many alike", function()
    local folder <close> = cli.folder {
      ["main.lua"] = [[
        local carom = require "carom"
        local world = carom.world()
        world:body { name = "puck", circle = 1, velocity = { 60, 0 } }
        for i = 1, 30 do
          local place = { 20 * i + 0.5, i == carom.param("gone", 0) and 100 or 0 }
          world:body { name = "coin", type = "static", position = place, circle = 2, sensor = true }
        end
        world:run(11)
        carom.expect(world):golden()]],
    }
    folder:run { "test", "--update", "main.lua" }
    holds(run(folder, "gone=4"), "found 2 events missing\n  missing  78           begin    coin puck")
  end)

  it("lets events shift by the tolerance and no more, also at another hz", function()
    local folder <close> = stored "{ tolerance = 2 / 60 }"
    assert.same({ "", "" }, { run(folder, "start=2"), run(folder, "hz=120") })
    holds(run(folder, "start=3"), "up to 3 steps earlier")
    holds(run(folder, "hz=120", "start=3"), "hz changed from 60 to 120")
    holds(run(folder, "hoop=ring"), "2 events missing, 2 new\n")
    holds(folder:run({ "test", "--update", "main.lua", "--set", "start=2" }).stdout, "0 golden files written")
  end)

  it("names a change of hz", function()
    local folder <close> = stored()
    holds(run(folder, "hz=120"), "the same 3 contacts, up to 0.00833 s earlier")
    holds(run(folder, "hz=120"), "hz changed from 60 to 120")
  end)

  it("holds only the pairs asked for", function()
    local folder <close> = stored '"gate", { only = { { "*", "puck" } } }'
    assert.equal(2, select(2, folder:read("main.gate.golden"):gsub("notify", "")))
    assert.equal("", run(folder, "hoop=ring"))
    holds(run(folder, "start=1"), "the same 1 contact")
  end)

  it("refuses options that are wrong, or that check nothing", function()
    for arguments, message in pairs {
      ["{ only = {} }"] = "only is an empty list",
      ['{ only = { { "puck", "gat" } } }'] = 'ever named "gat"',
      ["{ tolerance = -1 }"] = "tolerance must be a number of seconds",
      ['"a", { tolerence = 1 }'] = 'did you mean "tolerance"',
      ["7"] = "the name must be a string",
    } do
      holds(cli.script(RINK:format(arguments)).stderr, message)
    end
  end)
end)

describe("carom diff", function()
  it("judges a golden check that has its file, and prints a rerun that fails as it says", function()
    local folder <close> = cli.folder(require("support.suites").with({
      ["a_spec.lua"] = [[
        it("stored", function() local world = drop() world:run(1) carom.expect(world):golden "a" end)
        it("not stored", function() local world = drop() world:run(1) carom.expect(world):golden "b" end)]],
    }, { ["mod.lua"] = 'return { collide = { ball = { "ghost" } } }' }))
    folder:run { "test", "--update", "--filter", "^stored" }
    local stdout = folder:run({ "diff", "--mod", "mod.lua" }).stdout
    holds(
      stdout,
      "1: stored\n    outcome: passed -> failed\n      a_spec.lua:1: expected the log in a_spec.a.golden"
    )
    holds(stdout, "2: not stored\n    outcome: passed in both")
    assert.equal(1, folder:shell(stdout:match "rerun: ([^\n]*)").status)
  end)
end)
