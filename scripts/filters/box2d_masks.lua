-- Players meet only monsters, and monsters only players. `carom lint` finds the trap: the ground, left at
-- Box2D's defaults, has category 0x0001, which the players' mask lacks.
return {
  name = "box2d_masks",
  rules = "box2d",
  categories = { player = 0x0001, monster = 0x0002 },
  layers = {
    player = { category = "player", mask = "monster" },
    monster = { category = "monster", mask = "player" },
    ground = {},
  },
}
