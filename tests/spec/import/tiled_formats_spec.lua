local carom = require "carom"
local cli = require "support.cli"
local maps = require "support.maps"
local scene = require "support.scene"

local CAVE = {
  "ground 0 0 160 32",
  "slope 80 32 96 48",
  "slope 112 32 128 48",
  "ledge 0 60 48 64",
  "coin 20 68 28 76",
  "coin 36 68 44 76",
  "door 210 66 220 96",
  "pond 240 76 280 96",
  "rail 300 76 330 96",
  "crate 340 76 360 86",
}

-- Eight empty cells and then eight of tile 1, as `zstd -19` packs them.
local ZSTD = "KLUv/QRoVQAAEAABAgBuIw24AmzB/gs="

local function beside_cave()
  return {
    ["cave.tsx"] = cli.read(maps.folder .. "cave.tsx"),
    ["crate.tx"] = cli.read(maps.folder .. "crate.tx"),
  }
end

local function refuses(name, text, ...)
  local world = carom.world {}
  local folder <close> = cli.folder { [name] = text }
  scene.refuses(function()
    world:tiled(folder.path .. "/" .. name)
  end, name, ...)
  assert.same({}, world:bodies())
end

local function with_data(attributes, data)
  return maps.tmx(
    ('<layer name="a" width="2" height="1"><data %s>%s</data></layer>'):format(attributes, data)
  )
end

describe("Tiled's formats", function()
  -- cave.tmj and cave.lua are cave.tmx as Tiled 1.8 exports it.
  for _, name in ipairs { "cave.tmx", "cave.tmj", "cave.lua" } do
    it("include that of " .. name, function()
      local world = carom.world {}
      local objects, map = world:tiled("maps/" .. name)
      assert.same(CAVE, maps.shapes(world))
      assert.same(world:bodies(), map.bodies)
      assert.same({ title = "Höhle & co" }, map.properties)
      assert.equal(7, #objects)
      local start, crate = objects.start, objects.crate.body
      assert.same(
        { "point", "spawn", "props", 208, 56 },
        { start.shape, start.class, start.map_layer, start.x, start.y }
      )
      assert.same({ lives = 3 }, start.properties)
      assert.same({ { 300, 96 }, { 310, 76 }, { 330, 76 } }, objects.rail.points)
      assert.same(
        { "dynamic", 0.75, 0.25 },
        { crate:type(), crate:shapes()[1]:friction(), crate:shapes()[1]:elasticity() }
      )
      assert.is_true(world:find("coin"):shapes()[1]:sensor())
      assert.same({ 0, 1 }, { world:find("ledge"):shapes()[1]:one_way() })
    end)

    it("allow a byte order mark and CRLF in " .. name, function()
      local text = "\xef\xbb\xbf" .. cli.read(maps.folder .. name):gsub("\n", "\r\n")
      assert.same(CAVE, maps.shapes((maps.load(text, nil, { name = name:upper(), files = beside_cave() }))))
    end)
  end

  it("hold tiles as CSV, elements, base64, zlib or gzip", function()
    local flipped = 3 | 1 << 31
    local texts = {
      with_data('encoding="csv"', "\n0,\n" .. flipped .. "\n"),
      with_data("", '<tile/><tile gid="' .. flipped .. '"/>'),
    }
    for _, compression in ipairs { "", "zlib", "gzip" } do
      local attributes = ('encoding="base64" compression="%s"'):format(compression)
      table.insert(texts, with_data(attributes, "\n " .. maps.packed({ 0, flipped }, compression) .. "\n"))
    end
    for _, text in ipairs(texts) do
      local world = maps.load(text)
      assert.same({ "slope 16 48 32 64" }, maps.shapes(world))
      assert.equal(1, #world:query_point(17, 60))
    end
  end)

  it("hold tiles as Zstandard", function()
    local layer =
      '<layer name="a" width="4" height="4"><data encoding="base64" compression="zstd">%s</data></layer>'
    assert.same({ "a 0 0 64 32" }, maps.shapes((maps.load(maps.tmx(layer:format(ZSTD))))))
  end)

  it("include the JSON from before Tiled 1.2", function()
    local world = maps.load(
      [[{"orientation":"orthogonal","width":3,"height":1,"tilewidth":16,"tileheight":16,
      "layers":[{"type":"tilelayer","name":"a","width":3,"height":1,"data":[1,2,3]}],
      "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,
        "tiles":{"2":{"type":"spike","objectgroup":{"properties":{"friction":0.25},
          "objects":[{"x":0,"y":8,"width":8,"height":8}]}}},
        "tileproperties":{"0":{"collides":true,"friction":"0.5"}},
        "tilepropertytypes":{"0":{"collides":"bool","friction":"float"}}}]}]],
      nil,
      { name = "old.json" }
    )
    assert.same({ "a 0 0 16 16", "spike 32 0 40 8" }, maps.shapes(world))
    assert.equal(0.5, world:find("a"):shapes()[1]:friction())
    assert.equal(0.25, world:find("spike"):shapes()[1]:friction())
  end)

  it("may be mixed, with each path taken from the file that holds it", function()
    local files = {
      ["art/set.tsj"] = [[{"type":"tileset","tilewidth":16,"tileheight":16,"tiles":[{"id":1,"class":"rock",
        "properties":[{"name":"collidable","type":"bool","value":true}]}]}]],
      ["art/rock.tj"] = [[{"type":"template","tileset":{"firstgid":1,"source":"set.tsj"},
        "object":{"gid":2}}]],
      ["art/set.lua"] = "return { tilewidth = 8, tileheight = 8, properties = { collidable = true } }",
    }
    local map = ([[return { orientation = "orthogonal", width = 1, height = 1,
      tilewidth = 16, tileheight = 16,
      tilesets = { { firstgid = 1, filename = "gone.tsx", exportfilename = "art/set.lua" },
        { firstgid = 10, filename = "art/set.tsj" } },
      layers = { { type = "objectgroup", objects = { { template = "art/rock.tj", x = 50, y = 16 } } },
        { type = "tilelayer", name = "a", encoding = "base64", compression = "gzip",
          chunks = { { x = 0, y = 0, width = 2, height = 1, data = "%s" } } } } }]]):format(
      maps.packed({ 1, 11 }, "gzip")
    )
    local world = maps.load(map, nil, { name = "map.lua", files = files })
    assert.same({ "rock 50 0 66 16", "rock 16 0 32 16", "a 0 0 8 8" }, maps.shapes(world))
  end)
end)

