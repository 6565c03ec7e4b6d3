local solid = { "player", "enemy", "shot" }
return {
  version = 1,
  name = "arena",
  layers = { "world", "player", "enemy", "shot", "coin" },
  collide = { world = solid, shot = { "enemy" } },
  sense = { coin = { "player" } },
}
