-- The rules of a top-down team shooter, in pixels, on a map made with Tiled. A shot covers 30 pixels in a
-- step and the fences are 2 thick, yet none gets through.
local carom = require "carom"

local SHOT_SPEED = carom.param("shot_speed", 1800, { min = 100, max = 3000 })
local PLAYER_SPEED = carom.param("player_speed", 110, { min = 20, max = 300 })
local WALK_SPEED, HEALTH = 40, 3

local Game = {}
Game.__index = Game

local function velocity_towards(body, x, y, speed)
  local from_x, from_y = body:position()
  local angle = math.atan(y - from_y, x - from_x)
  return speed * math.cos(angle), speed * math.sin(angle)
end

-- A shot starts inside its owner, whom it ignores whatever the filters say.
function Game:fire(soldier, x, y)
  return self.world:body {
    name = "shot",
    layer = soldier:data().team .. "_shot",
    position = { soldier:position() },
    velocity = { velocity_towards(soldier, x, y, SHOT_SPEED) },
    circle = 2,
    sensor = true,
    ignore = soldier,
  }
end

-- The first enemy that a shot from this soldier would reach. The ray obeys the shot's filter, mods included.
function Game:target(soldier)
  local team, x, y = soldier:data().team, soldier:position()
  for _, enemy in ipairs(self.world:bodies(team == "red" and "blue" or "red")) do
    local enemy_x, enemy_y = enemy:position()
    local hit =
      self.world:raycast(x, y, enemy_x, enemy_y, { as = team .. "_shot", ignore = soldier, radius = 2 })
    if hit and hit:body() == enemy then return enemy end
  end
end

-- Lets a soldier fight by itself: it fires at an enemy in sight, and advances on one otherwise.
function Game:automate(soldier)
  return self.world:task(function()
    self.world:wait(0.05 * soldier:id() % 0.4)
    while not soldier:destroyed() and not self:winner() do
      local target = self:target(soldier)
      local x, y = (target or self.world:find(soldier:data().team == "red" and "blue" or "red")):position()
      soldier:set_velocity(velocity_towards(soldier, x, y, target and WALK_SPEED / 2 or WALK_SPEED))
      if target then self:fire(soldier, x, y) end
      self.world:wait(0.6)
    end
  end)
end

-- Gives a soldier to the player, who walks with the arrows or W, A, S and D, and fires at the pointer with a
-- click. If a bot has the soldier, it keeps it until the player first does something.
function Game:control(soldier, bot)
  local world = self.world
  local function axis(less, more)
    return (world:key(table.unpack(more)) and 1 or 0) - (world:key(table.unpack(less)) and 1 or 0)
  end
  world:on("step", function()
    local dx, dy = axis({ "left", "a" }, { "right", "d" }), axis({ "down", "s" }, { "up", "w" })
    local fires = world:pressed "pointer"
    self.played = self.played or dx ~= 0 or dy ~= 0 or fires
    if not self.played or soldier:destroyed() then return end
    if bot then bot:remove() end
    local speed = PLAYER_SPEED / math.max(1, math.sqrt(dx * dx + dy * dy))
    soldier:set_velocity(dx * speed, dy * speed)
    if fires then self:fire(soldier, world:pointer()) end
  end)
end

function Game:winner()
  return not self.world:find "red" and "blue" or not self.world:find "blue" and "red" or nil
end

return function()
  local world = carom.world { name = "shooter", filters = "../../filters/shooter.lua" }
  for _, object in ipairs((world:tiled "arena.tmx")) do
    if object.map_layer == "spawns" then
      world:body {
        name = object.name,
        layer = object.class,
        position = { object.x, object.y },
        circle = 9,
        data = { team = object.class, health = HEALTH },
      }
    end
  end

  world:on("begin", "shot", "*", function(shot, other)
    shot:destroy()
    local victim = other:data()
    if not victim or not victim.health then return end
    victim.health = victim.health - 1
    if victim.health == 0 then other:destroy() end
  end)
  return setmetatable({ world = world }, Game)
end
