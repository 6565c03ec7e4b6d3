local cli = require "support.cli"

local SCRIPT = 'require("carom").world():step() print "ran"'

-- A stock Lua opens the module with RTLD_LOCAL, so Chipmunk is preloaded too, behind the stand-in.
local function run(program, fault)
  local folder <close> = cli.folder { ["main.lua"] = SCRIPT }
  local stand_in = fault and cli.cpath:gsub("%?.*", "tests/wrong_" .. fault .. ".so libchipmunk.so.7")
  return cli.shell(program .. " main.lua", {
    cwd = folder.path,
    env = { LD_PRELOAD = stand_in, LUA_CPATH_5_4 = cli.cpath, ASAN_OPTIONS = "verify_asan_link_order=0" },
  })
end

for _, host in ipairs { { "executable", cli.quote(cli.carom) .. " run" }, { "module", "lua5.4" } } do
  describe("at start-up, the " .. host[1], function()
    it("says nothing of a sound Chipmunk", function()
      local result = run(host[2])
      assert.same({ 0, "ran\n" }, { result.status, result.stdout })
      assert.not_matches("Chipmunk", result.stderr)
    end)

    for _, case in ipairs {
      { "floats", "libchipmunk%S* was built for floats" },
      { "structs", "libchipmunk%S* has structs that differ" },
      { "version", "wrong_version.so is not version 7.0.3" },
    } do
      it("refuses a Chipmunk with the wrong " .. case[1] .. ", and names its file", function()
        local result = run(host[2], case[1])
        assert.same({ 1, "" }, { result.status, result.stdout })
        assert.matches(case[2], result.stderr)
      end)
    end

    it("names, once, a Chipmunk that rounds differently, and carries on", function()
      local result = run(host[2], "rounding")
      assert.same({ 0, "ran\n" }, { result.status, result.stdout })
      assert.equal(1, select(2, result.stderr:gsub("libchipmunk%S* rounds differently", "")))
    end)
  end)
end

describe("configuring", function()
  it("refuses the headers of another Chipmunk", function()
    local header = "#define CP_VERSION_MAJOR 6\n#define CP_VERSION_MINOR 2\n#define CP_VERSION_RELEASE 2\n"
    local folder <close> = cli.folder { ["old/chipmunk/chipmunk.h"] = header }
    local result = folder:shell(
      ('cmake -S %s -B build -DCMAKE_BUILD_TYPE=Debug -DCHIPMUNK_INCLUDE_DIR="$PWD/old"'):format(
        cli.quote(cli.root)
      )
    )
    assert.equal(1, result.status)
    assert.matches("needs Chipmunk 7.0.3.*6.2.2", result.stderr)
  end)
end)
