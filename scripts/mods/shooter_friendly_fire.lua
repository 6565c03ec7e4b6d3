-- Shots hit their own team too. Box2D needs the change on both sides: the shot's mask and the soldier's.
return {
  target = "shooter",
  layers = {
    red = { mask = "all" },
    blue = { mask = "all" },
    red_shot = { mask = { "wall", "red", "blue" } },
    blue_shot = { mask = { "wall", "red", "blue" } },
  },
}
