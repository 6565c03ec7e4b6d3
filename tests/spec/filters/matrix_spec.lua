local carom = require "carom"
local draw = require "carom.filters.tools.matrix"
local filters = require "support.filters"
local setup_of = require("carom.filters.world").setup_of

local PUSHES = { p = "both", r = "a", c = "b", n = "none", ["."] = "none" }

-- Each row of the drawn table: its layer's name, then its marks.
local function rows_of(data)
  local rows, drawn =
    {}, draw(setup_of(carom.world { filters = data }), function(_, mark)
      return mark
    end)
  for name, marks in drawn:gmatch "\n(l%d+)([^\n]*)" do
    rows[#rows + 1] = { name = name, marks = marks:gsub(" ", "") }
  end
  return rows
end

describe("the matrix of a random setup agrees with world:verdict and the simulation", function()
  for seed, rules in ipairs(filters.RULES) do
    it("under " .. rules, function()
      math.randomseed(seed)
      local data = filters.random_setup(rules, 12)
      local rows = rows_of(data)
      assert.equal(12, #rows)
      for _, row in ipairs(rows) do
        for j, column in ipairs(rows) do
          local mark = row.marks:sub(j, j)
          local drawn = { notify = mark:find "%u" ~= nil, pushes = PUSHES[mark:lower()] }
          local world <close> = carom.world { filters = data }
          local a, b = filters.pair(world, { layer = row.name }, { layer = column.name })
          assert.same(drawn, filters.outcome(world:verdict(row.name, column.name)))
          assert.same(drawn, filters.observe(world, a, b))
        end
      end
    end)
  end
end)
