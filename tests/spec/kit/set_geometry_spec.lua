local carom = require "carom"
local scene = require "support.scene"

local ARCH = { { -10, -10 }, { -6, -10 }, { 0, 0 }, { 6, -10 }, { 10, -10 }, { 10, 10 }, { -10, 10 } }

describe("set_geometry", function()
  it("keeps the id and the lasting contacts, so crouching logs nothing", function()
    local world, crate, ground = scene.rest()
    world:body { name = "zone", type = "static", position = { 8, 2 }, circle = 1, sensor = true }
    local shape = crate:shapes()[1]
    world:run(1)
    for _, geometry in ipairs {
      { box = { 20, 10 }, offset = { 0, -5 } },
      { polygon = ARCH },
      { chain = { { -10, 5 }, { -10, -10 }, { 10, -10 }, { 8, -8 } } },
      { box = { 20, 20 } },
    } do
      shape:set_geometry(geometry)
      assert.equal(ground, crate:grounded())
      world:run(0.5)
      scene.near_vector({ 0, 9.95 }, { crate:position() }, 0.06)
    end
    assert.same({ shape }, crate:shapes())
    assert.same({ "1 begin ground crate", "1 begin crate zone" }, scene.log(world))
  end)

  it("ends a contact that no longer touches, and wakes what slept on it", function()
    local world, crate, ground = scene.rest()
    world:run(2)
    ground:shapes()[1]:set_geometry { box = { 2000, 10 } }
    world:run(1)
    assert.equal("121 separate ground crate moved", scene.log(world)[2])
    assert.near(5, select(2, crate:position()), 0.11)
  end)

  it("shows at once in queries, bounds and mass", function()
    local world = carom.world()
    local body = world:body { circle = 1, density = 2 }
    local shape = body:shapes()[1]
    shape:set_geometry { box = { 4, 6 }, offset = { 10, 0 } }
    assert.same({ 8, -3, 12, 3 }, { shape:bounds() })
    assert.same({ {}, { shape } }, { world:query_point(0, 0), world:query_point(10, 0) })
    assert.same({ 48, 10, 0 }, { body:mass(), body:center_of_mass() })
  end)

  it("waits for the end of the step when called in one", function()
    local world, crate = scene.rest()
    local shape = crate:shapes()[1]
    world:on("pre_solve", function()
      shape:set_geometry { polygon = ARCH, offset = { 1, 0 } }
    end)
    world:step(3)
    assert.near(11, select(3, shape:bounds()), 1e-3)
    assert.same({ "1 begin ground crate" }, scene.log(world))
  end)

  it("is in the history from the next step", function()
    local world, ball = scene.throw()
    world:step(2)
    ball:shapes()[1]:set_geometry { circle = 2 }
    world:step()
    local _, before, after = table.unpack(require("carom.core").history_scene(world).spans)
    assert.same({ 6, 2, 2, 3 }, { before.outline.radius, before.to, after.outline.radius, after.from })
  end)

  it("refuses a bad geometry, and changes nothing", function()
    local world, crate = scene.rest()
    local digest = world:digest()
    for fragment, geometry in pairs {
      ["needs one of circle"] = { offset = { 1, 1 } },
      ["circle and box are two shapes"] = { circle = 1, box = { 1, 1 } },
      ["polygon: "] = { polygon = { { 0, 0 }, { 1, 1 }, { 2, 2 } } },
      ['unknown key "friction"'] = { circle = 1, friction = 1 },
    } do
      scene.refuses(function()
        crate:shapes()[1]:set_geometry(geometry)
      end, fragment)
    end
    assert.equal(digest, world:digest())
  end)
end)

describe("a contact's depth", function()
  it("is the overlap, in handlers and in contacts, and nil once they part", function()
    local world, depths = carom.world(), {}
    world:body { type = "static", circle = 10, sensor = true }
    local ball = world:body { position = { 12, 0 }, circle = 5 }
    for _, kind in ipairs { "accept", "begin", "separate" } do
      world:on(kind, function(_, _, contact)
        depths[kind] = contact.depth or false
      end)
    end
    world:step()
    ball:set_position(8, 0)
    world:step()
    assert.near(7, ball:contacts()[1].depth, 1e-9)
    ball:destroy()
    assert.same({ accept = 3, begin = 3, separate = false }, depths)
  end)

  it("is that of each step in pre_solve", function()
    local world, crate = scene.rest()
    local depth
    world:on("pre_solve", function(_, _, contact)
      depth = contact.depth
      return false
    end)
    crate:set_gravity_scale(0)
    crate:set_velocity(0, -60)
    world:step(4)
    assert.near(3.05, depth, 1e-9)
  end)
end)
