-- Floors, walls and rooms for a rig, each made in the several ways that a game might make it.
local random = require "support.random"

local terrain = {}

--- The points as a closed chain.
function terrain.loop(points)
  local loop = table.move(points, 1, #points, 1, {})
  loop[#loop + 1] = points[1]
  return loop
end

--- A chain along y = 0 from -`reach` to `reach`, whose corners dip by up to `dip`.
function terrain.line(reach, spacing, dip)
  local points = {}
  for x = -reach, reach, spacing do
    points[#points + 1] = { x, -random.between(0, dip or 0) }
  end
  return points
end

--- A thick box whose top is y = 0, from x = -8000 to 8000.
function terrain.ground(rig, options)
  return rig:static({ name = "ground", box = { 16000, 40 }, offset = { 0, -20 } }, options or {})
end

--- Other floors with the same top.
terrain.floors = {
  ["a box"] = terrain.ground,
  ["a segment"] = function(rig, options)
    rig:static({ segment = { { -8000, 0 }, { 8000, 0 } } }, options)
  end,
  ["a chain"] = function(rig, options)
    rig:static({ chain = terrain.line(8000, 80) }, options)
  end,
  ["a concave polygon"] = function(rig, options)
    local arch = { { -8000, 0 }, { -8000, -40 }, { 10, -10 }, { 8000, -40 }, { 8000, 0 }, { 0, 0 } }
    rig:static({ polygon = arch }, options)
  end,
  ["tiles"] = function(rig, options)
    local rows = { ("#"):rep(500), ("#."):rep(250) }
    rig:tiles { size = 16, origin = { -4000, -32 }, rows = rows, legend = { ["#"] = options } }
  end,
}

local SQUARE = { { -200, -200 }, { 200, -200 }, { 200, 200 }, { -200, 200 } }

local function four_boxes(thickness)
  return function(rig, surface)
    for side = -1, 1, 2 do
      local middle = side * (200 + thickness / 2)
      rig:static({ position = { 0, middle }, box = { 400 + 2 * thickness, thickness } }, surface)
      rig:static({ position = { middle, 0 }, box = { thickness, 400 } }, surface)
    end
    return SQUARE
  end
end

--- Closed rooms round the origin, about 400 across. Each returns the corners of its inside.
terrain.rooms = {
  ["thick boxes"] = four_boxes(20),
  ["thin boxes"] = four_boxes(2),
  ["segments"] = function(rig, surface)
    for i, corner in ipairs(SQUARE) do
      rig:static({ segment = { corner, SQUARE[i % 4 + 1] } }, surface)
    end
    return SQUARE
  end,
  ["a square chain"] = function(rig, surface)
    rig:static({ chain = terrain.loop(SQUARE) }, surface)
    return SQUARE
  end,
  ["a jagged chain"] = function(rig, surface)
    local corners = random.ring(math.random(6, 14), 200, 360)
    rig:static({ chain = terrain.loop(corners) }, surface)
    return corners
  end,
  ["a cup with a lid"] = function(rig, surface)
    local cup = { { -210, 200 }, { -210, -210 }, { 210, -210 }, { 210, 200 } }
    table.move({ SQUARE[3], SQUARE[2], SQUARE[1], SQUARE[4] }, 1, 4, 5, cup)
    rig:static({ polygon = cup }, surface)
    rig:static({ position = { 0, 205 }, box = { 420, 10 } }, surface)
    return SQUARE
  end,
  ["tiles"] = function(rig, surface)
    local rows = {}
    for row = 1, 27 do
      rows[row] = "#" .. ((row == 1 or row == 27) and "#" or "."):rep(25) .. "#"
    end
    rig:tiles { size = 16, origin = { -216, -216 }, rows = rows, legend = { ["#"] = surface } }
    return SQUARE
  end,
}

--- Iterates over a table of floors, rooms or the like, in the order of their names.
function terrain.each(makers)
  local names, index = {}, 0
  for name in pairs(makers) do
    names[#names + 1] = name
  end
  table.sort(names)
  return function()
    index = index + 1
    return names[index], makers[names[index]]
  end
end

return terrain
