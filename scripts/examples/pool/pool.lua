-- A pool table seen from above, in metres. The cloth is ground friction, and a potted ball is disabled.
local carom = require "carom"

local Game =
  { LENGTH = 2.24, WIDTH = 1.12, RADIUS = 0.0286, CLOTH = 0.25, BALL_BOUNCE = 0.97, CUSHION_BOUNCE = 0.8 }
Game.__index = Game

local RIGHT, TOP, RADIUS = Game.LENGTH / 2, Game.WIDTH / 2, Game.RADIUS
local MOUTH, RAIL, HEAD_SPOT, FOOT_SPOT = 0.08, 0.08, -RIGHT / 2, RIGHT / 2

local function build_table(world)
  local function cushion(points)
    world:body { name = "cushion", type = "static", polygon = points, elasticity = Game.CUSHION_BOUNCE }
  end
  for y = -1, 1, 2 do
    local nose, back = y * TOP, y * (TOP + RAIL)
    for x = -1, 1, 2 do
      cushion {
        { x * MOUTH, nose },
        { x * (RIGHT - MOUTH), nose },
        { x * RIGHT, back },
        { x * MOUTH / 2, back },
      }
    end
    for x = -1, 1 do
      local position = { x * (RIGHT + RAIL / 2), y * (TOP + (x == 0 and RAIL or RAIL / 2)) }
      world:body { name = "pocket", type = "static", position = position, circle = 0.05, sensor = true }
    end
  end
  for x = -1, 1, 2 do
    local nose, back = x * RIGHT, x * (RIGHT + RAIL)
    cushion { { nose, MOUTH - TOP }, { back, -TOP }, { back, TOP }, { nose, TOP - MOUTH } }
  end
end

function Game:add_ball(name, x, y)
  return self.world:body {
    name = name,
    position = { x, y },
    circle = RADIUS,
    mass = 0.17,
    elasticity = Game.BALL_BOUNCE,
    ground_friction = Game.CLOTH,
  }
end

-- As on a real table, the balls of the rack do not quite touch.
function Game:rack()
  local spacing = 2.002 * RADIUS
  for row = 0, 4 do
    for place = 0, row do
      self:add_ball("ball", FOOT_SPOT + row * spacing * math.sqrt(3) / 2, (place - row / 2) * spacing)
    end
  end
end

function Game:shoot(x, y, speed)
  local from_x, from_y = self.cue:position()
  local angle = math.atan(y - from_y, x - from_x)
  self.cue:set_velocity(speed * math.cos(angle), speed * math.sin(angle))
end

function Game:is_still()
  for _, ball in ipairs(self.world:bodies { "cue", "ball" }) do
    local vx, vy = ball:velocity()
    if vx ~= 0 or vy ~= 0 then return false end
  end
  return true
end

-- Runs until every ball has stopped. A cue ball that was potted then comes back.
function Game:finish_shot()
  self.world:run(60, function()
    return self:is_still()
  end)
  if self.cue:enabled() then return end
  self.cue:set_position(HEAD_SPOT, 0)
  self.cue:set_enabled(true)
end

return function()
  local world = carom.world { name = "pool" }
  local game = setmetatable({ world = world, potted = 0 }, Game)
  build_table(world)
  game.cue = game:add_ball("cue", HEAD_SPOT, 0)
  world:on("begin", "*", "pocket", function(ball)
    ball:set_velocity(0, 0)
    ball:set_enabled(false)
    if ball ~= game.cue then game.potted = game.potted + 1 end
  end)
  return game
end
