-- Watch the bots fight:    carom run scripts/examples/shooter/main.lua --replay shooter.html
-- Take over from red 1:    carom play scripts/examples/shooter/main.lua
local game = require "shooter"()
local world = game.world

for _, soldier in ipairs(world:bodies { "red", "blue" }) do
  local bot = game:automate(soldier)
  if soldier:name() == "red 1" then game:control(soldier, bot) end
end
world:run(600, function()
  return game:winner() or not game.played and world:time() >= 30
end)
print(("%s won after %.1f s"):format(game:winner() or "nobody", world:time()))
world:run(0.6)
