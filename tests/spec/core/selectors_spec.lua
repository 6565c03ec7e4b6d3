local carom = require "carom"
local scene = require "support.scene"

describe("a selector", function()
  local world, hero, head, first, second

  before_each(function()
    world = carom.world { filters = { layers = { "team", "prop" }, collide = { team = { "prop" } } } }
    hero = world:body { name = "hero", circle = 10, layer = "team" }
    head = hero:shape { name = "head", circle = 5, offset = { 0, 20 }, layer = "team" }
    first =
      world:body { name = "crate", type = "static", position = { 14, 0 }, box = { 10, 10 }, layer = "prop" }
    second = world:body { name = "crate", position = { 100, 0 }, box = { 10, 10 }, layer = "prop" }
  end)

  it("matches a body's name, a shape's name or a layer", function()
    assert.same({ 2, 3 }, { first:id(), second:id() })
    assert.same({ "crate", "crate" }, scene.names(world:bodies "crate"))
    assert.equal(hero, world:find "head")
    assert.equal(hero, world:find "team")
    assert.same({ "hero" }, scene.names(world:bodies "team"))
  end)

  it("matches a body or shape handle", function()
    assert.equal(second, world:find(second))
    assert.equal(hero, world:find(head))
  end)

  it("matches any of a list, oldest body first and each once", function()
    assert.same({ "hero", "crate" }, scene.names(world:bodies { second, "head", "hero" }))
  end)

  it('matches anything as "*", a body without shapes too', function()
    world:body { name = "empty" }
    assert.same({ "hero", "crate", "crate", "empty" }, scene.names(world:bodies "*"))
    assert.equal(4, #world:bodies())
    assert.equal("empty", world:find("empty"):name())
  end)

  it("finds the oldest live match, or nil", function()
    assert.equal(first, world:find "crate")
    first:destroy()
    world:body { name = "crate", position = { 200, 0 } }
    assert.equal(second, world:find "crate")
    assert.is_nil(world:find(first))
    assert.is_nil(world:find "unicorn")
    assert.same({}, world:bodies "unicorn")
  end)

  it("keeps finding the right bodies as shapes come, go and change layer", function()
    local function scan(word)
      local ids = {}
      for _, body in ipairs(world:bodies()) do
        local matches = body:name() == word
        for _, shape in ipairs(body:shapes()) do
          matches = matches or shape:name() == word or shape:layer() == word
        end
        ids[#ids + 1] = matches and body:id() or nil
      end
      return ids
    end
    local words = { "team", "prop", "head" }
    math.randomseed(1)
    for _ = 1, 300 do
      local bodies, word, layer = world:bodies(), words[math.random(3)], words[math.random(2)]
      local body, choice = bodies[math.random(#bodies + 1)], math.random(6)
      local shape = body and body:shapes()[1]
      if not body or choice == 1 then
        world:body { name = word, circle = 1, layer = layer }
      elseif not shape or choice == 2 then
        body:shape { name = word, circle = 1, layer = layer }
      elseif choice < 6 then
        shape:set_layer(layer)
      else
        (math.random(2) == 1 and shape or body):destroy()
      end
      local expected, oldest, found = scan(word), world:find(word), {}
      for i, match in ipairs(world:bodies(word)) do
        found[i] = match:id()
      end
      assert.same(expected, found)
      assert.equal(expected[1], oldest and oldest:id())
    end
  end)

  it("tells one shape of a body from another", function()
    world:step()
    assert.is_true(world:touching("hero", "crate"))
    assert.is_true(world:touching("prop", hero))
    assert.is_false(world:touching("head", "crate"))
    assert.is_false(world:touching(hero, second))
  end)

  it("is refused where one object is needed and several match", function()
    scene.refuses(function()
      world:verdict("crate", "head")
    end, "crate")
    scene.refuses(function()
      world:joint { type = "pin", a = "crate", b = hero }
    end, "crate")
  end)

  it("is an error with a suggestion in events and touching, when the name never existed", function()
    scene.refuses(function()
      world:events { a = "crat" }
    end, '"crat"', "crate")
    scene.refuses(function()
      world:events { b = { "hero", "heed" } }
    end, '"heed"', "head")
    scene.refuses(function()
      world:touching("hero", "porp")
    end, '"porp"', "prop")
  end)

  it("still names a body that has gone", function()
    world:step()
    hero:destroy()
    assert.is_false(world:touching("hero", "crate"))
    for _, selector in ipairs { "hero", "team", hero } do
      assert.equal(2, #world:events { a = selector })
    end
  end)

  it("of a handler may name what comes later", function()
    local calls = 0
    world:on("begin", "ghost", function()
      calls = calls + 1
    end)
    world:body { name = "ghost", position = { 100, 0 }, circle = 1, layer = "team" }
    world:step()
    assert.equal(1, calls)
  end)

  it("is refused when it belongs to another world or is no selector", function()
    local stranger = carom.world({}):body {}
    scene.refuses(function()
      world:find(stranger)
    end, "world")
    scene.refuses(function()
      world:bodies(true)
    end, "selector")
  end)
end)
