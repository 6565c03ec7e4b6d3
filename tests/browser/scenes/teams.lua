-- Shots that hit soldiers with names that share their words. Each soldier has a lane of its own.
local world = require("carom").world()

local hits = { { "red 3", 3 }, { "blue 3", 2 }, { "red 13", 1 }, { "Éclaireur é", 1 }, { 'the "boss"', 1 } }
for lane, soldier in ipairs(hits) do
  world:body { name = soldier[1], type = "static", position = { 100, 30 * lane }, circle = 9 }
  for i = 1, soldier[2] do
    world:body {
      name = "shot",
      position = { 90 - 20 * i, 30 * lane },
      velocity = { 60, 0 },
      circle = 2,
      sensor = true,
    }
  end
end
world:body { name = "shotgun", position = { 0, 0 }, circle = 5 }
world:body { name = "shotgun", position = { 9.99, 0 }, circle = 5, sensor = true }
world:on("begin", "shot", "*", function(shot)
  shot:destroy()
end)
world:step(600)
