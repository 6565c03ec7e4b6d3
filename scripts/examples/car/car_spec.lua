local carom = require "carom"
local new_game = require "car"

describe("the car", function()
  local game, world, expect

  before_each(function()
    game = new_game()
    world, expect = game.world, carom.expect(game.world)
    world:run(2)
  end)

  it("settles level on its springs, each with half of the chassis's weight", function()
    expect:at_rest("player", { from_time = 1.5, max_speed = 0.001 })
    assert.near(0, game.car:angle(), 0.001)
    for _, axle in ipairs(game.axles) do
      assert.near(400 * 9.81 / 2, axle:force(), 1)
    end
  end)

  it("reaches the speed of its wheels' rims, and brakes to a stop", function()
    world:press "left"
    world:run(2.8)
    assert.near(-game.TOP_SPIN * game.WHEEL_RADIUS, game.car:velocity(), 0.05)
    world:release "left"
    world:press "right"
    world:run(1.5)
    world:press "space"
    world:run(3)
    assert.near(0, game.car:velocity(), 0.001)
  end)

  it("coasts against its wheels' rolling resistance", function()
    world:press "right"
    world:run(1)
    world:release "right"
    world:run(1)
    local before = game.car:velocity()
    world:run(1)
    local mass, spinning_mass = 400 + 2 * 25, 2 * 25 / 2
    assert.near(0.03 * mass * 9.81 / (mass + spinning_mass), before - game.car:velocity(), 0.005)
  end)

  it("is driven over the bumps to the finish by the bot, with only its wheels on the road", function()
    local bot = game:start_bot()
    world:run(30, function()
      return bot:done()
    end)
    expect:contact("player", "finish")
    expect:no_contact("player", "road")
  end)
end)
