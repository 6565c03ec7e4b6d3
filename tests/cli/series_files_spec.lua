local cli = require "support.cli"
local holds = require("support.suites").holds

local RINK = [[
local carom = require "carom"
local world = carom.world { hz = 2 }
world:body { name = "puck", circle = 1, velocity = { 6, 8 } }
]]

local function csv_of(source, ...)
  local folder <close> = cli.folder { ["main.lua"] = source }
  local result = folder:run { "run", "main.lua", "--csv", "out.csv", ... }
  return folder:read "out.csv", result
end

describe("carom run --csv", function()
  it("writes a row for each step of what --watch selects", function()
    local expected = [[
step,time,puck.x,puck.y,puck.vx,puck.vy,puck.speed,puck.angle,puck.spin
1,0.5,3,4,6,8,10,0,0
2,1,6,8,6,8,10,0,0
]]
    assert.equal(expected, (csv_of(RINK .. "world:step(2)", "--watch", "puck")))
    assert.equal(expected, (csv_of(RINK .. "world:step(2) world:close()", "--watch", "*", "--no-keep-log")))
    assert.equal(expected, (csv_of(RINK .. "world:step(2) error 'late'", "--watch", "puck")))
  end)

  it("keeps names as text, and leaves a cell empty where a series has no value", function()
    local csv = csv_of(RINK .. [[
      for _, name in ipairs { "=1+1", "-x", "@a", " +b", "007", "1/2", 'a,"b"', "naïve\27" } do
        world:watch(name, function() return -0.25 end)
      end
      world:step()
      world:watch("late", function() return 1e-7 end)
      world:step()]])
    local values = (",-0.25"):rep(8)
    holds(
      csv,
      [[step,time,'=1+1,'-x,'@a,' +b,'007,'1/2,"a,""b""",naïve\x1b,late]] .. "\n1,0.5" .. values .. ",\n"
    )
    assert.equal(1e-7, tonumber(csv:match "([^,]*)\n$"))
  end)

  it("numbers several worlds, whose series of one name share a column", function()
    local csv = csv_of [[
      for _, names in ipairs { { "a", "b" }, {}, { "c", "a" } } do
        local world = require("carom").world { hz = 1 }
        for i, name in ipairs(names) do world:watch(name, function() return i end) end
        world:step()
      end]]
    assert.equal("world,step,time,a,b,c\n1,1,1,1,2,\n3,1,1,2,,1\n", csv)
  end)

  it("is wrong usage if nothing is watched", function()
    local csv, result = csv_of(RINK .. "world:step()", "--watch", "pock")
    assert.same({ nil, 2 }, { csv, result.status })
    holds(result.stderr, "--watch pock matched no body")
    holds(result.stderr, "there is no series to write to out.csv")
    assert.equal(2, cli.script(RINK, "--csv", "main.lua").status)
  end)
end)
