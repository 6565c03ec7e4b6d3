-- A world whose scene is written and read in pixels, and simulated in any unit, so that one test covers both
-- pixels and metres. `rig.world` is the world itself.
local carom = require "carom"

local Rig = {}
Rig.__index = Rig

Rig.PIXELS, Rig.METRES = 1, 0.02

local LENGTHS = {}
for key in
  ([[position velocity offset circle box polygon segment chain rounding at anchor_a anchor_b groove
              size origin]]):gmatch "%S+"
do
  LENGTHS[key] = true
end

local function times(value, factor)
  if type(value) == "number" then return value * factor end
  local product = {}
  for i, part in ipairs(value) do
    product[i] = times(part, factor)
  end
  return product
end

--- Joins tables of options into one, with the lengths in the rig's unit.
function Rig:options(...)
  local options = {}
  for _, part in ipairs { ... } do
    for key, value in pairs(part) do
      options[key] = LENGTHS[key] and times(value, self.unit) or value
    end
  end
  return options
end

--- `gravity` is a downward acceleration in pixels, or "earth": 900 in pixels, and 9.81 in metres.
function Rig.new(unit, gravity, hz)
  if gravity == "earth" then gravity = unit == Rig.PIXELS and 900 or 9.81 / unit end
  local world = carom.world { gravity = { 0, -(gravity or 0) * unit }, hz = hz }
  return setmetatable({ world = world, unit = unit, gravity = gravity or 0 }, Rig)
end

function Rig:__close()
  self.world:close()
end

--- Runs `test(unit, seed)` for each seed, in pixels and metres by turns. A failure names its seed.
function Rig.seeded(count, test)
  for seed = 1, count do
    math.randomseed(seed)
    local unit = seed % 2 == 1 and Rig.PIXELS or Rig.METRES
    local ok, problem = pcall(test, unit, seed)
    if not ok then error(("seed %d, at %g units a pixel: %s"):format(seed, unit, tostring(problem)), 0) end
  end
end

function Rig:body(...)
  return self.world:body(self:options(...))
end

function Rig:static(...)
  return self:body({ type = "static" }, ...)
end

function Rig:joint(options)
  return self.world:joint(self:options(options))
end

function Rig:tiles(options)
  local legend = {}
  for symbol, tile in pairs(options.legend) do
    legend[symbol] = self:options(tile)
  end
  return self.world:tiles(self:options(options, { legend = legend }))
end

function Rig:position(body)
  local x, y = body:position()
  return x / self.unit, y / self.unit
end

function Rig:height(body)
  return (select(2, self:position(body)))
end

function Rig:velocity(body)
  local x, y = body:velocity()
  return x / self.unit, y / self.unit
end

--- Where a point of the body is now.
function Rig:point(body, x, y)
  local ox, oy = self:position(body)
  local cos, sin = math.cos(body:angle()), math.sin(body:angle())
  return ox + x * cos - y * sin, oy + x * sin + y * cos
end

--- The bodies' kinetic energy, and their potential energy above y = `level`.
function Rig:energy(bodies, level)
  local total = 0
  for _, body in ipairs(bodies) do
    local vx, vy = self:velocity(body)
    local spin = body:angular_velocity() / self.unit
    total = total + body:mass() * ((vx * vx + vy * vy) / 2 + self.gravity * (self:height(body) - level))
    total = total + body:moment() * spin * spin / 2
  end
  return total
end

--- Runs for some seconds, and returns the most that `measure()` was after any step.
function Rig:most(seconds, measure)
  local most = -math.huge
  self.world:run(seconds, function()
    most = math.max(most, (measure()))
  end)
  return most
end

return Rig
