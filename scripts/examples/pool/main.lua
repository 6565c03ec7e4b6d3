-- carom run scripts/examples/pool/main.lua --set speed=9 --replay pool.html
local carom = require "carom"
local game = require "pool"()

game:rack()
game:shoot(
  0.56,
  carom.param("aim", 0.004, { min = -0.05, max = 0.05 }),
  carom.param("speed", 9, { min = 1, max = 12 })
)
game:finish_shot()
print(("the break potted %d, and took %.1f s"):format(game.potted, game.world:time()))
