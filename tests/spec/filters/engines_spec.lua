-- engine_verdicts.csv holds what Box2D 2.4.1 and 3.1.1 and Chipmunk 6.2.2 and 7.0.3 did with random pairs:
-- two circles of radius 1, 1.5 apart, three steps. `notify` is whether a begin was reported, and `pushes`
-- which bodies moved.
local carom = require "carom"
local filters = require "support.filters"

local function side(body_type, sensor, fields)
  local filter = {}
  for key, value in fields:gmatch "(%w+)=(%S+)" do
    filter[key] = key == "group" and tonumber(value) or value
  end
  return { type = body_type, sensor = sensor == "1", filter = filter }
end

local function rows_of(rules)
  local rows = {}
  for line in io.lines "tests/spec/filters/engine_verdicts.csv" do
    local cells = { line:match(("([^,]*),"):rep(9) .. "(%a+)") }
    if cells[1] == rules then
      rows[#rows + 1] = {
        line = line,
        a = side(table.unpack(cells, 2, 4)),
        b = side(table.unpack(cells, 5, 7)),
        link = cells[8],
        outcome = { notify = cells[9] == "1", pushes = cells[10] },
      }
    end
  end
  return rows
end

describe("what the real engine did with 250 pairs", function()
  for _, rules in ipairs { "box2d", "box2d3", "chipmunk", "chipmunk6" } do
    it("is what the simulation and world:verdict do under " .. rules, function()
      local rows = rows_of(rules)
      assert.equal(250, #rows)
      for _, row in ipairs(rows) do
        local world <close> = carom.world { rules = rules }
        local a, b = filters.pair(world, row.a, row.b, row.link)
        assert.same(row.outcome, filters.outcome(world:verdict("a", "b")), row.line)
        assert.same(row.outcome, filters.observe(world, a, b), row.line)
      end
    end)
  end
end)
