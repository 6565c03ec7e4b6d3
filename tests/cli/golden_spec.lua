local cli = require "support.cli"
local suites = require "support.suites"

local holds, last_line = suites.holds, suites.last_line

local LANDS = [[
local function check(name, height, body)
  local world = drop(body, height or 5)
  world:run(1)
  world:find(body or "ball"):destroy()
  carom.expect(world):golden(name)
end
]]

local ONE = LANDS .. 'describe("A ball", function() it("lands", function() check() end) end)'
local PATH = "a_spec.a-ball-lands--2f04709d97.golden"
-- The ball starts on the ground.
local STORED = [[
carom golden 2
hz 60
1     begin    ball ground notify=yes pushes=a
60    separate ball ground notify=yes pushes=a reason=destroyed
]]

local function goldens(folder)
  return suites.names(folder.path, "golden")
end

describe("expect:golden", function()
  it("fails until --update stores the log, under a name and in a form that never change", function()
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = ONE })
    local missing = folder:run { "test" }
    assert.same({ 1, {} }, { missing.status, goldens(folder) })
    holds(missing.stdout, "a_spec.lua:5: there is no golden file " .. PATH)
    holds(folder:run({ "test", "--update" }).stdout, "updated " .. PATH)
    assert.equal(STORED, folder:read(PATH))
    assert.equal(0, folder:run({ "test" }).status)
  end)

  it("names what is wrong with a file that cannot be read", function()
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = ONE })
    for stored, expected in pairs {
      [STORED .. "<<<<<<< HEAD\n"] = PATH .. ":5: this is no event: <<<<<<< HEAD",
      [STORED .. "70    begin    ground ball\n"] = ":5: this is no event",
      [STORED:gsub("1     begin", "61 begin")] = ":4: the steps are out of order",
      [STORED:gsub("1     begin[^\n]*", "")] = ":4: this contact ends before it begins",
      [STORED:gsub("1     begin", "9223372036854775807 begin")] = ":3: a world takes at most",
      [STORED:gsub("hz 60", "hz 1e-300")] = ":2: hz must be from 1 to",
      [STORED:gsub("golden 2", "golden 3")] = "has format version 3, and this carom reads 1 and 2",
      [""] = 'does not start with "carom golden 2"',
    } do
      folder:write(PATH, stored)
      local result = folder:run { "test" }
      assert.equal(1, result.status)
      holds(result.stdout, expected)
    end
  end)

  it("fails with an ordinary error past a file size limit, and leaves no part of a file", function()
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = ONE })
    local result = folder:shell 'ulimit -f 0; "$CAROM" test --update 2>&1'
    assert.same({ 1, {} }, { result.status, goldens(folder) })
    holds(result.stdout, "cannot write " .. PATH .. ": File too large")
  end)

  it("reads a file as a checkout or an editor leaves it, and --update then leaves it alone", function()
    local saved = "\xef\xbb\xbf" .. STORED:gsub("\n", " \r\n") .. "\r\n# reviewed"
    local folder <close> = cli.folder(suites.with({ ["a_spec.lua"] = ONE }, { [PATH] = saved }))
    assert.equal(0, folder:run({ "test" }).status)
    holds(folder:run({ "test", "--update" }).stdout, "0 golden files written")
    assert.equal(saved, folder:read(PATH))
  end)

  local ODD = LANDS
    .. [[
    local names = { "a b", "a/b", "A B", "a b", "../x", "", "雪", "雨", "\0\n", ("x"):rep(400), ("x"):rep(401) }
    for i, name in ipairs(names) do
      it(name, function() check(nil, 100 + 20 * i, "\"\n\r é " .. i) check(nil, 90) end)
    end
    describe("a", function() it("b", function() check "Named/" check "plain" end) end)
  ]]

  it("gives any test, and each log of one, a safe and distinct file that stock busted finds too", function()
    local folder <close> = cli.folder(suites.with { ["a_spec.lua"] = ODD })
    assert.equal("12 passed, 0 failed", last_line(folder:run { "test", "--update" }))
    assert.equal(24, #suites.names(folder.path, "^a_spec%.[a-z0-9_-]+%.golden$"))
    assert.equal("12 passed, 0 failed", last_line(folder:run { "test" }))
    local stock = { cwd = folder.path, env = { LUA_CPATH_5_4 = cli.cpath } }
    holds(cli.shell('lua5.4 "$(command -v busted)" .', stock).stdout, "12 successes / 0 failures / 0 errors")
    folder:write("a_spec.plain.golden", "carom golden 1\n")
    holds(cli.shell('lua5.4 "$(command -v busted)" .', stock).stdout, "found 2 events new")
  end)

  it("lists the files no longer used, only where it can know, and deletes none", function()
    local others = { ["a_spec.old.golden"] = "", ["gone_spec.x.golden"] = "", ["b_spec.kept.golden"] = "" }
    local folder <close> =
      cli.folder(suites.with({ ["a_spec.lua"] = ONE, ["b_spec.lua"] = "error()" }, others))
    local function unused(...)
      local paths = {}
      for path in folder:run({ "test", "--update", ... }).stdout:gmatch "no longer used: ([^\n]*)" do
        paths[#paths + 1] = path
      end
      return paths
    end
    assert.same({ "a_spec.old.golden", "gone_spec.x.golden" }, unused())
    assert.same({ "a_spec.old.golden" }, unused "a_spec.lua")
    assert.same({}, unused("--filter", "lands"))
    assert.equal(4, #goldens(folder))
  end)

  it("refuses two logs under one name, and fails a test whose file cannot be written", function()
    local spec = [[
      it("a", function() check "same" end)
      it("b", function() check("same", 200) end)
      it("c", function() check "blocked" end)
    ]]
    local folder <close> =
      cli.folder(suites.with({ ["a_spec.lua"] = LANDS .. spec }, { ["a_spec.blocked.golden/x"] = "" }))
    local result = folder:run { "test", "--update" }
    assert.equal("1 passed, 2 failed", last_line(result))
    holds(result.stdout, "was already given another log")
    holds(result.stdout, "cannot write a_spec.blocked.golden")
  end)

  it("serves a plain script", function()
    local folder <close> = cli.folder(suites.with { ["main.lua"] = LANDS .. "check()" })
    assert.equal(1, folder:run({ "run", "main.lua" }).status)
    folder:run { "test", "--update", "main.lua" }
    assert.equal(STORED, folder:read "main.log.golden")
    assert.equal(0, folder:run({ "run", "main.lua" }).status)
  end)
end)