describe("world:tiled refuses by name, and adds nothing for,", function()
  it("a file that is no orthogonal map", function()
    refuses("a.tmx", maps.tmx(""):gsub("orthogonal", "isometric"), '"isometric"; only orthogonal')
    refuses("a.tsx", "<tileset/>", 'not a Tiled map: its type is "tileset"')
    refuses("a.png", "", "not a Tiled map")
    refuses("a.tmx", "<map>\n<layer>\n</map>", "line 3: not valid XML")
    refuses("a.tmj", '{\n"width": }', "not valid JSON", "line 2")
    refuses("a.tmj", ("["):rep(300000), "not valid JSON")
    refuses("a.lua", "return os.exit()", "line 1: a map file has no globals")
    refuses("a.lua", "while true do end", "runs too long")
    refuses("a.tmx", maps.tmx(("<group>"):rep(50) .. ("</group>"):rep(50)), "nested more than 32")
    refuses("a.lua", "return " .. ("{"):rep(300), "brackets or operators are nested too deeply")
  end)

  it("a missing tileset, template or tile", function()
    refuses(
      "a.tmx",
      maps.tmx '<tileset firstgid="1" source="gone.tsx"/>',
      "tileset 1: cannot read",
      "gone.tsx"
    )
    refuses(
      "a.tmx",
      maps.tmx '<objectgroup><object id="4" template="gone.tx"/></objectgroup>',
      "object 4",
      "gone.tx"
    )
    refuses("a.tmx", with_data("", "1,99"), 'layer "a": tile number 99 is in none of the tilesets')
  end)

  it("damaged tile data", function()
    local zlib = 'encoding="base64" compression="zlib"'
    refuses("a.tmx", with_data("", "1"), "holds 1 tiles, not 2")
    refuses("a.tmx", with_data("", "1,x"), 'got "x"')
    refuses("a.tmx", with_data('encoding="base64"', "AA!A"), "not valid base64")
    refuses("a.tmx", with_data('encoding="base64" compression="zstd"', "AAAA"), "zstd data is damaged")
    refuses("a.tmx", with_data('encoding="base64" compression="lzma"', "AAAA"), 'compression "lzma"')
    refuses("a.tmx", with_data(zlib, maps.packed({ 1, 1 }, "zlib"):sub(1, 12)), "damaged or cut short")
    local chunk = '<chunk x="0" y="0" width="1" height="1">1</chunk>'
    refuses("a.tmx", with_data("", chunk:rep(2)), "chunks overlap")
  end)

  it("more data than it says, or than the limit", function()
    local bomb = maps.base64((require("zlib").deflate()(("\0"):rep(1 << 23), "finish")))
    refuses("a.tmx", with_data('encoding="base64" compression="zlib"', bomb), "more than its 2 tiles")
    refuses("a.tmx", with_data('encoding="base64" compression="zstd"', ZSTD), "more than its 2 tiles")
    refuses("a.tmx", maps.tmx '<layer width="5000" height="5000"/>', "more than 16777216 cells")
  end)

  it("a lack of memory in a decoder, which is not the file's fault", function()
    local texts = {
      ["a.tmj"] = "{}",
      ["a.tmx"] = with_data('encoding="base64" compression="zlib"', maps.packed({ 1, 1 }, "zlib")),
    }
    local function run_out()
      error("not enough memory", 0)
    end
    stub(require "dkjson", "decode", run_out)
    stub(require "zlib", "inflate").returns(run_out)
    finally(function()
      require("dkjson").decode:revert()
      require("zlib").inflate:revert()
    end)
    for name, text in pairs(texts) do
      refuses(name, text, ": not enough memory")
    end
  end)

  it("a bad object or property", function()
    local function with_object(inner)
      local layer =
        '<objectgroup name="b"><object id="7" name="gate" width="5" height="5">%s</object></objectgroup>'
      return maps.tmx(maps.layer("a", { 1 }) .. layer:format(inner))
    end
    local place = 'layer "b": object 7 "gate": '
    refuses("a.tmx", with_object '<polygon points="0,0 9,9 9,0 0,9"/>', place, "crosses")
    refuses(
      "a.tmx",
      with_object(maps.properties { friction = "0,5" }),
      place .. "friction must be a number",
      '"0,5"'
    )
    refuses("a.tmx", with_object(maps.properties { bodyType = "dinamic" }), place, 'did you mean "dynamic"')
    refuses("a.tmx", with_object(maps.properties { one_way = "north" }), place .. "one_way must be")
  end)

  it("a misspelt option or map layer", function()
    local world = carom.world {}
    for wanted, options in pairs {
      ['did you mean "ground"'] = { layers = { props = {}, Ground = {} } },
      ['did you mean "layers"'] = { layer = {} },
      ["friction"] = { layers = { ground = { frction = 1 } } },
    } do
      scene.refuses(function()
        world:tiled("maps/cave.tmx", options)
      end, wanted)
    end
    assert.same({}, world:bodies())
  end)
end)
