-- The spikes no longer notice the player.
return { target = "platformer", ignore = { player = { "spikes" } } }
