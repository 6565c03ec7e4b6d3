-- Splinters pile up, and knock over what they hit.
return { target = "catapult", collide = { splinter = { "splinter", "plank", "king" } } }
