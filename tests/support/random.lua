-- Random numbers and geometries for seeded scenes.
local between = require("support.scene").between

local random = { between = between }

function random.pick(list)
  return list[math.random(#list)]
end

--- Each order of magnitude in the range is as likely as the next.
function random.magnitude(low, high)
  return low * (high / low) ^ math.random()
end

function random.angle()
  return between(0, 2 * math.pi)
end

--- A vector of this length, in any direction.
function random.vector(length)
  local angle = random.angle()
  return { length * math.cos(angle), length * math.sin(angle) }
end

--- Points in order round the origin, between two distances from it.
function random.ring(count, near, far)
  local points = {}
  for i = 1, count do
    local angle, distance = (i + between(0, 0.6)) * 2 * math.pi / count, between(near, far)
    points[i] = { distance * math.cos(angle), distance * math.sin(angle) }
  end
  return points
end

-- Each is about `size` across, or twice that if it is thin.
local GEOMETRIES = {
  ball = function(size)
    return { circle = size / 2 }
  end,
  box = function(size)
    return { box = { size * between(0.6, 1), size * between(0.6, 1) } }
  end,
  rounded = function(size)
    return { box = { size * 0.6, size * 0.6 }, rounding = size * 0.15 }
  end,
  plank = function(size)
    return { box = { size * 2, size * between(0.08, 0.25) } }
  end,
  triangle = function(size)
    local third = size / 3
    return { polygon = { { -third, -third }, { 2 * third, -third }, { -third, 2 * third } } }
  end,
  convex = function(size)
    return { polygon = random.ring(math.random(3, 7), size / 2, size / 2) }
  end,
  capsule = function(size)
    return { segment = { { -size / 2, 0 }, { size / 2, 0 } }, rounding = size * between(0.1, 0.3) }
  end,
  ell = function(size)
    local far, bend = size * 0.6, -size / 4
    local near = -far
    local upright = { { bend, bend }, { bend, far }, { near, far } }
    return { polygon = { { near, near }, { far, near }, { far, bend }, table.unpack(upright) } }
  end,
  star = function(size)
    return { polygon = random.ring(math.random(6, 10), size / 4, size * 0.7) }
  end,
  stick = function(size)
    return { segment = { { -size, 0 }, { size, 0 } } }
  end,
  zigzag = function(size)
    local one, other = size * between(-0.4, 0.4), size * between(-0.4, 0.4)
    return { chain = { { -size, 0 }, { -size / 3, one }, { size / 3, other }, { size, 0 } } }
  end,
}

random.CONVEX = { "ball", "box", "rounded", "plank", "triangle", "convex", "capsule" }
random.SOLID = { "ell", table.unpack(random.CONVEX) }
random.ANY = { "star", "stick", "zigzag", table.unpack(random.SOLID) }

--- The shape options of one of these kinds of geometry.
function random.geometry(kinds, size)
  return GEOMETRIES[random.pick(kinds)](size)
end

return random
