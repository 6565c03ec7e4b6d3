-- The rules of a catapult game, in metres and kilograms: a sprung arm, a nailed fort, and planks that snap.
local carom = require "carom"

local AXLE, ARM_LENGTH, ARM_STOP = { 0, 1 }, 2.4, -1.2
local FORT_X, PLANK_LENGTH, PLANK_WIDTH = 13, 2, 0.2
local SNAPPING_IMPULSE, NAIL_STRENGTH = 40, 1500

local function build_catapult(game)
  local world = game.world
  local frame = world:body {
    name = "frame",
    layer = "catapult",
    type = "static",
    polygon = { { -0.8, 0 }, { 0.8, 0 }, { 0, 1.2 } },
  }
  local arm = world:body {
    name = "arm",
    layer = "catapult",
    position = AXLE,
    box = { ARM_LENGTH + 0.4, 0.12 },
    offset = { -ARM_LENGTH / 2, 0 },
    mass = 10,
  }
  game.arm = arm
  game.stone = world:body {
    name = "stone",
    layer = "stone",
    position = { AXLE[1] - ARM_LENGTH, AXLE[2] + 0.36 },
    circle = 0.3,
    mass = 30,
  }
  world:joint { type = "pivot", a = frame, b = arm, at = AXLE }
  world:joint { type = "rotary_limit", a = frame, b = arm, min = ARM_STOP, max = 0 }
  game.spring =
    world:joint { type = "rotary_spring", a = frame, b = arm, angle = 2, stiffness = 0, damping = 20 }
  game.latch = world:joint { type = "weld", a = frame, b = arm, at = AXLE }
  game.sling = world:joint { type = "pivot", a = arm, b = game.stone, at = { game.stone:position() } }
end

local function add_plank(world, x, y, angle)
  return world:body {
    name = "plank",
    layer = "plank",
    position = { x, y },
    angle = angle,
    box = { PLANK_LENGTH, PLANK_WIDTH },
    mass = 6,
  }
end

-- Two storeys, each a beam nailed to two posts, with the king on top.
local function build_fort(game)
  local world, floor = game.world, 0
  local function count_nail()
    game.nails_pulled = game.nails_pulled + 1
  end
  for _ = 1, 2 do
    local top = floor + PLANK_LENGTH
    local beam = add_plank(world, FORT_X, top + PLANK_WIDTH / 2, 0)
    for _, x in ipairs { FORT_X - 0.8, FORT_X + 0.8 } do
      local post = add_plank(world, x, floor + PLANK_LENGTH / 2, math.pi / 2)
      world:joint {
        type = "weld",
        a = post,
        b = beam,
        at = { x, top },
        break_force = NAIL_STRENGTH,
        on_break = count_nail,
      }
    end
    floor = top + PLANK_WIDTH
  end
  local crown =
    { { -0.3, 0 }, { 0.3, 0 }, { 0.4, 0.6 }, { 0.15, 0.35 }, { 0, 0.7 }, { -0.15, 0.35 }, { -0.4, 0.6 } }
  world:body { name = "king", layer = "king", position = { FORT_X, floor }, polygon = crown, mass = 3 }
end

-- The halves go on as the plank did, and spin apart.
local function snap(world, plank)
  local angle, x, y = plank:angle(), plank:position()
  for side = -1, 1, 2 do
    local along = side * PLANK_LENGTH / 4
    world:body {
      name = "splinter",
      layer = "splinter",
      position = { x + along * math.cos(angle), y + along * math.sin(angle) },
      angle = angle,
      velocity = { plank:velocity() },
      angular_velocity = 6 * side,
      box = { PLANK_LENGTH / 2, PLANK_WIDTH },
      mass = 3,
    }
  end
  plank:destroy()
end

local Game = {}
Game.__index = Game

-- Winds the spring, and lets go. The sling opens once the arm has swung through 45 degrees.
function Game:fire(stiffness)
  self.spring:set_stiffness(stiffness)
  self.latch:destroy()
  self.world:task(function()
    while self.arm:angle() > -math.pi / 4 do
      self.world:wait(0)
    end
    self.sling:destroy()
  end)
end

function Game:won()
  return select(2, self.world:find("king"):position()) < 1.5
end

return function()
  local world =
    carom.world { name = "catapult", gravity = { 0, -9.81 }, filters = "../../filters/catapult.lua" }
  local game = setmetatable({ world = world, nails_pulled = 0 }, Game)
  local valley = { { -5, -1 }, { 24, -1 }, { 24, 3 }, { 21, 0.6 }, { 19, 0 }, { -5, 0 } }
  world:body { name = "ground", layer = "ground", type = "static", polygon = valley }
  build_catapult(game)
  build_fort(game)
  for _, body in ipairs(world:bodies()) do
    body:shapes()[1]:set_friction(0.8)
  end

  world:on("begin", "stone", "plank", function(_, plank, contact)
    if contact.impulse > SNAPPING_IMPULSE then snap(world, plank) end
  end)
  return game
end
