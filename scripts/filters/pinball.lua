-- The layers of the example suite. The fence is only scenery, until a mod says otherwise.
return {
  name = "pinball",
  layers = { "wall", "ball", "bumper", "fence", "drain" },
  collide = { ball = { "wall", "bumper" } },
  sense = { drain = { "ball" } },
}
