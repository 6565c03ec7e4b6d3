-- The rules of a platformer, in pixels: ledges to drop through, coins, a ferry over spikes, and a wall jump.
local carom = require "carom"

local RUN_SPEED, ACCELERATION, JUMP_SPEED = 120, 1200, 280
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

local Game = {}
Game.__index = Game

-- Holds a direction: -1, 0 or 1.
function Game:move(direction)
  self.direction = direction
end

-- The side on which the player touches a wall: -1, 1 or nil.
function Game:wall()
  for _, touch in ipairs(self.player:contacts "rock") do
    if math.abs(touch.normal[1]) > 0.9 then return touch.normal[1] > 0 and 1 or -1 end
  end
end

-- Jumps from the ground, or away from a wall. In mid-air it does nothing.
function Game:jump()
  local wall = self:wall()
  if self.player:grounded() then
    self.player:set_velocity(self.player:velocity(), JUMP_SPEED)
  elseif wall then
    self.player:set_velocity(-wall * RUN_SPEED, JUMP_SPEED)
  end
end

function Game:drop()
  self.player:drop_through()
end

-- The player's speed counts from that of whatever carries it.
local function steer(game, dt)
  local vx, vy = game.player:velocity()
  local ground = game.player:grounded()
  local wanted = game.direction * RUN_SPEED + (ground and ground:velocity() or 0)
  local most = ACCELERATION * dt
  game.player:set_velocity(vx + math.max(-most, math.min(wanted - vx, most)), vy)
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
  local game = setmetatable({ world = world, direction = 0, coins = 0, deaths = 0, won = false }, Game)
  game.ferry = add_ferry(world)
  game.player = world:body {
    name = "player",
    layer = "player",
    position = START,
    box = { 12, 22 },
    fixed_rotation = true,
  }

  world:on("step", function(_, dt)
    steer(game, dt)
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
