local cli = require "support.cli"
local holds = require("support.suites").holds

local SHOW = [[
local carom = require "carom"
local power = carom.param("power", 200, { min = 0, max = 1000 })
print(math.type(power), power, carom.param("team", "red"), carom.param("wind", false))
]]

describe("--set", function()
  it("overrides a parameter, read as its default's type", function()
    assert.equal("integer\t200\tred\tfalse\n", cli.script(SHOW).stdout)
    local result = cli.script(SHOW, "--set", "power=2.5", "--set", "team=7=x", "--set", "wind=true")
    assert.equal("float\t2.5\t7=x\ttrue\n", result.stdout)
  end)

  it("is wrong usage with a value that does not fit, or a name that nothing asked for", function()
    for setting, message in pairs {
      ["power=lots"] = 'main.lua:2: param "power" must be a number, but is set to lots',
      ["power=1e999"] = "must be a number",
      ["power=1001"] = "must be at most 1000",
      ["wind=1"] = "must be true or false",
      ["powr=1"] = 'no script asked for the parameter "powr"; did you mean "power"?',
      ["power"] = "--set takes a name and a value",
    } do
      local result = cli.script(SHOW, "--set", setting)
      holds(result.stderr, message)
      assert.equal(2, result.status)
    end
  end)

  it("reaches the workers of carom test, and the command that reruns a test", function()
    local folder <close> = cli.folder {
      ["a_spec.lua"] = [[it("low", function() assert(require("carom").param("power", 1) < 5) end)]],
      ["b_spec.lua"] = [[it("asks for none", function() end)]],
    }
    assert.equal(0, folder:run({ "test", "--set", "power=4" }).status)
    holds(folder:run({ "test", "--set", "power=6" }).stdout, "--filter '^low$' --set power=6\n")
    local unknown = folder:run { "test", "--set", "speed=6" }
    holds(unknown.stderr, 'no script asked for the parameter "speed"; there are: power')
    assert.equal(2, unknown.status)
  end)
end)
