local carom = require "carom"
local scene = require "support.scene"
local stage = require "support.stage"

stage.each(stage.LEFT_AND_RIGHT, function(where, new_stage)
  describe("a script that drives a body at a wall, " .. where .. ",", function()
    local function drive(speed, install)
      local s = new_stage(-900)
      s:ground()
      s:body { name = "wall", type = "static", position = { 108, 50 }, box = { 16, 100 } }
      local player =
        s:body { name = "player", position = { 0, 14.95 }, box = { 20, 30 }, fixed_rotation = true }
      local function push()
        s:set_velocity(player, speed, select(2, s:velocity(player)))
      end
      local between_steps = install(s, push, player)
      for _ = 1, 240 do
        s.world:step()
        if between_steps then between_steps() end
      end
      assert.near(90, s:position(player), 0.21, "at " .. speed)
      assert.equal(1, #s.world:events { a = "wall" }, "at " .. speed)
    end

    for way, install in pairs {
      ["by its velocity between steps"] = function(_, push)
        return push
      end,
      ["by its velocity in a step handler"] = function(s, push)
        s.world:on("step", push)
      end,
      ["by its velocity in post_solve"] = function(s, push)
        s.world:on("post_solve", push)
      end,
      ["by its velocity in pre_solve"] = function(s, push)
        s.world:on("pre_solve", push)
      end,
      ["by impulses"] = function(s, _, player)
        return function()
          player:apply_impulse(table.unpack(s:to_world { 100, 0 }))
        end
      end,
      ["by a force"] = function(s, _, player)
        return function()
          player:apply_force(table.unpack(s:to_world { 5000, 0 }))
        end
      end,
    } do
      it(way .. " stops it there", function()
        for _, speed in ipairs { 50, 150, 590, 2000 } do
          drive(speed, install)
        end
      end)
    end
  end)
end)

describe("a velocity given to a body in solid contact", function()
  it("shows in the getters at once", function()
    local world, crate = scene.rest()
    world:step(5)
    crate:set_velocity(10, -500)
    assert.same({ 10, -500 }, { crate:velocity() })
    crate:apply_impulse(5, 0)
    assert.same({ 15, -500 }, { crate:velocity() })
  end)

  it("makes it jump, without a second begin", function()
    local world, crate = scene.rest()
    world:step(5)
    crate:set_velocity(0, 300)
    world:step(20)
    assert.near(10 + 50, select(2, crate:position()), 6)
    assert.equal(2, #world:events {})
  end)

  it("carries it along the floor", function()
    local world, crate = scene.rest()
    world:on("step", function()
      crate:set_velocity(120, 0)
    end)
    world:run(1)
    assert.near(120, crate:position(), 2.01)
  end)

  it("cannot drive another body through a wall either", function()
    local world = carom.world {}
    world:body { type = "static", position = { 108, 0 }, box = { 16, 100 } }
    local crate = world:body { position = { 50, 0 }, box = { 20, 20 }, fixed_rotation = true }
    local player = world:body { box = { 20, 30 }, fixed_rotation = true }
    world:on("step", function()
      player:set_velocity(150, 0)
    end)
    world:run(4)
    assert.near(90, crate:position(), 0.5)
    assert.near(70, player:position(), 0.5)
  end)
end)
