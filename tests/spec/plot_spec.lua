local carom = require "carom"
local lom = require "lxp.lom"

-- The chart's elements of each class.
local function plot(world, names)
  local path, found = os.tmpname(), { line = {}, contact = {}, heading = {} }
  world:plot(path, names)
  local file <close> = assert(io.open(path))
  local source = file:read "a"
  os.remove(path)
  local function visit(element)
    table.insert(found[element.attr.class] or {}, element)
    for _, child in ipairs(element) do
      if type(child) == "table" then visit(child) end
    end
  end
  visit(assert(lom.parse(source)))
  return found, source
end

local function points_of(line)
  local points = {}
  for x, y in line.attr.d:gmatch "[ML]([%d.]+) ([%d.]+)" do
    points[#points + 1] = { x = tonumber(x), y = tonumber(y) }
  end
  return points
end

describe("world:plot", function()
  it("draws a panel for each series, and marks a body's contacts at their times", function()
    local world = carom.world { hz = 10, name = "<&>" }
    world:watch(world:body { name = "<b>", circle = 1, velocity = { 100, 0 } })
    world:body { name = "gate", type = "static", position = { 50, 0 }, circle = 2, sensor = true }
    world:body { name = "other", position = { 50, 2 }, circle = 0.5, sensor = true }
    world:run(1)
    local chart = plot(world, { "<b>.x", "<b>.vy" })
    assert.same({ "<b>.x", "<b>.vy" }, { chart.heading[1][1], chart.heading[2][1] })
    local rising = points_of(chart.line[1])
    assert.equal(10, #rising)
    assert.near((rising[1].y + rising[9].y) / 2, rising[5].y, 0.02)
    assert.is_true(rising[10].y < rising[1].y)
    assert.equal(2, #chart.contact)
    assert.equal("step 5: <b> meets gate", chart.contact[1][1][1])
    assert.near(rising[5].x, chart.contact[1].attr.x + chart.contact[1].attr.width / 2, 0.02)
    assert.equal(7, #plot(world).line)
  end)

  it("keeps a spike of one step in a small file, whatever the size of the values", function()
    for _, size in ipairs { 1, 1e-7, 1e308 } do
      local world = carom.world { keep_log = false }
      world:watch("n", function()
        return world:steps() == 33333 and size or -size
      end)
      world:step(50000)
      local chart, source = plot(world, "n")
      local points, spikes = points_of(chart.line[1]), 0
      for _, point in ipairs(points) do
        spikes = spikes + (point.y < points[1].y - 100 and 1 or 0)
      end
      assert.equal(1, spikes)
      assert.is_true(#source < 30000)
    end
  end)

  it("refuses what it cannot draw or write", function()
    local world = carom.world()
    local function refuses(pattern, ...)
      assert.matches(pattern, select(2, pcall(world.plot, world, ...)))
    end
    refuses("there is no series to draw", "a.svg")
    world:watch("n", os.clock)
    refuses("has not stepped", "a.svg")
    world:step()
    refuses('unknown series "m"', "a.svg", { "m" })
    refuses("end its name in .svg", "a.png")
    refuses "must be a file name, got nil"
    refuses("cannot write /dev/null/a.svg", "/dev/null/a.svg")
  end)
end)
