local cli = require "support.cli"
local suites = require "support.suites"

local function spec(name)
  return ("local function test(...) it(...) end test(%q, function() end)"):format(name)
end

local FILES = {
  ["spec/a_spec.lua"] = spec "a",
  ["spec/b_spec_slow.lua"] = spec "b #slow",
  ["spec/test_c.lua"] = spec "c",
  ["spec/deep/d_spec.lua"] = spec "d",
  ["spec/a_spec.plain.golden"] = "",
  ["more/e_spec.lua"] = spec "e",
}

local function with_settings(settings)
  local folder = cli.folder(FILES)
  folder:write(".busted", "return " .. settings)
  return folder
end

local function names(listing)
  local found = {}
  for name in listing:gmatch ":%d+: (%a)" do
    found[#found + 1] = name
  end
  table.sort(found)
  return table.concat(found)
end

describe("carom test, with a .busted file,", function()
  for settings, expected in pairs {
    ["{}"] = "abd",
    ['{ default = { ROOT = { "spec", "more" } } }'] = "abde",
    ['{ _all = { pattern = { "_spec%.", "^test_" } } }'] = "acd",
    ['{ default = { ["exclude-pattern"] = "slow", recursive = false } }'] = "a",
    ['{ default = { ["exclude-tags"] = { "slow" }, helper = "" } }'] = "ad",
    ['{ default = { tags = "slow" } }'] = "b",
    ['{ default = { ["filter-out"] = "^a" }, other = { ROOT = { "more" } } }'] = "bd",
  } do
    it("chooses the tests that busted does for " .. settings, function()
      local folder <close> = with_settings(settings)
      local result = folder:run { "test", "--list" }
      assert.same({ expected, "" }, { names(result.stdout), result.stderr })
      assert.equal(expected, names(folder:shell('lua5.4 "$(command -v busted)" --list').stdout))
    end)
  end

  it("lets an option replace a setting, also in the command that reruns a test", function()
    local folder <close> = with_settings '{ default = { pattern = "^test_", ["exclude-tags"] = "slow" } }'
    folder:write("spec/test_c.lua", '  it("fails #slow", function() error "no" end)')
    local result = folder:run { "test", "--exclude-tags", "other" }
    assert.equal("0 passed, 1 failed", suites.last_line(folder:shell(result.stdout:match "rerun: ([^\n]*)")))
    assert.equal(2, folder:run({ "test" }).status)
  end)

  it("gives specs their helper, statements and arg[0]", function()
    local folder <close> =
      with_settings '{ default = { helper = "h.lua", Xhelper = "x", e = "E = 1", lazy = true } }'
    folder:write("h.lua", "H = arg[1]")
    folder:write(
      "spec/a_spec.lua",
      [[describe("no tests", function() setup(error) end)
        it("a", function() assert.same({ "x", 1, "spec/a_spec.lua" }, { H, E, arg[0] }) end)]]
    )
    assert.equal("3 passed, 0 failed", suites.last_line(folder:run { "test" }))
  end)

  it("names the keys that it cannot honour, and a file that is broken", function()
    local folder <close> = with_settings '{ default = { shuffle = true, lua = "luajit", verbose = false } }'
    local result = folder:run { "test" }
    assert.same({ 0, "carom: .busted: carom cannot honour lua, shuffle\n" }, { result.status, result.stderr })
    for _, broken in ipairs { "7", "{", "{ default = { pattern = '[' } }", "{ default = { tags = 1 } }" } do
      folder:write(".busted", "return " .. broken)
      result = folder:run { "test" }
      assert.equal(2, result.status)
      assert.matches("^carom: %.busted: [^\n]*\n$", result.stderr)
    end
  end)

  it("still takes a named file for a plain script if only its name has the pattern", function()
    local folder <close> = cli.folder { ["level_special.lua"] = "print 'ran'" }
    assert.equal("1 passed, 0 failed", suites.last_line(folder:run { "test", "level_special.lua" }))
  end)
end)
