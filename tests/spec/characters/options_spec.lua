local carom = require "carom"

describe("the key character", function()
  local world

  before_each(function()
    world = carom.world { gravity = { 0, -900 } }
  end)

  it("has a getter and a setter, and fixes the rotation", function()
    local body = world:body { circle = 5 }
    assert.is_false(body:character())
    body:set_character { step_height = 3 }
    body:walk(7)
    assert.same({ max_slope = math.pi / 4, step_height = 3 }, body:character())
    assert.is_true(body:fixed_rotation())
    body:set_character(true)
    assert.equal(7, body:walk_speed())
    body:set_character(false)
    assert.same({ false, 0 }, { body:character(), body:walk_speed() })
  end)

  it("keeps its last values in a destroyed body", function()
    local body = world:body { circle = 5, character = { step_height = 3 } }
    body:destroy()
    world:step()
    collectgarbage()
    assert.equal(3, body:character().step_height)
  end)

  it("refuses bad values, and changes nothing", function()
    local body, plain = world:body { name = "hero", circle = 5, character = true }, world:body {}
    local digest = world:digest()
    for _, case in ipairs {
      { 'body "hero": max_slope must be at most 1.5, got 45', body.set_character, body, { max_slope = 45 } },
      { "step_height must be at least 0", body.set_character, body, { step_height = -1 } },
      { "unknown key", body.set_character, body, { slope = 1 } },
      { "character must be true, false or a table", world.body, world, { character = 1 } },
      { "a character must be dynamic", world.body, world, { character = true, type = "static" } },
      { "a character stays upright", body.set_fixed_rotation, body, false },
      { "speed must be a finite number", body.walk, body, 0 / 0 },
      { "speed must be at least 0", body.jump, body, -1 },
      { "only a character can walk", plain.walk, plain, 1 },
    } do
      local _, message = pcall(table.unpack(case, 2))
      assert.matches(case[1], message, 1, true)
    end
    assert.equal(digest, world:digest())
  end)

  it("is in the digest, with the walking speed", function()
    local body = world:body { circle = 5, fixed_rotation = true }
    local plain = world:digest()
    body:set_character(true)
    local standing = world:digest()
    body:walk(1)
    assert.are_not.equal(plain, standing)
    assert.are_not.equal(standing, world:digest())
  end)

  it("makes a tile of a legend dynamic", function()
    world:tiles { size = 16, rows = { "@" }, legend = { ["@"] = { name = "hero", character = true } } }
    assert.equal("dynamic", world:find("hero"):type())
  end)
end)
