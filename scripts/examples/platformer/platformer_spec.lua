local carom = require "carom"
local new_game = require "platformer"
local playthrough = require "playthrough"

describe("the platformer", function()
  local game, world, player, expect

  before_each(function()
    game = new_game()
    world, player, expect = game.world, game.player, carom.expect(game.world)
  end)

  it("has a floor without seams", function()
    world:press "right"
    world:run(1)
    expect:contact(player, "rock", { count = 1 })
    assert.near(120, player:velocity(), 1e-9)
  end)

  it("lets the player jump up through a ledge, and drop back through it", function()
    player:set_position(120, 43)
    world:run(0.1)
    world:press "space"
    world:run(1)
    assert.equal("ledge", player:grounded():name())
    world:press "down"
    world:run(1)
    assert.equal("rock", player:grounded():name())
  end)

  it("gives each coin once", function()
    player:set_position(168, 43)
    world:run(1)
    assert.equal(1, game.coins)
    expect:sequence {
      { "begin", player, "coin", solid = false },
      { "separate", player, "coin", reason = "destroyed" },
    }
  end)

  it("carries the player on the ferry, there and back", function()
    player:set_position(384, 43)
    world:run(3)
    expect:touching(player, "ferry")
    expect:near(player, { game.ferry:position(), 43 }, 8)
  end)

  it("jumps from a wall, but not from thin air", function()
    player:set_position(536, 90)
    world:step()
    world:press "space"
    world:step()
    assert.is_true(select(2, player:velocity()) < 0)
    world:release "space"
    world:press "right"
    world:run(0.3, function()
      return world:touching(player, "rock")
    end)
    world:press "space"
    world:step()
    local vx, vy = player:velocity()
    assert.is_true(vx < -100)
    assert.near(280 - 900 / 60, vy, 1e-6)
  end)

  it("sends a player who falls on the spikes back to the start", function()
    player:set_position(240, 43)
    world:run(1)
    assert.equal(1, game.deaths)
    expect:near(player, { 40, 43 }, 1)
  end)

  it("spares that player with the mod", function()
    world:apply_mod "../../mods/platformer_no_spikes.lua"
    player:set_position(240, 43)
    world:run(1)
    expect:no_contact(player, "spikes")
    expect:near(player, { 240, 11 }, 1)
  end)

  it("can be won with every coin", function()
    playthrough(game)
    world:run(12)
    assert.is_true(game.won)
    assert.is_nil(world:find "coin")
    assert.equal(0, game.deaths)
  end)
end)
