-- Every mask becomes 0, which leaves only what a positive group forces.
return {
  target = "box2d_groups",
  layers = {
    player1 = { mask = "none" },
    player2 = { mask = "none" },
    player3 = { mask = "none" },
    player4 = { mask = "none" },
    player5 = { mask = "none" },
    player6 = { mask = "none" },
    player7 = { mask = "none" },
  },
}
