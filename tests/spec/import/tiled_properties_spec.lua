local carom = require "carom"
local maps = require "support.maps"

--- A map with one object, "it", of 16 by 16 px. `inner` is XML, or else its properties by name.
local function with_object(inner, attributes)
  local object = '<objectgroup name="o"><object name="it" width="16" height="16" %s>%s</object></objectgroup>'
  return maps.tmx(object:format(attributes or "", type(inner) == "table" and maps.properties(inner) or inner))
end

local function body_with(inner, options, setting)
  local _, objects = maps.load(with_object(inner), options, setting)
  return objects.it.body, objects.it.body and objects.it.body:shapes()[1]
end

local function refuses(fragment, ...)
  local ok, problem = pcall(...)
  assert.is_false(ok)
  assert.matches(fragment, problem, 1, true)
end

describe("a map's properties", function()
  it("read alike from XML, JSON and Lua", function()
    local head = '"orientation":"orthogonal","width":1,"height":1,"tilewidth":1,"tileheight":1'
    for name, text in pairs {
      ["a.tmx"] = maps.tmx [[<properties>
        <property name="n" type="float" value="1.5"/><property name="text">a&#10;b</property>
        <property name="door" type="object" value="7"/>
        <property name="c" type="class"><properties><property name="on" type="bool" value="false"/>
          <property name="l" type="list"><item type="object" value="7"/></property></properties></property>
        <property name="l" type="list"><item type="int" value="1"/><item value="2"/>
          <item type="list"><item type="bool" value="true"/></item></property>
        </properties>]],
      ["a.tmj"] = "{" .. head .. [[,"properties":[
        {"name":"n","type":"float","value":1.5},{"name":"text","type":"string","value":"a\nb"},
        {"name":"door","type":"object","value":7},
        {"name":"c","type":"class","value":{"on":false,"l":[{"type":"object","value":7}] } },
        {"name":"l","type":"list","value":[{"type":"int","value":1},{"type":"string","value":"2"},
          {"type":"list","value":[{"type":"bool","value":true}] }] }] }]],
      ["a.lua"] = "return {" .. head:gsub('"(%a+)":', "%1=") .. [[, properties = {
        n = 1.5, text = "a\nb", door = { id = 7 }, c = { on = false, l = { 7 } },
        l = { 1, "2", { true } } } }]],
    } do
      local _, _, map = maps.load(text, nil, { name = name })
      local expected =
        { n = 1.5, text = "a\nb", door = 7, c = { on = false, l = { 7 } }, l = { 1, "2", { true } } }
      assert.same(expected, map.properties, name)
    end
  end)

  it("make a dynamic character, from a flag or a class", function()
    local body = body_with { character = true }
    assert.same({ "dynamic", 0 }, { body:type(), body:character().step_height })
    body = body_with [[<properties><property name="character" type="class"><properties>
      <property name="step_height" type="float" value="4"/></properties></property></properties>]]
    assert.equal(4, body:character().step_height)
  end)

  it("set every option that is a number, a flag or a vector", function()
    local checked = 0
    local texts = { number = "0.5", boolean = "true", vector = "0, 1" }
    local values = { number = { 0.5 }, boolean = { true }, vector = { 0, 1 } }
    for _, key in ipairs(require("carom.core").option_keys()) do
      local owner =
        select(key.of_shape and 2 or 1, body_with { dynamic = "true", [key.name] = texts[key.type] })
      if texts[key.type] and owner[key.name] and key.name ~= "position" and key.name ~= "angle" then
        assert.same(values[key.type], { owner[key.name](owner) }, key.name)
        checked = checked + 1
      end
    end
    assert.is_true(checked >= 12)
  end)

  it("give a mass by density, and none by a density of 0", function()
    assert.equal(512, body_with({ bodyType = "dynamic", density = "2" }):mass())
    assert.equal(1, body_with({ bodyType = "dynamic", density = "0", mass = "0" }):mass())
  end)

  it("move and thicken the drawn shape, and give it a filter", function()
    assert.same({ 0, 45, 18, 63 }, { select(2, body_with { offset = "1,-2", rounding = "1" }):bounds() })
    local _, shape = body_with [[<properties><property name="filter" type="class"><properties>
      <property name="category" type="int" value="4"/></properties></property></properties>]]
    assert.equal(4, shape:filter().category)
  end)

  it("are known by the names that other tools use", function()
    for _, given in ipairs { { dynamic = "true" }, { type = "Dynamic" }, { bodyType = "DynamicBody" } } do
      assert.equal("dynamic", body_with(given):type())
    end
    assert.equal("kinematic", body_with({ kinematic = "true", dynamic = "false" }):type())
    local body, shape = body_with { fixedRotation = "true", isSensor = "true", gravityScale = "2" }
    assert.same({ true, true, 2 }, { body:fixed_rotation(), shape:sensor(), body:gravity_scale() })
  end)

  it("include collides, which overrules a picked layer", function()
    local tile = '<tile id="%d">%s</tile>'
    local tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16">'
      .. tile:format(0, maps.properties { collides = "true" })
      .. tile:format(1, maps.properties { collides = "false" })
      .. "</tileset>"
    for _, options in ipairs { {}, { layers = { a = {} } } } do
      local world = maps.load(maps.tmx(tileset .. maps.layer("a", { 1, 2, 2, 1 })), options)
      assert.same({ "a 0 48 16 64", "a 48 48 64 64" }, maps.shapes(world))
    end
  end)

  it("are the game's own where they are of another kind", function()
    local body, shape =
      body_with { layer = "2", type = "sky", velocity = "80", offset = "4", filter = "blur", name = "x" }
    assert.same({ "it", "static", 0, 48, 16, 64 }, { body:name(), body:type(), shape:bounds() })
    assert.truthy(body_with '<properties><property name="layer" type="int" value="2"/></properties>')
    assert.truthy(body_with [[<properties><property name="filter" type="class"><properties>
      <property name="categoryBits" type="int" value="4"/></properties></property></properties>]])
    local world = carom.world { filters = { layers = { "2" } } }
    assert.equal("2", select(2, body_with({ layer = "2" }, nil, { world = world })):layer())
  end)

  it("are refused for a bad number only where a body is made with it", function()
    refuses('object 1 "it": mass must be a number', body_with, { mass = "heavy" })
    refuses("velocity: y must be a number", body_with, { velocity = "1,up" })
    assert.is_nil((body_with { mass = "heavy", collidable = "false" }))
    local function choose()
      return { mass = false }
    end
    assert.truthy(body_with({ mass = "heavy" }, { choose = choose }))
  end)

  it("keep tiles apart that are sensors by their layer", function()
    local world = carom.world { filters = { layers = { coin = { sensor = true } }, rules = "chipmunk" } }
    local layer = maps.layer("a", { 6, 6 }, maps.properties { layer = "coin", collides = "true" })
    maps.load(maps.tmx(layer), nil, { world = world })
    assert.equal(2, #world:bodies())
    assert.equal(2, #world:tiles { size = 1, rows = { "oo" }, legend = { o = { layer = "coin" } } })
  end)
end)

describe("choose", function()
  local TILESET = [[<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">
      <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
      <tile id="1" type="bush"><objectgroup><object width="4" height="4"/></objectgroup></tile>
      </tileset>]]
  local OBJECTS = [[<objectgroup name="o"><object name="start" class="spawn" x="8" y="40"/>
      <object name="box" y="60" width="4" height="4">
      <properties><property name="friction" value="0.1"/></properties></object></objectgroup>]]
  local TEXT =
    maps.tmx(TILESET .. maps.layer("a", { 1, 1, 2, 3 }, maps.properties { depth = "far" }) .. OBJECTS)

  it("picks, drops and configures tiles and objects, and leaves the rest to the map", function()
    local function choose(item)
      if item.properties.solid then return { name = "rock", friction = 0.7 } end
      if item.class == "spawn" then return { name = "hero", type = "dynamic", circle = 3, mass = 5 } end
      if item.class == "bush" then return false end
    end
    local world, objects = maps.load(TEXT, { choose = choose })
    assert.same({ "rock 0 48 32 64", "hero 5 21 11 27", "box 0 0 4 4" }, maps.shapes(world))
    assert.same({ 0.7, 5 }, { world:find("rock"):shapes()[1]:friction(), objects.start.body:mass() })
  end)

  it("sees each different tile once, and overrules properties", function()
    local seen = {}
    local function choose(item)
      seen[#seen + 1] = item
      return item.name == "box" and { friction = 0.9 } or item.tile == 2
    end
    local world, objects = maps.load(TEXT, { choose = choose })
    assert.same({ "a 48 48 64 64", "box 0 0 4 4" }, maps.shapes(world))
    assert.equal(0.9, objects.box.body:shapes()[1]:friction())
    assert.same({ 5, objects.start }, { #seen, seen[4] })
    assert.same({
      class = "bush",
      shape = "tile",
      tile = 1,
      tileset = "set",
      properties = {},
      map_layer = "a",
      layer_properties = { depth = "far" },
    }, seen[2])
  end)

  it("adds nothing if it fails or returns something wrong", function()
    for fragment, choice in pairs {
      ["must return a table of options"] = 5,
      ['did you mean "friction"'] = { frction = 1 },
      ["the map gives the position"] = { position = { 0, 0 } },
      ["no good"] = error,
    } do
      local world = carom.world {}
      local function choose(item)
        return item.name ~= "box" or choice == error and error "no good" or choice
      end
      refuses(fragment, maps.load, TEXT, { choose = choose }, { world = world })
      assert.same({}, world:bodies())
    end
    refuses("choose must be a function", maps.load, TEXT, { choose = {} })
  end)
end)
