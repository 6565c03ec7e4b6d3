-- The accuracy table's driver for LÖVE: love FOLDER FILE STEPS. See init.lua.
local physics = love.physics
physics.setMeter(10)

local world = physics.newWorld(0, -900)
local bodies, add = {}, {}

function add.box(x, y, width, height, mass, ghost, upright)
  local body = physics.newBody(world, x, y, mass > 0 and "dynamic" or "static")
  local density = mass / (width * height) * physics.getMeter() ^ 2
  local fixture = physics.newFixture(body, physics.newRectangleShape(width, height), density)
  fixture:setFriction(0.36)
  fixture:setGroupIndex(-ghost)
  body:setFixedRotation(upright == 1)
  bodies[#bodies + 1] = body
end

function add.pivot(a, b, x, y)
  physics.newRevoluteJoint(bodies[a + 1], bodies[b + 1], x, y)
end

function add.rod(a, b)
  local x, y = bodies[a + 1]:getPosition()
  physics.newDistanceJoint(bodies[a + 1], bodies[b + 1], x, y, bodies[b + 1]:getPosition())
end

for line in io.lines(arg[2]) do
  local numbers = {}
  for word in line:gmatch " (%S+)" do
    numbers[#numbers + 1] = tonumber(word)
  end
  add[line:match "%a+"](unpack(numbers)) -- luacheck: read globals unpack
end

for _ = 1, tonumber(arg[3]) do
  world:update(1 / 60)
  for _, body in ipairs(bodies) do
    io.write(("%.4f %.4f "):format(body:getPosition()))
  end
  io.write "\n"
end
os.exit(0)
