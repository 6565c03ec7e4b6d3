local carom = require "carom"
local scene = require "support.scene"

describe("destroying in handlers", function()
  it("may go on from handler to handler within one step", function()
    local world, crate = scene.rest()
    local second = world:body { name = "second", position = { 200, 9.95 }, box = { 20, 20 } }
    world:step(3)
    local seen = {}
    world:on("post_solve", "crate", function()
      crate:destroy()
    end)
    world:on("separate", function(_, body, contact)
      seen[#seen + 1] = body:name() .. " " .. contact.reason
      second:destroy()
    end)
    world:step()
    assert.same({ "crate destroyed", "second destroyed" }, seen)
    assert.same(
      { "4 separate ground crate destroyed", "4 separate ground second destroyed" },
      scene.log(world, { event = "separate" })
    )
  end)

  it("runs down a long row without recursion", function()
    local world = carom.world {}
    for i = 1, 2000 do
      world:body { position = { i * 9, 0 }, circle = 5, sensor = true }
    end
    world:step()
    world:on("separate", function(a, b)
      a:destroy()
      b:destroy()
    end)
    world:find("*"):destroy()
    assert.same({}, world:bodies())
    assert.equal(1999, #world:events { event = "separate" })
  end)

  it("does nothing the second time", function()
    local world, crate = scene.rest()
    world:on("begin", function()
      crate:destroy()
    end)
    world:on("separate", function()
      crate:destroy()
    end)
    world:step(2)
    assert.same({ "1 begin ground crate", "1 separate ground crate destroyed" }, scene.log(world))
  end)

  it("collects a coin once, though two shapes touch it together", function()
    local world = carom.world {}
    local player = world:body { name = "player", box = { 20, 30 }, velocity = { 120, 0 } }
    player:shape { circle = 10, offset = { 0, 12 } }
    for x = 50, 150, 50 do
      world:body { name = "coin", type = "static", position = { x, 12 }, box = { 10, 10 }, sensor = true }
    end
    local score = 0
    world:on("begin", "player", "coin", function(_, coin)
      score = score + 1
      coin:destroy()
    end)
    world:run(2)
    assert.equal(3, score)
    assert.equal(#world:events { event = "begin" }, #world:events { event = "separate" })
  end)

  it("ends the calls of begin, enter and post_solve for that body, other handlers' too", function()
    local world, crate = scene.rest()
    world:on("begin", function()
      crate:destroy()
    end)
    local calls = scene.calls(world, { "begin", "enter", "post_solve" })
    world:step()
    assert.same({}, calls)
  end)

  it("brings separate only where begin was delivered, and exit only where enter was", function()
    local world = carom.world {}
    local coin = world:body { name = "coin", circle = 5, sensor = true }
    world:body { name = "first", position = { -8, 0 }, circle = 5 }
    world:body { name = "second", position = { 8, 0 }, circle = 5 }
    local calls = scene.calls(world, { "begin", "enter", "separate", "exit" })
    world:on("begin", function()
      coin:destroy()
    end)
    world:step()
    assert.same({ "begin coin first", "separate coin first" }, calls)
  end)
end)

describe("destroying between steps", function()
  it("is logged and handled at once, under the last step's number", function()
    local world, crate = scene.rest()
    world:step(7)
    local calls = scene.calls(world, { "separate", "exit" })
    crate:destroy()
    assert.same({ "separate ground crate", "exit ground crate" }, calls)
    assert.same({ "7 separate ground crate destroyed" }, scene.log(world, { event = "separate" }))
    assert.is_false(world:touching("ground", "crate"))
  end)

  it("raises a handler's error from destroy, with the body gone all the same", function()
    local world, crate = scene.rest()
    world:step()
    world:on("separate", function()
      error "boom"
    end)
    scene.refuses(function()
      crate:destroy()
    end, "boom")
    assert.is_true(crate:destroyed())
    world:step()
    assert.equal(2, #world:events {})
  end)

  it("refuses a step from the handlers that it runs", function()
    local world, crate = scene.rest()
    world:step()
    world:on("separate", function()
      world:step()
    end)
    scene.refuses(function()
      crate:destroy()
    end, "handler")
  end)

  it("lets what stood on the body fall", function()
    local world, crate, ground = scene.rest()
    world:step(10)
    ground:destroy()
    assert.is_nil(crate:grounded())
    world:step(4)
    scene.near_vector({ 0, -60 }, { crate:velocity() }, 1e-6)
  end)
end)
