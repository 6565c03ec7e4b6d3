-- A bird flies at two crates. A hard hit breaks a crate and scatters feathers, which meet only the ground.
local carom = require "carom"

local BREAKING_IMPULSE = 300
local FEATHERS = 3

local world = carom.world { gravity = { 0, -900 }, filters = "../filters/bird.lua" }
world:body {
  name = "ground",
  layer = "ground",
  type = "static",
  position = { 0, -10 },
  box = { 4000, 20 },
  friction = 0.7,
}
local front = world:body { name = "crate", layer = "crate", position = { 300, 20 }, box = { 40, 40 } }
local back = world:body { name = "crate", layer = "crate", position = { 440, 20 }, box = { 40, 40 } }
world:body {
  name = "bird",
  layer = "bird",
  position = { 0, 60 },
  velocity = { 600, 120 },
  circle = 10,
  mass = 2,
}

world:on("begin", "bird", "crate", function(_, crate, contact)
  if contact.impulse <= BREAKING_IMPULSE then return end
  crate:destroy()
  for i = 1, FEATHERS do
    local velocity = { 120 * (i - 2), 150 + 40 * i }
    world:body {
      name = "feather",
      layer = "feather",
      position = contact.point,
      velocity = velocity,
      circle = 2,
      mass = 0.01,
    }
  end
end)
world:run(2)

local expect = carom.expect(world)
expect:sequence {
  { "begin", "bird", front },
  { "separate", "bird", front, reason = "destroyed" },
  { "begin", "feather", "ground" },
}
-- The first crate slowed the bird, so the second survives.
expect:contact("bird", back, { max_impulse = BREAKING_IMPULSE })
expect:contact("feather", "ground", { count = FEATHERS })
expect:no_contact("feather", { "bird", "crate", "feather" })
