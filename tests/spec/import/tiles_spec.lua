local carom = require "carom"
local maps = require "support.maps"
local scene = require "support.scene"

local function shapes_of(options)
  local world = carom.world {}
  options.size = options.size or 10
  assert.equal(#world:tiles(options), #world:bodies())
  return maps.shapes(world)
end

describe("world:tiles", function()
  it("makes one static body and shape of each region, with the origin at the bottom left", function()
    local world = carom.world {}
    local bodies = world:tiles { name = "rock", size = 10, origin = { 100, 5 }, rows = { "#..#.#", "####" } }
    assert.same({ "rock 100 5 140 25", "rock 150 15 160 25" }, maps.shapes(world))
    assert.equal("static", bodies[1]:type())
    assert.same({}, world:query_point(115, 20))
    assert.same(bodies[1]:shapes(), world:query_point(135, 20))
  end)

  it("joins neither different kinds nor cells that meet only at a corner", function()
    local legend = { a = { name = "a" }, b = { name = "b" } }
    assert.same(
      { "a 0 0 10 10", "b 10 0 20 10", "a 10 10 20 20" },
      shapes_of { rows = { " a", "ab" }, legend = legend }
    )
  end)

  it("gives each sensor a body of its own, unless it is told to merge", function()
    local legend = {
      o = { name = "coin", sensor = true },
      w = { name = "water", sensor = true, merge = true },
      x = { name = "brick", merge = false },
    }
    assert.same(
      { "water 20 0 40 10", "coin 0 0 10 10", "coin 10 0 20 10", "brick 40 0 50 10", "brick 50 0 60 10" },
      shapes_of { rows = { "oowwxx" }, legend = legend }
    )
  end)

  it("centres a kind's own geometry in the cell, and merges boxes that span it along their length", function()
    local legend = {
      o = { name = "ball", circle = 2 },
      ["-"] = { name = "ledge", box = { 10, 2 }, offset = { 0, 4 } },
      ["|"] = { name = "pole", box = { 2, 10 } },
    }
    assert.same(
      { "ledge 0 8 10 10", "ball 13 3 17 7", "pole 44 0 46 20", "ledge 10 18 40 20", "ledge 50 18 60 20" },
      shapes_of { rows = { ".---|-", "-o..|" }, legend = legend }
    )
  end)

  it("passes shape and body options on", function()
    local world = carom.world { filters = { layers = { "ice" } } }
    local legend =
      { ["#"] = { layer = "ice", friction = 0.25, type = "dynamic", density = 2, data = "mine" } }
    local body = world:tiles({ size = { 2, 3 }, rows = { "#.", "##" }, legend = legend })[1]
    local shape = body:shapes()[1]
    assert.same({ "ice", 0.25, 36, "mine" }, { shape:layer(), shape:friction(), body:mass(), body:data() })
  end)

  it("counts characters, not bytes, and skips those that the legend gives as false", function()
    local legend = { ["█"] = { name = "rock" }, ["é"] = false }
    assert.same({ "rock 10 0 30 10" }, shapes_of { rows = { "é██" }, legend = legend })
  end)

  it("refuses bad input by name, and then adds nothing", function()
    local world = carom.world {}
    for _, case in ipairs {
      { { size = 1, rows = { "#", "#x" } }, 'row 2: "x", in column 2, is not in the legend' },
      { { size = 0, rows = {} }, "size must be a number above 0" },
      { { rows = { "#" } }, "size is missing" },
      { { size = 1, row = {} }, 'did you mean "rows"' },
      { { size = 1, rows = { 7 } }, "row 1: expected a string, got 7" },
      { { size = 1, rows = setmetatable({}, { __len = function() end }) }, "rows must be a list" },
      { { size = 1, rows = { "\xff" } }, "UTF-8" },
      { { size = 1, rows = {}, legend = { ab = {} } }, "one character" },
      { { size = 1, rows = {}, legend = { o = { circle = 1, merge = true } } }, 'legend["o"]', "can merge" },
      { { size = 1, rows = { "ab" }, legend = { a = {}, b = { frction = 1 } } }, 'legend["b"]', "friction" },
      { { size = 1e9, rows = { "####" } }, "1e" },
    } do
      scene.refuses(function()
        world:tiles(case[1])
      end, table.unpack(case, 2))
    end
    assert.same({}, world:bodies())
  end)
end)
