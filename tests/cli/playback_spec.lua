local cli = require "support.cli"

local GAME = [[
local carom = require "carom"
local rules = require "rules"
local world <close> = carom.world { hz = 10, keep_log = false }
local walker = world:body { name = "walker", circle = 1 }
world:on("step", function()
  rules.steps = rules.steps + 1
  walker:set_velocity(world:key "right" and rules.speed or 0, 0)
  walker:set_data(rules.steps)
end)
world:step(tonumber(... or 1e9))
]]

describe("carom.playback", function()
  -- Runs a spec in which `play(options)` gives "x, steps counted, events" of the walker at the end.
  local function test(body, ...)
    local folder <close> = cli.folder {
      ["game/main.lua"] = GAME,
      ["game/rules.lua"] = 'return { steps = 0, speed = require("carom").param("speed", 10) }',
      ["game/a.input"] = "carom input 1\n3 press right\n5 end",
      ["game/two.input"] = "carom input 1\n5 end\nworld 2\n5 end",
      ["game/a_spec.lua"] = [[
        local playback = require "carom.playback"
        local function play(options, check)
          options.script, options.input = options.script or "main.lua", options.input or "a.input"
          local seen
          playback(options, check or function(world)
            local walker = world:find "walker"
            seen = ("%.0f, %d, %d"):format(walker:position(), walker:data(), #world:events())
          end)
          return seen
        end
        it("plays", function() ]] .. body .. " end)",
    }
    return folder:run { "test", "game", ... }
  end

  local function passes(...)
    local result = test(...)
    assert.equal(0, result.status, result.stdout)
  end

  local function fails(pattern, ...)
    local result = test(...)
    assert.equal(1, result.status)
    assert.matches(pattern, result.stdout)
  end

  it("stops the script at the end of the recording, and starts afresh each time", function()
    passes [[
      assert.equal("6, 5, 0", play { set = { speed = 20 } })
      assert.equal("3, 5, 0", play {})]]
  end)

  it("checks a world that the script closes sooner", function()
    passes 'assert.equal("2, 4, 0", play { args = { "4" } })'
  end)

  it("lets the command line override a setting", function()
    passes('assert.equal("9, 5, 0", play { set = { speed = 20 } })', "--set", "speed=30")
  end)

  it("leaves the worlds that follow alone", function()
    passes [[
      play {}
      local world = require("carom").world { keep_log = false }
      world:step(9)
      assert.is_false(world:key "right")
      assert.has_error(function() world:events() end)]]
  end)

  it("fails with the check, with the script, and for a world that never came", function()
    fails(
      "walker and walker never existed at the same time",
      [[
      play({}, function(world) require("carom").expect(world):contact("walker", "walker") end)]]
    )
    fails("main.lua:10: .*number of steps", 'play { args = { "-1" } }')
    fails("two.input has input for world 2", 'play { input = "two.input" }')
  end)

  it("names a wrong option", function()
    fails('a_spec.lua:%d+: playback: unknown key "mod"; did you mean "mods"', "play { mod = {} }")
    fails("playback: cannot read game/b.input", 'play { input = "b.input" }')
    fails("a_spec.lua:%d+: playback: cannot read game/b.lua", 'play { script = "b.lua" }')
    fails("playback: seed must be a whole number", "play { seed = 0.5 }")
    fails("playback: mods must be a list of strings", "play { mods = { {} } }")
    fails("playback: set must be a table of numbers", "play { set = { 4 } }")
    fails("playback: args must be a list", "play { args = setmetatable({}, { __len = print }) }")
  end)
end)
