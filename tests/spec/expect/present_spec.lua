local carom = require "carom"
local scene = require "support.scene"

describe("expect:touching and expect:apart", function()
  it("hold as of now, with or without a log", function()
    for _, keep_log in ipairs { true, false } do
      local world, crate = scene.rest { keep_log = keep_log }
      local expect = carom.expect(world)
      world:step(5)
      expect:touching("crate", "ground")
      scene.refuses(function()
        expect:apart("crate", "ground")
      end, "expected crate and ground to be apart at step 5; they are touching")
      crate:set_position(0, 100)
      world:step()
      expect:apart("crate", "ground")
      scene.refuses(function()
        expect:touching("crate", "ground")
      end, "expected crate and ground to be touching at step 6; they are not")
    end
  end)

  it("tell of the last contact and the gap now", function()
    local world, crate = scene.rest { gravity = { 0, 0 } }
    world:step(5)
    crate:set_position(0, 17)
    world:step(3)
    scene.refuses(function()
      carom.expect(world):touching(crate, "ground")
    end, "separated at step 6", "their gap is 7")
  end)
end)

describe("expect:near", function()
  local world, crate, expect
  before_each(function()
    world = carom.world {}
    crate = world:body { name = "crate", position = { 3, 4 }, circle = 1 }
    world:step()
    expect = carom.expect(world)
  end)

  it("measures the distance, with the tolerance included", function()
    expect:near("crate", { 0, 0 }, 5)
    expect:near(crate:shapes()[1], { x = 3, y = 4 }, 0)
    scene.refuses(function()
      expect:near(crate, { 0, 0 }, 4.5)
    end, "expected crate within 4.5 of (0, 0) at step 1; it is at (3, 4), 5 away", "it touches nothing")
  end)

  it("shows enough digits to tell a near miss", function()
    crate:set_position(1000.00002, 0)
    scene.refuses(function()
      expect:near(crate, { 1000, 0 }, 1e-5)
    end, "it is at (1000.00002, 0), 0.00002 away")
  end)

  it("fails for a destroyed body", function()
    crate:destroy()
    scene.refuses(function()
      expect:near(crate, { 3, 4 }, 1)
    end, "it is no longer in the world")
  end)

  it("needs one body, a point and a tolerance", function()
    for fragment, arguments in pairs {
      ["the point must be a vector"] = { 3, 4 },
      ["got a table"] = { { 0 / 0, 4 }, 1 },
      ["the tolerance must be a number, 0 or more, got nil"] = { { 3, 4 } },
      ["got -1"] = { { 3, 4 }, -1 },
      ["the tolerance must be a finite number"] = { { 3, 4 }, math.huge },
    } do
      scene.refuses(function()
        expect:near(crate, table.unpack(arguments))
      end, fragment)
    end
    world:body { name = "crate", circle = 1 }
    scene.refuses(function()
      expect:near("crate", { 3, 4 }, 1)
    end, "crate matches 2 bodies")
  end)
end)
