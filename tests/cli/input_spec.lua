local cli = require "support.cli"

local WALKER = [[
local world = require("carom").world { hz = 10 }
local walker = world:body { circle = 1 }
world:on("step", function()
  walker:set_velocity(world:key "right" and 10 or 0, 0)
end)
world:run(1)
print(("%.1f"):format(walker:position()))
]]

describe("carom run --input", function()
  local function run(script, input, ...)
    local folder <close> = cli.folder { ["main.lua"] = script, ["a.input"] = "carom input 1\n" .. input }
    return folder:run { "run", "main.lua", "--input", "a.input", ... }
  end

  it("feeds the script", function()
    assert.same({ status = 0, stdout = "3.0\n", stderr = "" }, run(WALKER, "2 press right\n5 release right"))
  end)

  it("gives each world its own part", function()
    local result = run(WALKER .. WALKER .. WALKER, "10 press right\nworld 3\n6 press right")
    assert.equal("1.0\n0.0\n5.0\n", result.stdout)
  end)

  it("ends an endless script where the recording ends, with the digest there", function()
    local endless = WALKER .. "print(world:digest()) while true do pcall(world.step, world) end"
    local result = run(endless, "2 press right\n10 end")
    assert.equal(0, result.status)
    local digest = result.stdout:match "^9.0\n(%x+)\n$"
    assert.equal("carom: a.input ends after step 10, where the digest is " .. digest .. "\n", result.stderr)
  end)

  it("refuses a broken file before it runs anything", function()
    local result = run("print 'ran'", "2 press rihgt")
    local message = 'carom: a.input:2: no key is named "rihgt"; did you mean "right"?\n'
    assert.same({ status = 2, stdout = "", stderr = message }, result)
  end)

  it("is not overwritten by an output", function()
    assert.equal(2, run(WALKER, "", "--log", "a.input").status)
  end)
end)

it("world:input looks beside the script", function()
  local folder <close> = cli.folder {
    ["game/main.lua"] = WALKER:gsub("world:run", 'world:input "a.input" %0'),
    ["game/a.input"] = "carom input 1\n7 press right",
  }
  assert.equal("4.0\n", folder:run({ "run", "game/main.lua" }).stdout)
end)
