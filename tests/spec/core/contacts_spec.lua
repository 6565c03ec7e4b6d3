local scene = require "support.scene"

describe("accept", function()
  it("runs once at first touch, and false lets the pair pass as no contact at all", function()
    local world, ball = scene.throw()
    local calls =
      scene.calls(world, { "accept", "pre_solve", "begin", "enter", "post_solve", "separate", "exit" })
    world:on("accept", function()
      return false
    end)
    assert.is_false(world:run(0.5, function()
      return world:touching("ball", "wall") or #ball:contacts() > 0
    end))
    assert.same({ "accept wall ball" }, calls)
    assert.same({}, scene.log(world))
    scene.near_vector({ 150, 0 }, { ball:position() })
  end)

  it("is asked again once the pair has parted", function()
    local world, ball = scene.throw()
    world:on("accept", function()
      return ball:velocity() < 0
    end)
    world:run(0.5)
    ball:set_velocity(-300, 0)
    world:run(1)
    assert.near(63, ball:position(), 0.2)
  end)

  it("lets the contact be when it returns nothing", function()
    local world, ball = scene.throw()
    world:on("accept", function() end)
    world:run(1)
    assert.near(41, ball:position(), 0.2)
  end)

  it("can refuse a sensor", function()
    local world, _, wall = scene.throw()
    wall:shapes()[1]:set_sensor(true)
    world:on("accept", function()
      return false
    end)
    world:run(1)
    assert.same({}, scene.log(world))
  end)
end)

