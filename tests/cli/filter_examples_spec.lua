-- Each worked example checks its own expectations. A mod shows that those can fail.
local cli = require "support.cli"
local filters = require "support.filters"

describe("the worked example", function()
  for _, case in ipairs {
    { "bird", 'return { collide = { feather = "feather" } }', "no contact between feather" },
    { "box2d_groups", "return { layers = { player5 = { group = 0 } } }", "player4" },
    { "box2d_masks", "return { layers = { monster = { mask = 3 } } }", "monster" },
    { "chipmunk6", "return { layers = { limb = { group = 0 } } }", "arm" },
    { "cocos", "return { layers = { box1 = { group = 0, collision = 0 } } }", "box1" },
  } do
    it(case[1] .. " holds, and fails under other filters", function()
      local script = "scripts/examples/" .. case[1] .. ".lua"
      local result = cli.run { "run", script }
      assert.same({ 0, "" }, { result.status, result.stderr })
      local folder <close> = cli.folder { ["m.lua"] = case[2] }
      result = cli.run { "run", script, "--mod", folder.path .. "/m.lua" }
      assert.equal(1, result.status)
      filters.holds(result.stderr, case[3])
    end)
  end
end)
