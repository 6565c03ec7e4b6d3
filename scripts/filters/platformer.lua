-- Only the player meets anything. It stands on what it collides with, and passes through what it senses.
return {
  name = "platformer",
  layers = { "rock", "platform", "player", "pickup", "spikes" },
  collide = { player = { "rock", "platform" } },
  sense = { player = { "pickup", "spikes" } },
}
