-- carom run scripts/examples/shooter/main.lua --replay shooter.html
local game = require "shooter"()
local world = game.world

for _, soldier in ipairs(world:bodies { "red", "blue" }) do
  game:automate(soldier)
end
world:run(30, function()
  return game:winner()
end)
print(("%s won after %.1f s"):format(game:winner() or "nobody", world:time()))
world:run(0.6)
