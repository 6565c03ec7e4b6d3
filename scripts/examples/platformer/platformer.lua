-- The rules of a platformer, in pixels: ledges to drop through, coins, a ferry over spikes, and a wall jump.
-- Left and right run, space jumps, and down drops.
local carom = require "carom"

local RUN_SPEED = carom.param("run_speed", 120, { min = 40, max = 300 })
local JUMP_SPEED = carom.param("jump_speed", 280, { min = 100, max = 500 })
local FERRY_SPEED, FERRY_CROSSING = 64, 2.5
local START = { 40, 43 }

local LEVEL = {
  "#..................................#",
  "#..................................#",
  "#........................F..o......#",
  "#.......................########...#",
  "#.............................##.o.#",
  "#.............................##...#",
  "#.............................##...#",
  "#.....o.o.....................##...#",
  "#....-----.........................#",
  "#.........o......o..o..............#",
  "#############............###########",
  "#############^^^^^^^^^^^^###########",
  "####################################",
}

local LEGEND = {
  ["#"] = { name = "rock", layer = "rock" },
  ["-"] = { name = "ledge", layer = "platform", box = { 16, 4 }, offset = { 0, 6 }, one_way = { 0, 1 } },
  ["^"] = { name = "spikes", layer = "spikes", polygon = { { -8, -8 }, { 8, -8 }, { 0, 4 } } },
  ["o"] = { name = "coin", layer = "pickup", circle = 5 },
  ["F"] = {
    name = "flag",
    layer = "pickup",
    polygon = { { -4, -8 }, { -2, -8 }, { -2, 6 }, { 10, 11 }, { -4, 18 } },
  },
}

-- The side on which the player touches a wall: -1, 1 or nil.
local function wall_side(player)
  for _, touch in ipairs(player:contacts "rock") do
    if math.abs(touch.normal[1]) > 0.9 then return touch.normal[1] > 0 and 1 or -1 end
  end
end

-- Jumps from the ground, or away from a wall. In mid-air it does nothing.
local function jump(player)
  local wall = wall_side(player)
  if player:grounded() then
    player:jump(JUMP_SPEED)
  elseif wall then
    player:set_velocity(-wall * RUN_SPEED, JUMP_SPEED)
  end
end

local function read_keys(world, player)
  player:walk((world:key "right" and RUN_SPEED or 0) - (world:key "left" and RUN_SPEED or 0))
  if world:pressed("space", "up") then jump(player) end
  if world:pressed "down" then player:drop_through() end
end

local function add_ferry(world)
  local ferry = world:body {
    name = "ferry",
    layer = "platform",
    type = "kinematic",
    position = { 384, 28 },
    velocity = { -FERRY_SPEED, 0 },
    box = { 32, 8 },
  }
  world:every(FERRY_CROSSING, function()
    ferry:set_velocity(-ferry:velocity(), 0)
  end)
  return ferry
end

return function()
  local world =
    carom.world { name = "platformer", gravity = { 0, -900 }, filters = "../../filters/platformer.lua" }
  world:tiles { size = 16, origin = { 0, -16 }, rows = LEVEL, legend = LEGEND }
  local game = { world = world, coins = 0, deaths = 0, won = false }
  game.ferry = add_ferry(world)
  game.player = world:body {
    name = "player",
    layer = "player",
    position = START,
    box = { 12, 22 },
    character = { step_height = 4 },
  }

  world:on("step", function()
    read_keys(world, game.player)
  end)
  world:on("begin", "player", "coin", function(_, coin)
    game.coins = game.coins + 1
    coin:destroy()
  end)
  world:on("begin", "player", "spikes", function(player)
    if player:position() == START[1] then return end -- two spikes at once are one death
    game.deaths = game.deaths + 1
    player:set_position(START[1], START[2])
    player:set_velocity(0, 0)
  end)
  world:on("begin", "player", "flag", function()
    game.won = true
  end)
  return game
end
