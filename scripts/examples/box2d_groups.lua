-- Box2D's groups: a shared positive group always collides, a shared negative one never does, and any other
-- pair is left to the masks.
local carom = require "carom"

local PLAYERS = 7

--- Seven players, each overlapping all the others, after one step.
---@param mod? string
---@return carom.Expect
local function huddle(mod)
  local world = carom.world { filters = "../filters/box2d_groups.lua" }
  if mod then world:apply_mod(mod) end
  for i = 1, PLAYERS do
    world:body { name = "player" .. i, layer = "player" .. i, position = { i, i % 2 }, circle = 10 }
  end
  world:step()
  return carom.expect(world)
end

-- With default masks every pair collides, but for the two in group -3.
local expect = huddle()
for i = 1, PLAYERS do
  for j = i + 1, PLAYERS do
    if i == 4 and j == 5 then
      expect:no_contact("player4", "player5")
    else
      expect:contact("player" .. i, "player" .. j, { solid = true })
    end
  end
end

-- With every mask 0 only the two in group 1 do.
expect = huddle "../mods/box2d_no_masks.lua"
expect:contact("player1", "player2", { solid = true })
expect:only { { "player1", "player2" } }
