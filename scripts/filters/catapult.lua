-- Splinters are only for show: they meet nothing but the ground.
return {
  name = "catapult",
  layers = { "ground", "catapult", "stone", "plank", "king", "splinter" },
  collide = {
    ground = { "stone", "plank", "king", "splinter" },
    stone = { "plank", "king" },
    plank = { "plank", "king" },
  },
}
