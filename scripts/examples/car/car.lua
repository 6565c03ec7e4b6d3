-- A car on bumpy ground, in metres and kilograms. Right and left, or D and A, drive it, and Space brakes.
local carom = require "carom"

local Game = { FINISH = 120, WHEEL_RADIUS = 0.4, TOP_SPIN = 25, ENGINE = 450, BRAKES = 1500 }
Game.__index = Game

-- Level at the start, and hillier as it goes on.
local function height_at(x)
  local roughness = math.max(0, math.min(1, (x - 25) / 30))
  return roughness * (1.2 * math.sin(x / 6) + 0.12 * math.sin(x * 1.3))
end

local function build_road(world)
  local road = { { -20, 5 } }
  for x = -20, Game.FINISH + 20, 0.5 do
    road[#road + 1] = { x, height_at(x) }
  end
  road[#road + 1] = { Game.FINISH + 20, 8 }
  world:body { name = "road", type = "static", chain = road, friction = 1 }
  world:body {
    name = "finish",
    type = "static",
    position = { Game.FINISH, 3 },
    box = { 0.2, 10 },
    sensor = true,
  }
end

local function build_car(game)
  local world = game.world
  game.car = world:body {
    name = "player",
    position = { 0, 0.95 },
    box = { 2.8, 0.5 },
    mass = 400,
    center_of_mass = { 0, -0.2 },
    angular_damping = 0.5,
  }
  game.car:shape { name = "roof", polygon = { { -0.9, 0.25 }, { 0.7, 0.25 }, { 0.3, 0.75 }, { -0.7, 0.75 } } }
  for i, x in ipairs { -1, 1 } do
    local wheel = world:body {
      name = "wheel",
      position = { x, Game.WHEEL_RADIUS },
      circle = Game.WHEEL_RADIUS,
      mass = 25,
      rolling_resistance = 0.03,
    }
    game.axles[i] = world:joint {
      type = "wheel",
      a = game.car,
      b = wheel,
      collide = false,
      frequency = 5,
      damping_ratio = 1.5,
      min = -0.1,
      max = 0.25,
    }
  end
end

-- A wheel that rolls to the right turns clockwise. With no pedal down it has no motor, and the car coasts.
function Game:read_pedals()
  local world, braking = self.world, self.world:key "space"
  local rate = braking and 0
    or world:key("right", "d") and -Game.TOP_SPIN
    or world:key("left", "a") and Game.TOP_SPIN
    or nil
  for _, axle in ipairs(self.axles) do
    axle:set_rate(rate)
    axle:set_max_torque(braking and Game.BRAKES or Game.ENGINE)
  end
end

-- Drives to the finish on the D key, and lifts off while the nose is high or the car is fast.
function Game:start_bot()
  local world = self.world
  return world:task(function()
    while not self.finished do
      local careful = self.car:angle() > 0.5 or self.car:velocity() > 8
      world[careful and "release" or "press"](world, "d")
      world:wait(0.1)
    end
    world:release "d"
    world:press "space"
  end)
end

return function()
  local world = carom.world { name = "car", gravity = { 0, -9.81 } }
  local game = setmetatable({ world = world, axles = {} }, Game)
  build_road(world)
  build_car(game)
  world:on("step", function()
    game:read_pedals()
  end)
  world:on("begin", game.car, "finish", function()
    game.finished = game.finished or world:time()
  end)
  world:on("begin", "roof", "road", function()
    game.crashed = true
  end)
  return game
end
