-- The files in recorded/ hold what real engines did with random pairs: two circles of radius 1, 1.5 apart,
-- three steps. They are Box2D 2.4.1 and 3.1.1, Chipmunk 6.2.2 and 7.0.3, Godot 3.2.3, Rapier 0.21.0 for
-- JavaScript and Matter.js 0.20.0. `notify` is whether a begin was reported, `told` to which side, and
-- `pushes` which bodies moved. `stopped` is whether the other body stopped a moving character.
local carom = require "carom"
local filters = require "support.filters"

local FLAGS = { monitoring = true, monitorable = true, contact_monitor = true, events = true }

local function cells_of(line)
  local cells = {}
  for cell in (line .. ","):gmatch "([^,]*)," do
    cells[#cells + 1] = cell
  end
  return cells
end

local function side(row, name)
  local filter, body_type = {}, row[name .. "_type"]
  for key, value in row[name .. "_filter"]:gmatch "([%w_]+)=(%S+)" do
    filter[key] = key == "group" and tonumber(value) or value
    if FLAGS[key] then filter[key] = value == "1" end
  end
  if body_type == "character" then
    body_type, filter.character, filter.infinite_inertia = "dynamic", true, row.infinite_inertia == "1"
  end
  return { type = body_type, sensor = row[name .. "_sensor"] == "1", filter = filter }
end

-- Calls `check` with each row of a rule set, its verdict and what its simulation did. Returns how many there
-- were.
local function each_row(file, rules, check)
  local next_line, count = io.lines("tests/spec/filters/recorded/" .. file .. ".csv"), 0
  local columns = cells_of(next_line())
  for line in next_line do
    local row = { line = line }
    for i, cell in ipairs(cells_of(line)) do
      row[columns[i]] = cell
    end
    if row.rules == rules then
      local world <close> = carom.world { rules = rules }
      local a, b = filters.pair(world, side(row, "a"), side(row, "b"), row.link)
      check(row, world:verdict("a", "b"), filters.observe(world, a, b))
      count = count + 1
    end
  end
  return count
end

describe("what the real engine did", function()
  for _, case in ipairs {
    { "box2d", "box2d-chipmunk", 250 },
    { "box2d3", "box2d-chipmunk", 250 },
    { "chipmunk", "box2d-chipmunk", 250 },
    { "chipmunk6", "box2d-chipmunk", 250 },
    { "godot3", "godot3", 600 },
    { "rapier", "rapier", 600 },
    { "matter", "matter", 600 },
  } do
    it("is what the simulation and world:verdict do under " .. case[1], function()
      local count = each_row(case[2], case[1], function(row, verdict, seen)
        local outcome = { notify = row.notify == "1", pushes = row.pushes }
        assert.same(outcome, filters.outcome(verdict), row.line)
        assert.same(outcome, seen, row.line)
        assert.equal(row.told or outcome.notify and "both" or "none", verdict.told, row.line)
      end)
      assert.equal(case[3], count)
    end)
  end

  it("stopped a character of Godot 3 just where the simulation pushes it", function()
    local count = each_row("godot3-character", "godot3", function(row, _, seen)
      assert.equal(row.stopped == "1", seen.pushes == "a" or seen.pushes == "both", row.line)
    end)
    assert.equal(200, count)
  end)
end)
