-- What a change of filter does to a contact that is under way.
local carom = require "carom"
local filters = require "support.filters"

-- A box at rest on a floor. Also returns the calls that handlers get, such as "3 begin".
local function resting(options, floor_keys, box_keys)
  options.gravity = { 0, -10 }
  local world, calls = carom.world(options), {}
  floor_keys.type, floor_keys.box, floor_keys.position = "static", { 200, 100 }, { 0, -50 }
  box_keys.name, box_keys.box, box_keys.position = "box", { 20, 20 }, { 0, 9.95 }
  local floor, box = world:body(floor_keys), world:body(box_keys)
  for _, kind in ipairs { "begin", "enter", "separate", "exit" } do
    world:on(kind, function()
      calls[#calls + 1] = world:steps() .. " " .. kind
    end)
  end
  world:step(2)
  return world, floor, box, calls
end

local function log(world)
  local lines = {}
  for i, event in ipairs(world:events {}) do
    lines[i] = ("%d %s %s"):format(
      event.step,
      event.event,
      event.reason or event.pushes .. (event.notify and "!" or "")
    )
  end
  return lines
end

describe("a filter change during a contact", function()
  it("ends it on the next step, and a change back begins another", function()
    local world, _, box, calls = resting({ rules = "box2d" }, {}, {})
    box:set_filter { mask = 0 }
    assert.equal(1, #log(world))
    world:step(2)
    box:set_filter { mask = "all" }
    world:step()
    assert.same({ "1 begin b!", "3 separate filtered", "5 begin b!" }, log(world))
    assert.same({ "1 begin", "1 enter", "3 separate", "3 exit", "5 begin", "5 enter" }, calls)
  end)

  it("logs nothing if the verdict stays", function()
    local world, _, box = resting({ rules = "box2d" }, {}, {})
    box:set_filter { category = 2, group = 5 }
    world:step(2)
    assert.same({ "1 begin b!" }, log(world))
  end)

  it("is a separate and a begin, with no exit or enter, if the pair still meets", function()
    local world, _, box, calls = resting({ rules = "spritekit" }, {}, { filter = { contact_test = 1 } })
    box:set_filter { collision = 0 }
    world:step(2)
    assert.same({ "1 begin b!", "3 separate filtered", "3 begin none!" }, log(world))
    assert.same({ "1 begin", "1 enter", "3 separate", "3 begin" }, calls)
  end)

  it("starts telling handlers of a pair that pushed silently", function()
    local world, floor, _, calls = resting({ rules = "spritekit" }, {}, {})
    floor:set_filter { contact_test = 1 }
    world:step(2)
    assert.same({ "1 begin b", "3 separate filtered", "3 begin b!" }, log(world))
    assert.equal("3 begin", calls[1])
  end)

  it("may come from a mod, which live shapes follow", function()
    local setup = { layers = { "floor", "box" }, collide = { floor = "box" } }
    local world, _, _, calls = resting({ filters = setup }, { layer = "floor" }, { layer = "box" })
    world:apply_mod { sense = { box = "floor" } }
    world:step()
    world:apply_mod { ignore = { box = "floor" } }
    world:step()
    assert.same({ "1 begin b!", "3 separate filtered", "3 begin none!", "4 separate filtered" }, log(world))
    assert.same({ "1 begin", "1 enter", "3 separate", "3 begin", "4 separate", "4 exit" }, calls)
  end)

  it("may come from a mod that a handler applies", function()
    local setup = { rules = "chipmunk", layers = { box = {} } }
    local world = resting({ filters = setup }, {}, { layer = "box" })
    local handler
    handler = world:on("pre_solve", function()
      handler:remove()
      world:apply_mod { layers = { box = { mask = 0 } }, add_layers = { extra = {} } }
    end)
    world:step(3)
    assert.same({ "1 begin b!", "4 separate filtered" }, log(world))
  end)

  it("may come from ignore", function()
    local world, floor, box = resting({}, {}, {})
    box:set_ignore(floor)
    world:step()
    box:set_ignore {}
    world:step()
    assert.same({ "1 begin b!", "3 separate filtered", "4 begin b!" }, log(world))
  end)

  it("may come from a joint that is made, changed or destroyed", function()
    local world, floor, box = resting({ rules = "box2d" }, {}, {})
    local joint = world:joint { type = "slide", a = floor, b = box, min = 0, max = 1000 }
    world:step()
    joint:set_collide(true)
    world:step()
    joint:set_collide(false)
    world:step()
    joint:destroy()
    world:step()
    local expected =
      { "1 begin b!", "3 separate filtered", "4 begin b!", "5 separate filtered", "6 begin b!" }
    assert.same(expected, log(world))
  end)

  it("acts on two static bodies where the rule set pairs them", function()
    local world = carom.world { rules = "box2d3" }
    local zone = filters.pair(world, { type = "static", sensor = true }, { type = "static" })
    world:step()
    zone:set_filter { mask = 0 }
    world:step()
    zone:set_filter { mask = 1 }
    world:step()
    assert.same({ "1 begin none!", "2 separate filtered", "3 begin none!" }, log(world))
  end)
end)

describe("under cocos a contact", function()
  local function cocos()
    return resting({ rules = "cocos" }, { filter = { contact_test = 1 } }, { filter = { contact_test = 1 } })
  end

  it("keeps its first verdict until the shapes part", function()
    local world, _, box = cocos()
    box:set_filter { category = 2, collision = 0, contact_test = 0 }
    world:step(60)
    assert.near(10, select(2, box:position()), 0.2)
    box:set_position(0, 100)
    world:step()
    box:set_position(0, 5)
    world:step(2)
    assert.same({ "1 begin b!", "63 separate moved" }, log(world))
  end)

  it("keeps it while the body slides on to other pieces of one shape", function()
    local world = carom.world { rules = "cocos", gravity = { 0, -900 } }
    local slope = {}
    for i = 0, 40 do
      slope[i + 1] = { i * 20, i * i * 0.01 }
    end
    world:body { type = "static", chain = slope }
    local ball = world:body { position = { 5, 4.98 }, velocity = { 200, 0 }, circle = 5 }
    world:step(2)
    ball:set_filter { collision = 0 }
    world:step(60)
    local x, y = ball:position()
    assert.is_true(x > 150 and y > 5)
    assert.same({ "1 begin b" }, log(world))
  end)

  it("ends sooner only by a shared negative group", function()
    local world, floor, box = cocos()
    box:set_filter { group = -1 }
    world:step()
    floor:set_filter { group = -1 }
    world:step()
    assert.same({ "1 begin b!", "4 separate filtered" }, log(world))
  end)

  it("that only notifies does not start to push", function()
    local world = carom.world { rules = "cocos" }
    local a = filters.pair(
      world,
      { filter = { contact_test = 1, collision = 0 } },
      { filter = { contact_test = 1 } }
    )
    world:step()
    a:set_filter { collision = "all" }
    world:step(3)
    assert.same({ "1 begin none!" }, log(world))
    assert.equal(0, (a:position()))
  end)

  it("that was refused at first touch stays refused until the shapes part", function()
    local world = carom.world { rules = "cocos" }
    local a = filters.pair(world, { filter = { collision = 0 } }, {})
    world:step()
    a:set_filter { collision = "all" }
    world:step(3)
    assert.same({}, log(world))
    a:set_position(-50, 0)
    world:step()
    a:set_position(0, 0)
    world:step()
    assert.same({ "6 begin both" }, log(world))
  end)
end)

describe("a filter that a handler changes, and that is changed back", function()
  it("leaves one contact with the pieces of a chain that were reached in between", function()
    local world, points = carom.world { rules = "cocos", gravity = { 0, -900 } }, {}
    for i = 0, 40 do
      points[i + 1] = { i * 50, 0.01 * (i % 2) }
    end
    local told = { contact_test = "all" }
    world:body { type = "static", chain = points, filter = told }
    local sled = world:body { box = { 80, 10 }, position = { 60, 5 }, friction = 0, filter = told }
    world:step(5)
    local handler
    handler = world:on("pre_solve", function()
      handler:remove()
      sled:set_filter { contact_test = 0 }
      sled:set_velocity(6000, 0)
    end)
    world:step()
    sled:set_filter(told)
    sled:set_velocity(0, 0)
    world:step(5)
    assert.near(160, (sled:position()), 0.1)
    assert.is_not_nil(sled:grounded())
    sled:set_position(160, 100)
    world:step()
    assert.same({}, sled:contacts())
    assert.equal(2, #world:events())
  end)
end)
