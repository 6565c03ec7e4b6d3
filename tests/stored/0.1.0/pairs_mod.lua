return {
  target = "arena",
  add_layers = { "ghost" },
  collide = { shot = { "player" } },
  sense = { ghost = { "enemy" } },
  ignore = { coin = { "player" } },
}
