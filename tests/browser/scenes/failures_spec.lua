local carom = require "carom"

it("keeps a knight with several shapes off the spikes", function()
  local world =
    carom.world { filters = { layers = { "cape", "feet", "spikes" }, collide = { feet = { "spikes" } } } }
  local knight = world:body { name = "knight", velocity = { 0, -60 }, circle = 5, layer = "cape" }
  knight:shape { name = "feet", circle = 2, offset = { 0, -6 }, layer = "feet" }
  world:body { name = "spikes", type = "static", position = { 0, -20.5 }, box = { 40, 4 }, layer = "spikes" }
  world:step(30)
  carom.expect(world):no_contact("knight", "spikes")
end)

it("makes twenty worlds", function()
  local worlds = {}
  for i = 1, 20 do
    worlds[i] = carom.world { name = "level " .. i }
    worlds[i]:body { name = "ball", velocity = { 60, 0 }, circle = 5 }
    worlds[i]:body {
      name = "wall",
      type = "static",
      position = { i == 2 and 22.5 or 500, 0 },
      box = { 10, 40 },
    }
    worlds[i]:step(30)
  end
  for _, world in ipairs(worlds) do
    carom.expect(world):no_contact("ball", "wall")
  end
end)
