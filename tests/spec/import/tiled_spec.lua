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

  it("have typed properties", function()
    local _, found = maps.load(maps.tmx(objects [[<object><properties>
      <property name="n" type="float" value="1.5"/><property name="text">a&#10;b</property>
      <property name="c" type="class">
        <properties><property name="on" type="bool" value="false"/></properties></property>
      <property name="l" type="list"><item type="int" value="1"/><item value="2"/></property>
      </properties></object>]]))
    assert.same({ n = 1.5, text = "a\nb", c = { on = false }, l = { 1, "2" } }, found[1].properties)
  end)
end)
