local maps = require "support.maps"

local PROJECT = [[{"propertyTypes":[
  {"type":"enum","name":"Kind","values":["static","dynamic"]},
  {"type":"class","name":"barrel","useAs":["object","tile"],"members":[
    {"name":"bodyType","type":"string","propertyType":"Kind","value":"dynamic"},
    {"name":"mass","type":"float","value":7},{"name":"friction","type":"float","value":0.5}]},
  {"type":"class","name":"ice","useAs":["layer","tileset","map"],"members":[
    {"name":"elasticity","type":"float","value":0.25}]},
  {"type":"class","name":"Vector","members":[
    {"name":"x","type":"float","value":1},{"name":"y","type":"float","value":2},{"name":"z","value":3}]},
  {"type":"class","name":"Path","members":[{"name":"steps","type":"int","value":4},
    {"name":"to","type":"class","propertyType":"Vector","value":{"x":10}}]},
  {"type":"class","name":"Loop","members":[{"name":"again","type":"class","propertyType":"Loop","value":{}}]}
]}]]

local function object(attributes, inner)
  local text = '<objectgroup><object name="it" width="4" height="4" %s>%s</object></objectgroup>'
  return text:format(attributes, inner or "")
end

--- The map lies two folders below the project.
local function load(inner, options, files, attributes)
  local setting = { name = "maps/one/map.tmx", files = files or { ["game.tiled-project"] = PROJECT } }
  return maps.load(maps.tmx(inner, attributes), options, setting)
end

describe("a class in the Tiled project above a map", function()
  it("gives an object its defaults, under the object's own properties", function()
    local _, objects = load(object('type="barrel"', maps.properties { mass = "9" }))
    assert.same({ "dynamic", 9 }, { objects.it.body:type(), objects.it.body:mass() })
    assert.same({ bodyType = "dynamic", mass = "9", friction = 0.5 }, objects.it.properties)
  end)

  it("gives them to tiles, tilesets, layers and the map", function()
    local tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16" %s><tile id="0" type="barrel">'
      .. maps.properties { friction = "0.75" }
      .. "</tile></tileset>"
    for _, inner in ipairs {
      tileset:format 'class="ice"' .. maps.layer("a", { 1 }),
      tileset:format "" .. '<group class="ice">' .. object 'gid="1"' .. "</group>",
    } do
      local world, _, map = load(inner, nil, nil, 'class="ice"')
      local body = world:find "barrel"
      assert.same({ "dynamic", 7 }, { body:type(), body:mass() })
      assert.same({ 0.75, 0.25 }, { body:shapes()[1]:friction(), body:shapes()[1]:elasticity() })
      assert.same({ elasticity = 0.25 }, map.properties)
    end
  end)

  it("holds only for what it may be used as", function()
    assert.same({}, select(2, load(object 'type="ice"')).it.properties)
  end)

  it("fills in the members of a property, however they nest", function()
    local _, objects = load(object(
      "",
      [[<properties>
      <property name="loop" type="class" propertytype="Loop"/>
      <property name="path" type="class" propertytype="Path"><properties>
        <property name="to" type="class" propertytype="Vector"><properties>
          <property name="y" type="float" value="20"/></properties></property>
      </properties></property></properties>]]
    ))
    assert.same(
      { path = { steps = 4, to = { x = 10, y = 20, z = 3 } }, loop = { again = {} } },
      objects.it.properties
    )
  end)

  it("may be an object type of an older project, in XML or JSON", function()
    for name, text in pairs {
      ["types.xml"] = [[<objecttypes><objecttype name="barrel">
        <property name="dynamic" type="bool" default="true"/></objecttype></objecttypes>]],
      ["types.json"] = '[{"name":"barrel","properties":[{"name":"dynamic","type":"bool","value":true}]}]',
    } do
      local files = { [name] = text, ["maps/a.tiled-project"] = ('{"objectTypesFile":"../%s"}'):format(name) }
      assert.equal("dynamic", load(object 'type="barrel"', nil, files):find("it"):type())
    end
  end)

  it("comes from the nearest project, or from none", function()
    local files = { ["game.tiled-project"] = PROJECT, ["maps/own.tiled-project"] = "{}" }
    assert.equal("static", load(object 'type="barrel"', nil, files):find("it"):type())
    assert.equal("static", load(object 'type="barrel"', { project = false }):find("it"):type())
  end)

  it("comes from the project that the script names", function()
    local folder <close> = require("support.cli").folder { ["far.tiled-project"] = PROJECT }
    local options = { project = folder.path .. "/far.tiled-project" }
    assert.equal("dynamic", load(object 'type="barrel"', options, {}):find("it"):type())
    assert.error_matches(function()
      load("", { project = "gone.tiled-project" })
    end, "cannot read .*gone")
  end)

  it("is refused if two projects have it, or if the project is damaged", function()
    assert.error_matches(function()
      load(object 'type="barrel"', nil, { ["a.tiled-project"] = PROJECT, ["b.tiled-project"] = PROJECT })
    end, 'the class "barrel" is in both .*a%.tiled%-project and .*b%.tiled%-project')
    assert.error_matches(function()
      load(object 'type="barrel"', nil, { ["a.tiled-project"] = PROJECT:sub(1, 99) })
    end, "a%.tiled%-project: not valid JSON")
  end)
end)
