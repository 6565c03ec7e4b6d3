-- A pair table: each relation holds both ways. Feathers meet only the ground.
return {
  name = "bird",
  layers = { "ground", "bird", "crate", "feather" },
  collide = {
    ground = { "bird", "crate", "feather" },
    crate = { "bird", "crate" },
  },
}
