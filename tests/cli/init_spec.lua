local cli = require "support.cli"

describe("carom init", function()
  it("writes a project in which each suggested command works", function()
    local folder <close> = cli.folder()
    assert.equal(0, folder:run({ "init", "new/game" }).status)
    local count = 0
    for _, name in ipairs { "scenario", "filters", "mods/friendly_fire", "spec/scenario_spec" } do
      for words in folder:read("new/game/" .. name .. ".lua"):gmatch "%-%-   carom ([^\n]*)" do
        local result = folder:shell('cd new/game && "$CAROM" ' .. words)
        assert.same({ words, words:find "^diff" and 1 or 0, "" }, { words, result.status, result.stderr })
        count = count + 1
      end
    end
    assert.equal(6, count)
    assert.equal(0, folder:run({ "lint", "new/game/filters.lua" }).status)
    assert.equal("Lua 5.4", require("dkjson").decode(folder:read "new/game/.luarc.json")["runtime.version"])
  end)

  it("overwrites nothing", function()
    local folder <close> = cli.folder { ["filters.lua"] = "mine" }
    folder:shell "ln -s elsewhere scenario.lua"
    local result = folder:run { "init" }
    assert.equal(0, result.status)
    assert.matches("kept   filters.lua", result.stdout)
    assert.equal("mine", folder:read "filters.lua")
    assert.is_nil(folder:read "elsewhere")
    assert.is_string(folder:read "spec/scenario_spec.lua")
  end)

  it("names a folder that it cannot make", function()
    local folder <close> = cli.folder { taken = "" }
    local result = folder:run { "init", "taken" }
    assert.same({ 2, "carom: cannot make the folder taken: File exists\n" }, { result.status, result.stderr })
  end)
end)
