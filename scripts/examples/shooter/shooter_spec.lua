local carom = require "carom"
local new_game = require "shooter"

local FRIENDLY_FIRE = "../../mods/shooter_friendly_fire.lua"

describe("the shooter", function()
  local game, world, expect, gunner, friend, enemy

  -- The gunner, its friend and an enemy stand in one line, in that order.
  before_each(function()
    game = new_game()
    world, expect = game.world, carom.expect(game.world)
    gunner, friend, enemy = world:find "red 2", world:find "red 3", world:find "blue 3"
    enemy:set_position(280, 80)
  end)

  local function shoot(soldier, x, y)
    game:fire(soldier, x, y)
    world:run(0.5)
  end

  it("lets a shot pass a friend and hurt an enemy", function()
    shoot(gunner, enemy:position())
    expect:only { { "shot", enemy } }
    assert.equal(2, enemy:data().health)
  end)

  it("does so for both teams", function()
    world:find("blue 1"):set_position(300, 80)
    shoot(world:find "blue 1", friend:position())
    expect:only { { "shot", friend } }
    assert.equal(2, friend:data().health)
  end)

  it("removes a soldier at the third hit", function()
    for _ = 1, 3 do
      assert.is_false(enemy:destroyed())
      shoot(gunner, enemy:position())
    end
    assert.is_true(enemy:destroyed())
  end)

  it("stops a shot at a thin fence, though the enemy is within the same step", function()
    gunner:set_position(228, 40)
    enemy:set_position(252, 40)
    shoot(gunner, enemy:position())
    expect:contact("shot", "fence")
    expect:no_contact("shot", enemy)
  end)

  it("hits the friend with friendly fire on, but never the owner", function()
    world:apply_mod(FRIENDLY_FIRE)
    shoot(gunner, enemy:position())
    expect:contact("shot", friend)
    expect:no_contact("shot", { gunner, enemy })
  end)

  it("aims past a friend only while that is safe", function()
    world:find("blue 2"):destroy()
    assert.equal(enemy, game:target(gunner))
    world:apply_mod(FRIENDLY_FIRE)
    assert.is_nil(game:target(gunner))
  end)

  it("takes a soldier from its bot at the player's first click, and fires where that points", function()
    game:control(gunner, game:automate(gunner))
    world:set_pointer(enemy:position())
    world:press "pointer"
    world:run(2)
    expect:contact("shot", enemy, { count = 1 })
    expect:near(gunner, { 70, 80 }, 0.01)
  end)

  it("walks the player as fast along a diagonal as straight", function()
    game:control(gunner)
    world:press("left", "w")
    world:run(0.2)
    local each_way = 110 * 0.2 / math.sqrt(2)
    expect:near(gunner, { 70 - each_way, 80 + each_way }, 0.01)
  end)

  it("is fought to the end by its bots", function()
    for _, soldier in ipairs(world:bodies { "red", "blue" }) do
      game:automate(soldier)
    end
    world:run(15)
    assert.is_not_nil(game:winner())
  end)
end)
