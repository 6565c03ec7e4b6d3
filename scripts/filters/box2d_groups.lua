-- Seven players with Box2D's default category and mask. Only their groups differ.
return {
  name = "box2d_groups",
  rules = "box2d",
  layers = {
    player1 = { group = 1 },
    player2 = { group = 1 },
    player3 = { group = 2 },
    player4 = { group = -3 },
    player5 = { group = -3 },
    player6 = {},
    player7 = {},
  },
}
