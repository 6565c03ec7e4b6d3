local carom = require "carom"
local maps = require "support.maps"

local FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
local SOLID, SLOPE, COIN, PLAIN = 1, 3, 5, 6

local function shapes_of(inner, options, attributes)
  return maps.shapes((maps.load(maps.tmx(inner, attributes), options)))
end

local function objects(inner)
  return '<objectgroup name="things">' .. inner .. "</objectgroup>"
end

local function solid_at(world, x, y)
  return #world:query_point(x, y) > 0
end

describe("a Tiled map's tiles", function()
  it("stand with the map's bottom-left corner at the origin, in pixels or scaled", function()
    for _, scale in ipairs { 1, 1 / 32 } do
      local world = carom.world {}
      local _, map = world:tiled("maps/cave.tmx", { scale = scale })
      local left, bottom, right, top = world:bodies("slope")[1]:shapes()[1]:bounds()
      assert.same({ 80, 32, 96, 48 }, { left / scale, bottom / scale, right / scale, top / scale })
      assert.is_true(solid_at(world, 94 * scale, 44 * scale))
      assert.is_false(solid_at(world, 84 * scale, 44 * scale))
      assert.same({ 160 * scale, 96 * scale }, { map.width, map.height })
    end
  end)

  it("are flipped diagonally first, then across and up", function()
    local tileset = [[<tileset firstgid="1" tilewidth="16" tileheight="8"><tileoffset x="100" y="-200"/>
      <tile id="0"><objectgroup><object x="1" y="2" width="4" height="1"/></objectgroup></tile></tileset>]]
    for flags, bounds in pairs {
      [0] = "101 205 105 206",
      [FLIP_X] = "111 205 115 206",
      [FLIP_Y] = "101 202 105 203",
      [FLIP_X | FLIP_Y] = "111 202 115 203",
      [FLIP_DIAGONAL] = "102 211 103 215",
      [FLIP_DIAGONAL | FLIP_X] = "105 211 106 215",
      [FLIP_DIAGONAL | FLIP_Y] = "102 201 103 205",
      [FLIP_DIAGONAL | FLIP_X | FLIP_Y | 1 << 28] = "105 201 106 205",
    } do
      assert.same({ "a " .. bounds }, shapes_of(tileset .. maps.layer("a", { [13] = 1 | flags })))
    end
  end)

  it("merge where they fill their cells alike, however they are drawn or flipped", function()
    local cells = { [9] = SOLID, [13] = 2 | FLIP_DIAGONAL, [14] = SOLID | FLIP_X, [15] = 2, [16] = PLAIN }
    assert.same({ "a 0 0 48 32" }, shapes_of(maps.layer("a", cells)))
  end)

  it("keep their class, and their shape its name, when they merge", function()
    local tile = [[<tile id="%d" type="%s">
      <objectgroup><object name="hitbox" width="16" height="%d"/></objectgroup></tile>]]
    local tiles = tile:format(0, "lava", 16) .. tile:format(1, "spikes", 16) .. tile:format(2, "ledge", 4)
    local tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16">' .. tiles .. "</tileset>"
    local world = maps.load(maps.tmx(tileset .. maps.layer("a", { 3, 3, [13] = 1, [14] = 1, [15] = 2 })))
    assert.same({ "lava 0 0 32 16", "spikes 32 0 48 16", "ledge 0 60 32 64" }, maps.shapes(world))
    assert.same(world:bodies(), world:bodies "hitbox")
  end)

  it("go by their image as it is now, where it can be read", function()
    local function load(tileset, gid, width, height)
      local image = width and ("P5 %d %d 255 "):format(width, height) .. ("x"):rep(width * height)
        or "no image"
      local text = maps.tmx(tileset .. maps.layer("a", { [13] = gid }))
      return maps.shapes((maps.load(text, { layers = { a = {} } }, { files = { ["art/a.pgm"] = image } })))[1]
    end
    local own = [[<tileset firstgid="1" tilewidth="16" tileheight="16">
      <tile id="0" %s><image source="art/a.pgm" %s/></tile></tileset>]]
    assert.equal("a 0 0 8 6", load(own:format("", ""), 1, 8, 6))
    assert.equal("a 0 0 8 6", load(own:format("", 'width="30" height="20"'), 1, 8, 6))
    assert.equal("a 0 0 30 20", load(own:format("", 'width="30" height="20"'), 1))
    assert.equal("a 0 0 3 2", load(own:format('width="3" height="2"', ""), 1, 8, 6))

    local sheet = [[<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" margin="1" spacing="2">
      <image source="art/a.pgm" width="35" height="17"/></tileset>]]
    assert.equal("a 0 0 16 16", load(sheet, 6, 53, 35))
    assert.error_matches(function()
      load(sheet, 5, 52, 35)
    end, "tile number 5 is in none")
  end)

  it("are decoration unless they have shapes or something makes them collidable", function()
    local cells = { PLAIN, 0, SLOPE }
    assert.same({ "slope 32 48 48 64" }, shapes_of(maps.layer("a", cells)))
    for _, properties in ipairs { { collidable = "true" }, { bodyType = "static" } } do
      local layer = maps.layer("a", cells, maps.properties(properties))
      assert.same({ "a 0 48 16 64", "slope 32 48 48 64" }, shapes_of(layer))
    end
    assert.same({}, shapes_of(maps.layer("a", cells, maps.properties { collidable = "false" })))
  end)

  it("come only from the layers that the script picks, with its options", function()
    local group = '<group name="g">' .. maps.layer("c", { [4] = PLAIN }) .. "</group>"
    local text = maps.tmx(
      maps.layer("a", { PLAIN, PLAIN })
        .. maps.layer("b", { SOLID })
        .. group
        .. objects '<object width="5" height="5"/>'
    )
    local world, found =
      maps.load(text, { layers = { a = { friction = 0.5, merge = false }, g = { name = "wall" } } })
    assert.same({ "a 0 48 16 64", "a 16 48 32 64", "wall 48 48 64 64" }, maps.shapes(world))
    assert.equal(0.5, world:find("a"):shapes()[1]:friction())
    assert.equal("rectangle", found[1].shape)
  end)

  it("join across the chunks of an infinite map, wherever those lie", function()
    local layer = [[<layer name="a" offsetx="0.5"><data encoding="csv">
      <chunk x="0" y="4" width="2" height="2">1,0,1,1</chunk>
      <chunk x="-2" y="4" width="2" height="2">0,1,0,0</chunk>
      <chunk x="4096" y="-4096" width="2" height="2">0,0,1,0</chunk></data></layer>]]
    assert.same(
      { "a -15.5 -32 32.5 0", "a 65536.5 65568 65552.5 65584" },
      shapes_of(layer, nil, 'infinite="1"')
    )
  end)

  it("take the size of their own image, or of the grid where the tileset says so", function()
    local tileset = [[<tileset firstgid="1" tilewidth="64" tileheight="64" tilecount="1" %s>
      <tile id="7"><image width="32" height="64"/></tile></tileset>]]
    for attributes, bounds in pairs {
      [""] = "0 0 32 64",
      ['tilerendersize="grid"'] = "0 0 16 16",
      ['tilerendersize="grid" fillmode="preserve-aspect-fit"'] = "4 0 12 16",
    } do
      local inner = tileset:format(attributes) .. maps.layer("a", { [13] = 8 })
      assert.same({ "a " .. bounds }, shapes_of(inner, { layers = { a = {} } }))
    end
  end)
end)

