local carom = require "carom"
local new_game = require "catapult"

local WEAK, RIGHT = 1200, 2200

describe("the catapult", function()
  local game, world, expect

  before_each(function()
    game = new_game()
    world, expect = game.world, carom.expect(game.world)
  end)

  it("stands still until it is fired", function()
    world:run(5)
    expect:near("king", { 13, 4.4 }, 0.05)
    expect:near("stone", { -2.4, 1.36 }, 0.05)
    assert.equal(0, game.nails_pulled)
  end)

  it("falls short with a weak spring, and the arm rests at its stop", function()
    game:fire(WEAK)
    world:run(2)
    assert.is_true(expect:contact("stone", "ground").point[1] < 10)
    assert.near(-1.2, game.arm:angle(), 0.01)
  end)

  it("snaps a plank, pulls nails and brings the king down with the right one", function()
    game:fire(RIGHT)
    world:run(5)
    expect:sequence {
      { "begin", "stone", "plank" },
      { "separate", "stone", "plank", reason = "destroyed" },
      { "separate", "king", "plank" },
    }
    expect:no_contact("splinter", { "plank", "king", "stone" })
    assert.is_true(game.nails_pulled > 0)
    assert.is_true(game:won())
  end)

  it("lets splinters hit the fort with the mod", function()
    world:apply_mod "../../mods/catapult_solid_splinters.lua"
    game:fire(RIGHT)
    world:run(5)
    expect:contact("splinter", "plank", { solid = true })
  end)
end)