describe("pre_solve", function()
  it("skips a step by false, and the pair is still a contact", function()
    local world, crate = scene.rest()
    world:on("pre_solve", function()
      return false
    end)
    world:step(3)
    scene.near_vector({ 0, -45 }, { crate:velocity() })
    assert.is_true(world:touching("crate", "ground"))
    assert.same({ "1 begin ground crate" }, scene.log(world))
  end)

  it("skips only that step", function()
    local world, crate = scene.rest()
    local calls = 0
    world:on("pre_solve", function()
      calls = calls + 1
      return calls ~= 2
    end)
    world:run(1)
    assert.equal(60, calls)
    assert.near(9.9, select(2, crate:position()), 0.06)
  end)

  it("sets the elasticity", function()
    local world, ball = scene.throw()
    world:on("pre_solve", function(_, _, contact)
      contact.elasticity = 0.5
    end)
    world:run(1)
    assert.near(-150, ball:velocity(), 1e-6)
  end)

  it("reads and sets the friction, for that step only", function()
    local world, crate, ground = scene.rest()
    ground:shapes()[1]:set_friction(0.2)
    crate:set_velocity(100, 0)
    local seen = {}
    world:on("pre_solve", function(_, _, contact)
      seen[#seen + 1] = contact.friction
      contact.friction = 0
    end)
    world:step(2)
    assert.same({ 0.2, 0.2 }, seen)
    assert.near(100, crate:velocity(), 1e-9)
  end)

  it("sets a surface velocity whose sign follows the order asked for", function()
    local function carried(a, b)
      local world, crate = scene.rest()
      world:on("pre_solve", a, b, function(_, _, contact)
        contact.friction, contact.surface_velocity = 1, { 50, 0 }
      end)
      world:run(1)
      return (crate:velocity())
    end
    assert.near(50, math.abs(carried("ground", "crate")), 1e-3)
    assert.near(0, carried("ground", "crate") + carried("crate", "ground"), 1e-3)
  end)

  it("refuses a value that the solver cannot take", function()
    for field, value in pairs {
      friction = -1,
      elasticity = 0 / 0,
      surface_velocity = { math.huge, 0 },
      speed = 1,
    } do
      local world = scene.rest()
      world:on("pre_solve", function(_, _, contact)
        contact[field] = value
      end)
      scene.refuses(function()
        world:step()
      end, field)
    end
  end)
end)

describe("a contact", function()
  it("has the fields of its log record", function()
    local world = scene.throw()
    local kept = {}
    world:on("begin", function(_, _, contact)
      kept[1] = contact
    end)
    world:on("separate", function(_, _, contact)
      kept[2] = contact
    end)
    world:run(1)
    world:find("ball"):destroy()
    assert.equal(2, #kept)
    for i, record in ipairs(world:events {}) do
      for field, value in pairs(record) do
        assert.same(value, kept[i][field], field)
      end
    end
  end)

  for _, kind in ipairs { "accept", "pre_solve" } do
    it("in " .. kind .. " has point, normal and speed, but no impulse yet", function()
      local world = scene.throw()
      local seen
      world:on(kind, "ball", "wall", function(_, _, contact)
        seen = seen or { contact.normal, contact.speed, contact.point[2] }
        scene.refuses(function()
          return contact.impulse
        end, "impulse")
      end)
      world:step(12)
      assert.same({ { 1, 0 }, 300, 0 }, seen)
    end)
  end

  it("in post_solve has that step's impulse", function()
    local world = scene.rest()
    local impulse
    world:on("post_solve", function(_, _, contact)
      impulse = contact.impulse
    end)
    world:step(30)
    assert.near(15, impulse, 1e-6)
  end)

  for _, kind in ipairs { "begin", "enter", "post_solve" } do
    it("kept from " .. kind .. " still has the impulse of the landing, long after", function()
      local world, crate = scene.rest()
      crate:set_position(0, 100)
      local first
      world:on(kind, function(_, _, contact)
        first = first or contact
      end)
      world:step(60)
      assert.near(420, first.impulse, 16)
      assert.equal(world:events({})[1].step, first.step)
      crate:destroy()
      world:step()
      collectgarbage()
      assert.near(420, first.impulse, 16)
      assert.equal("crate", first.b)
    end)
  end

  it("kept from pre_solve neither changes nor can be changed later", function()
    local world = scene.throw()
    local first
    world:on("pre_solve", function(_, _, contact)
      first = first or contact
    end)
    world:run(1)
    assert.same({ 300, world:events({})[1].step }, { first.speed, first.step })
    scene.refuses(function()
      first.friction = 1
    end, "pre_solve")
  end)
end)

describe("a change from inside a handler", function()
  for _, kind in ipairs { "accept", "pre_solve", "begin", "enter", "post_solve" } do
    local function after_one_step(change)
      local world, crate, ground = scene.rest()
      world:on(kind, "crate", function()
        change(world, crate, ground)
      end)
      world:step()
      return world, crate
    end

    it("of kind " .. kind .. " has moved a body by the end of the step", function()
      local world, crate = after_one_step(function(_, crate)
        crate:set_position(100, 100)
      end)
      scene.near_vector({ 100, 100 }, { crate:position() })
      assert.equal(1, #world:query_point(100, 100))
      world:step()
      assert.same({ "1 begin ground crate", "2 separate ground crate moved" }, scene.log(world))
    end)

    it("of kind " .. kind .. " has changed a body's type", function()
      local world, crate = after_one_step(function(_, crate)
        crate:set_type "kinematic"
      end)
      assert.equal("kinematic", crate:type())
      crate:set_velocity(0, -60)
      world:run(1)
      assert.near(9.95 - 60, select(2, crate:position()), 1e-6)
    end)

    it("of kind " .. kind .. " has destroyed a body, and the log pairs up", function()
      local world, crate = after_one_step(function(_, crate)
        crate:destroy()
      end)
      assert.is_true(crate:destroyed())
      assert.same({ "ground" }, scene.names(world:bodies()))
      assert.equal(#world:events { event = "begin" }, #world:events { event = "separate" })
    end)

    it("of kind " .. kind .. " has added a body, a shape and a joint", function()
      local world = after_one_step(function(world, _, ground)
        if not world:find "lamp" then
          local lamp = world:body { name = "lamp", position = { 0, 200 } }
          lamp:shape { circle = 5 }
          world:joint { type = "pivot", a = ground, b = lamp, at = { 0, 200 } }
        end
      end)
      world:run(1)
      assert.equal("lamp", world:query_point(0, 200)[1]:body():name())
    end)
  end
end)
