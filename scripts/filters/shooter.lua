-- Box2D's masks, as a LÖVE game has them. A shot meets walls and the other team.
return {
  name = "shooter",
  rules = "box2d",
  categories = { "wall", "red", "blue", "red_shot", "blue_shot" },
  layers = {
    wall = { category = "wall", mask = { "red", "blue", "red_shot", "blue_shot" } },
    red = { category = "red", mask = { "wall", "red", "blue", "blue_shot" } },
    blue = { category = "blue", mask = { "wall", "red", "blue", "red_shot" } },
    red_shot = { category = "red_shot", mask = { "wall", "blue" } },
    blue_shot = { category = "blue_shot", mask = { "wall", "red" } },
  },
}