describe("a Tiled map's objects", function()
  it("become shapes of their own form", function()
    local world = maps.load(maps.tmx(objects [[
      <object name="ball" x="0" y="44" width="20" height="20"><ellipse/></object>
      <object name="pill" x="30" y="54" width="40" height="10"><capsule/></object>
      <object name="wire" x="80" y="64" width="10"/>
      <object name="notch" x="100" y="64"><polygon points="0,0 20,0 20,-20 10,-5 0,-20"/></object>
      <object name="tilted" x="200" y="64" width="10" height="10" rotation="45"/>
      <object name="old point" x="1" y="2"/>]]))
    assert.same({
      "ball 0 0 20 20",
      "pill 30 0 70 10",
      "wire 80 0 90 0",
      "notch 100 0 120 20",
      "tilted 192.929 -14.142 207.071 0",
    }, maps.shapes(world))
    for _, point in ipairs { { 2, 2 }, { 31, 1 }, { 110, 10 }, { 194, -1 } } do
      assert.is_false(solid_at(world, point[1], point[2]))
    end
  end)

  it("stretch, flip, turn and align their tile's shapes", function()
    local slope = ('<object gid="%d" x="10" y="64" width="32" height="8"/>'):format(SLOPE | FLIP_X)
    local coin = ('<object gid="%d" x="100" y="0" width="32" height="16" rotation="90"/>'):format(COIN)
    local world = maps.load(maps.tmx(objects(slope .. coin)))
    assert.same({ "slope 10 0 42 8", "coin 104 40 112 56" }, maps.shapes(world))
    assert.same({ true, false }, { solid_at(world, 12, 6), solid_at(world, 40, 6) })
    local centred = '<tileset firstgid="1" tilewidth="8" tileheight="4" objectalignment="center"/>'
    local inner = centred .. objects '<object gid="1" y="64"/>'
    assert.same({ "things -4 -2 4 2" }, shapes_of(inner, { layers = { things = {} } }))
  end)

  it("keep their bottom-left corner when flipped diagonally", function()
    local tileset = [[<tileset firstgid="1" tilewidth="16" tileheight="32">
      <tile id="1"><objectgroup><object width="4" height="2"/></objectgroup></tile></tileset>]]
    local object = '<object gid="%d" x="32" y="64" width="16" height="64"/>'
    local inner = objects(object:format(1 | FLIP_DIAGONAL) .. object:format(2 | FLIP_DIAGONAL))
    local world, found = maps.load(maps.tmx(tileset .. inner), { layers = { things = {} } })
    assert.same({ "things 32 0 96 16", "things 32 12 36 16" }, maps.shapes(world))
    assert.same({ 64, 8, 64, 16 }, { found[1].x, found[1].y, found[1].width, found[1].height })
  end)

  it("replace their template's form, and keep its name and size where they give none", function()
    local files = {
      ["line.tx"] = '<template><object name="edge"><polyline points="0,0 16,0"/></object></template>',
      ["ball.tj"] = '{"type":"template","object":{"name":"ball","width":8,"height":8,"ellipse":true}}',
    }
    local inner = objects [[
      <object template="line.tx" y="64"><polygon points="0,0 48,0 48,-16"/></object>
      <object template="line.tx" y="60" width="4" height="4"><ellipse/></object>
      <object template="ball.tj" name="" gid="0" y="56" width="0" height="0"/>
      <object template="ball.tj"><point/></object>]]
    local world, found = maps.load(maps.tmx(inner), nil, { files = files })
    assert.same({ "edge 0 0 48 16", "edge 0 0 4 4", "ball 0 0 8 8" }, maps.shapes(world))
    assert.same({ "polygon", "ellipse", "point" }, { found[1].shape, found[3].shape, found[4].shape })
  end)

  it("lose the loop where a hand-drawn outline overshoots, wherever the outline starts", function()
    local function polygon(points, first)
      local listed = table.concat(points, " ", first) .. " " .. table.concat(points, " ", 1, first - 1)
      return maps.tmx(objects(('<object y="48"><polygon points="%s"/></object>'):format(listed)))
    end
    for _, points in ipairs {
      { "0,0", "16,0", "16,16", "0,16", "0.3,-0.4" },
      { "0,0", "16,0", "16,16", "0,16", "0,0.2", "5,-0.3" },
      { "0,0", "16.5,0", "16,-0.5", "16,16", "0,16", "0.3,-0.4" },
    } do
      for first = 1, #points do
        local world = maps.load(polygon(points, first))
        assert.same({ true, true }, { solid_at(world, 1, 15), solid_at(world, 15, 1) })
        assert.is_false(solid_at(world, 0.28, 16.3))
      end
    end
    for _, eight in ipairs {
      { "0,0", "100,0", "100,100", "0,100", "8,-8" },
      { "0,0", "1,1.2", "1,0", "0,1" },
    } do
      assert.error_matches(function()
        maps.load(polygon(eight, 1))
      end, "crosses")
    end
  end)

  it("carry their name, class and properties, the nearest winning", function()
    local own =
      maps.properties { friction = "0.25", sensor = "True", one_way = "left", bodyType = "Kinematic" }
    local inner = maps.properties { layer = "ice", friction = "1.00", elasticity = "0.5" }
      .. ('<object name="lift" class="mover" width="4" height="4" rotation="90">%s</object>'):format(own)
    local world = carom.world { filters = { layers = { "ice" } } }
    local _, found = maps.load(maps.tmx(objects(inner)), nil, { world = world })
    local body = world:find "mover"
    local shape = body:shapes()[1]
    assert.equal(found.lift.body, body)
    assert.equal(found.lift, body:data())
    assert.same({ "lift", "kinematic", "ice" }, { body:name(), body:type(), shape:layer() })
    assert.same({ 0.25, 0.5, true }, { shape:friction(), shape:elasticity(), shape:sensor() })
    local x, y = shape:one_way()
    assert.near(-1, x * math.cos(body:angle()) - y * math.sin(body:angle()), 1e-9)
  end)
end)
