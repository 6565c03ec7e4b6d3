-- A scene written once, in pixels and upright, and built in another unit, turned or mirrored.
local carom = require "carom"

local Stage = {}
Stage.__index = Stage

local stage = {}

local UNITS = { { name = "pixels", scale = 1 }, { name = "metres", scale = 1 / 32 } }

--- Stages as { angle, mirror } pairs.
stage.LEFT_AND_RIGHT = { { 0, 1 }, { 0, -1 } }
stage.ALL_ROUND = { { 0, 1 }, { 0, -1 }, { math.pi / 2, 1 }, { 0.6, 1 }, { -2.2, -1 } }

--- Calls `fn(label, new_stage)` for each unit and each direction.
function stage.each(directions, fn)
  for _, unit in ipairs(UNITS) do
    for _, direction in ipairs(directions) do
      local angle, mirror = table.unpack(direction)
      local label = ("in %s, turned %.1f%s"):format(unit.name, angle, mirror < 0 and ", mirrored" or "")
      fn(label, function(gravity)
        local self = setmetatable({ scale = unit.scale, angle = angle, mirror = mirror }, Stage)
        self.world = carom.world { gravity = self:to_world { 0, gravity or 0 } }
        return self
      end)
    end
  end
end

local function turn(x, y, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return x * cos - y * sin, x * sin + y * cos
end

function Stage:to_body(point)
  return { point[1] * self.scale * self.mirror, point[2] * self.scale }
end

function Stage:to_world(point)
  local x, y = table.unpack(self:to_body(point))
  return { turn(x, y, self.angle) }
end

function Stage:from_world(x, y)
  x, y = turn(x, y, -self.angle)
  return x / self.scale * self.mirror, y / self.scale
end

function Stage:convert(options)
  local converted = {}
  for key, value in pairs(options) do
    if key == "position" or key == "velocity" or key == "at" then
      value = self:to_world(value)
    elseif key == "offset" then
      value = self:to_body(value)
    elseif key == "circle" or key == "rounding" then
      value = value * self.scale
    elseif key == "box" then
      value = { value[1] * self.scale, value[2] * self.scale }
    elseif key == "polygon" or key == "segment" or key == "chain" then
      local points = {}
      for i, point in ipairs(value) do
        points[i] = self:to_body(point)
      end
      value = points
    end
    converted[key] = value
  end
  return converted
end

function Stage:body(options)
  local converted = self:convert(options)
  converted.angle = self.angle + (options.angle or 0) * self.mirror
  return self.world:body(converted)
end

function Stage:shape(body, options)
  return body:shape(self:convert(options))
end

function Stage:ground()
  return self:body { name = "ground", type = "static", position = { 0, -10 }, box = { 4000, 20 } }
end

--- Solid 16 px tiles whose bottom-left corner is at (left, bottom). Only for stages that are not turned.
function Stage:tiles(rows, left, bottom)
  local placed = {}
  for i, row in ipairs(rows) do
    placed[i] = self.mirror < 0 and row:reverse() or row
  end
  local origin = self:to_world { self.mirror < 0 and left + 16 * #rows[1] or left, bottom }
  return self.world:tiles {
    name = "tiles",
    size = 16 * self.scale,
    origin = origin,
    rows = placed,
    legend = { ["#"] = {} },
  }
end

function Stage:position(body)
  return self:from_world(body:position())
end

function Stage:velocity(body)
  return self:from_world(body:velocity())
end

function Stage:set_velocity(body, x, y)
  body:set_velocity(table.unpack(self:to_world { x, y }))
end

return stage
