local carom = require "carom"
local lom = require "lxp.lom"

-- Every element of the picture, in order, as an XML parser reads it.
local function picture_of(world, options)
  local path = os.tmpname()
  world:picture(path, options)
  local file <close> = assert(io.open(path))
  os.remove(path)
  local elements = {}
  local function visit(node, parent)
    if type(node) ~= "table" then return end
    node.parent, elements[#elements + 1] = parent, node
    for _, child in ipairs(node) do
      visit(child, node)
    end
  end
  visit(assert(lom.parse(file:read "a")))
  return elements
end

local function of_class(elements, class)
  local found = {}
  for _, element in ipairs(elements) do
    if element.attr.class == class then found[#found + 1] = element end
  end
  return found
end

-- The group that draws a body: its title, then its paths.
local function drawing_of(elements, name)
  for _, element in ipairs(elements) do
    if element.tag == "title" and element[1] == name then
      return element.parent, { lom.find_elem(element.parent, "path") }
    end
  end
end

local function path_of(elements, name)
  return select(2, drawing_of(elements, name))[1].attr
end

-- left, top, right, bottom of the points that a path goes through.
local function extent_of(path)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for command in path:gmatch "[MLA][^MLAZ]+" do
    local x, y = command:match "([%d.-]+) ([%d.-]+)$"
    x, y = tonumber(x), tonumber(y)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end
  return { left, top, right, bottom }
end

-- One unit is one pixel, and the origin is at pixel 100, 100.
local SQUARE = { view = { -100, -100, 100, 100 }, width = 200 }

local function drop(unit)
  local world = carom.world { gravity = { 0, -10 * unit } }
  world:body { name = "floor", type = "static", position = { 0, -unit }, box = { 400 * unit, 2 * unit } }
  world:body { name = "ball", position = { 0, 5 * unit }, velocity = { 2 * unit, 0 }, circle = unit }
  world:run(2)
  return world
end

describe("world:picture", function()
  it("draws each kind of shape where it is, with y up", function()
    local world = carom.world()
    world:body { name = "ball", position = { 50, 20 }, circle = 10 }
    world:body { name = "plank", position = { -40, 0 }, angle = math.pi / 2, box = { 60, 10 } }
    world:body { name = "pill", position = { 0, -50 }, segment = { { -20, 0 }, { 20, 20 } }, rounding = 0 }
    world:body { name = "hook", type = "static", chain = { { 0, 80 }, { 30, 80 }, { 30, 60 } } }
    local elements = picture_of(world, SQUARE)
    assert.same({ 140, 70, 160, 90 }, extent_of(path_of(elements, "ball").d))
    assert.same({ 55, 70, 65, 130 }, extent_of(path_of(elements, "plank").d))
    assert.same({ 80, 130, 120, 150 }, extent_of(path_of(elements, "pill").d))
    assert.equal("M100.00 20.00L130.00 20.00L130.00 40.00", path_of(elements, "hook").d)
  end)

  it("draws rounding outside a concave polygon, whichever way it is wound", function()
    local corners = { { 0, 0 }, { 40, 0 }, { 40, 20 }, { 20, 20 }, { 20, 40 }, { 0, 40 } }
    for _, polygon in ipairs {
      corners,
      { corners[6], corners[5], corners[4], corners[3], corners[2], corners[1] },
    } do
      local world = carom.world()
      world:body { name = "step", type = "static", polygon = polygon, rounding = 5 }
      local path = path_of(picture_of(world, SQUARE), "step").d
      assert.same({ 95, 55, 145, 105 }, extent_of(path))
      assert.matches("125.00 75.00", path, 1, true)
    end
  end)

  it("outlines a region of tiles without its seams", function()
    local world = carom.world()
    world:tiles { name = "rock", size = 40, origin = { -80, -40 }, rows = { "#..#", "####" } }
    local length = 0
    for _, child in ipairs((drawing_of(picture_of(world, SQUARE), "rock"))) do
      for stroke in (child.attr and child.attr.fill == "none" and child.attr.d or ""):gmatch "M[^M]+" do
        local extent = extent_of(stroke)
        length = length + extent[3] - extent[1] + extent[4] - extent[2]
      end
    end
    assert.equal(14 * 40, length)
  end)

  it("writes a name inside a concave polygon, not in its hollow", function()
    local world = carom.world()
    world:body { name = "hill", polygon = { { -90, -30 }, { 90, -30 }, { 90, 90 }, { 60, 0 }, { -90, 0 } } }
    assert.near(115, tonumber(of_class(picture_of(world, SQUARE), "name")[1].attr.y), 5)
  end)

  it("tells sensors, static bodies and one-way sides apart", function()
    local world = carom.world()
    world:body { name = "crate", box = { 10, 10 } }
    world:body { name = "zone", box = { 10, 10 }, sensor = true }
    world:body { name = "wall", box = { 10, 10 }, type = "static" }
    world:body { name = "ledge", box = { 40, 10 }, type = "static", one_way = { 0, 1 } }
    local elements = picture_of(world, SQUARE)
    assert.is_nil(path_of(elements, "crate")["stroke-dasharray"])
    assert.is_string(path_of(elements, "zone")["stroke-dasharray"])
    assert.matches("^url", path_of(elements, "wall").fill)
    local bars = {}
    for _, child in ipairs((drawing_of(elements, "ledge"))) do
      if child.attr and child.attr["stroke-width"] == "3.5" then bars[#bars + 1] = extent_of(child.attr.d) end
    end
    assert.same({ { 80, 95, 120, 95 } }, bars)
  end)

  it("colours by layer, else by name", function()
    local layered, plain = carom.world { filters = { layers = { "one", "two" } } }, carom.world()
    for name, layer in pairs { a = "one", b = "one", c = "two" } do
      layered:body { name = name, layer = layer, circle = 5 }
      plain:body { name = name, circle = 5 }
    end
    local by_layer, by_name = picture_of(layered), picture_of(plain)
    assert.equal(path_of(by_layer, "a").fill, path_of(by_layer, "b").fill)
    assert.not_equal(path_of(by_layer, "a").fill, path_of(by_layer, "c").fill)
    assert.not_equal(path_of(by_name, "a").fill, path_of(by_name, "b").fill)
  end)

  it("shows names and contacts unless told not to, and trails when asked", function()
    local world = drop(10)
    local usual = picture_of(world, SQUARE)
    assert.same(
      { 2, 1, 0 },
      { #of_class(usual, "name"), #of_class(usual, "contact"), #of_class(usual, "trail") }
    )
    assert.near(140, tonumber(of_class(usual, "contact")[1].attr.cx), 0.5)
    assert.near(100, tonumber(of_class(usual, "contact")[1].attr.cy), 0.5)
    local other =
      picture_of(world, { view = SQUARE.view, width = 200, names = false, contacts = false, trails = true })
    assert.same(
      { 0, 0, 1 },
      { #of_class(other, "name"), #of_class(other, "contact"), #of_class(other, "trail") }
    )
    assert.matches("^M100.00 50.00", of_class(other, "trail")[1].attr.d)
    local late = picture_of(world, { view = SQUARE.view, width = 200, trails = "ball", from_step = 90 })
    assert.near(130, extent_of(of_class(late, "trail")[1].attr.d)[1], 0.5)
  end)

  it("draws a joint to a body that has no shape", function()
    local world = carom.world()
    local nail = world:body { type = "static", position = { 0, 80 } }
    world:joint { type = "pin", a = nail, b = world:body { position = { 30, 0 }, circle = 5 } }
    local joint = of_class(picture_of(world, SQUARE), "joint")[1]
    assert.same({ 100, 20, 130, 100 }, extent_of(lom.find_elem(joint, "path").attr.d))
  end)

  it("frames the action alike in metres and in pixels, and not a far wider ground", function()
    local function ball_width(unit)
      local extent = extent_of(path_of(picture_of(drop(unit), { trails = true }), "ball").d)
      return extent[3] - extent[1]
    end
    assert.near(ball_width(0.1), ball_width(30), 1)
    assert.is_true(ball_width(30) > 30)
  end)

  it("shows the whole of a level in which the player can still be made out", function()
    local world = carom.world()
    world:body { name = "player", box = { 12, 22 } }
    world:body { name = "exit", type = "static", position = { 560, 200 }, box = { 16, 16 } }
    assert.is_table((drawing_of(picture_of(world), "exit")))
  end)

  it("lets go of a body that has fallen far away, and says so", function()
    local world = drop(1)
    world:body { name = "lost", position = { 0, -1e6 }, circle = 1 }
    local elements = picture_of(world)
    assert.is_nil(drawing_of(elements, "lost"))
    assert.matches("1 out of view", elements[2][1])
  end)

  it("keeps any name as text", function()
    local world = carom.world { name = "<&\0\255>" }
    world:body { name = '</script><img src=x onerror="x">', circle = 5 }
    local elements = picture_of(world)
    assert.equal('</script><img src=x onerror="x">', table.concat(of_class(elements, "name")[1]))
    assert.matches("<&\\x00\\xff>", table.concat(elements[2]), 1, true)
  end)

  it("draws an empty world, and one that keeps no log", function()
    assert.matches("step 0", picture_of(carom.world())[2][1])
    local world = carom.world { keep_log = false }
    world:body { name = "ball", velocity = { 60, 0 }, circle = 10 }
    world:step(10)
    assert.same({ 100, 90, 120, 110 }, extent_of(path_of(picture_of(world, SQUARE), "ball").d))
    assert.error_matches(function()
      picture_of(world, { trails = true })
    end, "trails need a world that keeps its log")
  end)

  it("changes no result", function()
    local world, twin = drop(10), drop(10)
    picture_of(world, { trails = true })
    world:step(10)
    twin:step(10)
    assert.equal(twin:digest(), world:digest())
  end)

  it("names what is wrong with its arguments, at the caller's line", function()
    local world = drop(1)
    local cases = {
      { { trail = true }, 'did you mean "trails"' },
      { { trails = "bal" }, '"ball"' },
      { { width = 0 / 0 }, "width must be" },
      { { view = { 0, 0, 0, 5 } }, "view must be" },
      { { names = "no" }, "names must be true or false" },
      { { from_step = 121 }, "from_step must be a step from 0 to 120" },
      { {}, "cannot write no/such/folder.svg" },
    }
    for _, case in ipairs(cases) do
      local _, message = pcall(function()
        world:picture("no/such/folder.svg", case[1])
      end)
      assert.matches("picture_spec.lua:%d+: .*" .. case[2], message)
    end
  end)
end)
