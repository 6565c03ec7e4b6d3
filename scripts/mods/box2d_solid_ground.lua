-- The way out of the trap: the ground gets a category of its own, and both masks accept it.
return {
  target = "box2d_masks",
  categories = { ground = 0x0004 },
  layers = {
    ground = { category = "ground" },
    player = { mask = { "monster", "ground" } },
    monster = { mask = { "player", "ground" } },
  },
}
