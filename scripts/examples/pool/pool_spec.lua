local carom = require "carom"
local new_game = require "pool"

describe("pool", function()
  local game, world, expect

  before_each(function()
    game = new_game()
    world, expect = game.world, carom.expect(game.world)
  end)

  it("stops a ball after its speed squared over twice the cloth's friction", function()
    game:shoot(0, 0, 0.7)
    game:finish_shot()
    expect:near("cue", { -0.56 + 0.7 ^ 2 / (2 * game.CLOTH), 0 }, 0.001)
  end)

  it("scatters the rack, and every ball ends at rest on the table or in a pocket", function()
    game:rack()
    game:shoot(0.56, 0.004, 9)
    game:finish_shot()
    assert.is_true(game:is_still())
    assert.equal(15 - game.potted, #world:query_box(-1.15, -0.6, 1.15, 0.6, { only = "ball" }))
    assert.is_true(#world:query_circle(0.66, 0, 0.12, { only = "ball" }) < 8)
  end)

  it("pots a straight shot, and the cue ball stays behind", function()
    game.cue:set_position(0.66, 0.1)
    local ball = game:add_ball("ball", 0.86, 0.3)
    game:shoot(0.86, 0.3, 1.5)
    game:finish_shot()
    expect:sequence { { "begin", "cue", "ball" }, { "begin", "ball", "pocket" } }
    expect:no_contact("cue", "pocket")
    assert.same({ 1, false }, { game.potted, ball:enabled() })
  end)

  -- A cushion leaves the speed along it alone, and scales the speed across it. So the ball is aimed at
  -- the target's mirror image, set that much further back.
  it("lands a bank shot where geometry says", function()
    local cushion, bounce = game.WIDTH / 2 - game.RADIUS, game.BALL_BOUNCE * game.CUSHION_BOUNCE
    local target = game:add_ball("ball", 0.3, -0.2)
    game:shoot(0.3, cushion + (cushion + 0.2) / bounce, 2)
    world:run(2, function()
      return target:velocity() ~= 0
    end)
    local along = 0.86 * cushion / (cushion + (cushion + 0.2) / bounce)
    assert.near(-0.56 + along, expect:contact("cue", "cushion", { count = 1 }).point[1], 0.001)
    local normal = expect:contact("cue", "ball").normal
    assert.near(math.atan(-0.2 - cushion, 0.86 - along), math.atan(normal[2], normal[1]), 0.01)
  end)

  it("brings a potted cue ball back", function()
    game:shoot(-1.14, 0.58, 2)
    game:finish_shot()
    expect:contact("cue", "pocket")
    assert.same({ true, -0.56, 0 }, { game.cue:enabled(), game.cue:position() })
  end)
end)
