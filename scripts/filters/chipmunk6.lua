-- Chipmunk 6 has no masks: two shapes collide if they share a layer bit, unless they share a group.
return {
  name = "chipmunk6",
  rules = "chipmunk6",
  categories = { "foreground", "background" },
  layers = {
    prop = { layers = "foreground" },
    limb = { layers = "foreground", group = 1 },
    scenery = { layers = "background" },
  },
}
