-- The accuracy table's driver for carom: carom run --quiet with_carom.lua FILE STEPS. See init.lua.
local world = require("carom").world { gravity = { 0, -900 } }
local bodies, add = {}, {}

function add.box(x, y, width, height, mass, ghost, upright)
  bodies[#bodies + 1] = world:body {
    type = mass > 0 and "dynamic" or "static",
    position = { x, y },
    box = { width, height },
    mass = mass > 0 and mass or nil,
    fixed_rotation = upright == 1,
    filter = { group = ghost },
    friction = 0.6,
  }
end

function add.pivot(a, b, x, y)
  world:joint { type = "pivot", a = bodies[a + 1], b = bodies[b + 1], at = { x, y } }
end

function add.rod(a, b)
  world:joint { type = "pin", a = bodies[a + 1], b = bodies[b + 1] }
end

for line in io.lines(arg[1]) do
  local numbers = {}
  for word in line:gmatch " (%S+)" do
    numbers[#numbers + 1] = tonumber(word)
  end
  add[line:match "%a+"](table.unpack(numbers))
end

for _ = 1, tonumber(arg[2]) do
  world:step()
  for _, body in ipairs(bodies) do
    io.write(("%.4f %.4f "):format(body:position()))
  end
  io.write "\n"
end
