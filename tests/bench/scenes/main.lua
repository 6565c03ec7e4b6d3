-- The six scenes in LÖVE: love FOLDER SCENE COUNT STEPS prints the contacts begun.
local random = require "random"

local physics = love.physics
local begun = 0
local scenes = {}

local function count_begin()
  begun = begun + 1
end

local function new_world(gravity, begin, pre_solve)
  local world = physics.newWorld(0, gravity, false)
  world:setCallbacks(begin, nil, pre_solve)
  return world
end

local function advance(world, steps)
  for _ = 1, steps do
    world:update(1 / 60)
  end
end

local function attach(body, shape, friction, density)
  local fixture = physics.newFixture(body, shape, density)
  fixture:setFriction(friction)
  return fixture
end

local function pile(count, steps, shape)
  local world = new_world(-900, count_begin)
  local columns = math.ceil(count / 25)
  local width = columns * 10.5
  local bin = physics.newBody(world)
  attach(bin, physics.newRectangleShape(width / 2, -10, width + 40, 20), 0.6)
  attach(bin, physics.newRectangleShape(-10, 200, 20, 400), 0.6)
  attach(bin, physics.newRectangleShape(width + 10, 200, 20, 400), 0.6)
  for i = 0, count - 1 do
    local x, y = 5.05 + i % columns * 10.5 + 0.4 * random(), 5.5 + math.floor(i / columns) * 10.5
    attach(physics.newBody(world, x, y, "dynamic"), shape, 0.6)
  end
  advance(world, steps)
end

function scenes.circles(count, steps)
  pile(count, steps, physics.newCircleShape(5))
end

function scenes.boxes(count, steps)
  pile(count, steps, physics.newRectangleShape(10, 10))
end

function scenes.swarm(count, steps)
  local BULLET, ENEMY = 1, 2
  local spent = {}
  local world = new_world(0, function(a, b)
    spent[#spent + 1] = (a:isSensor() and a or b):getBody()
  end)
  local width, height = 800 * math.sqrt(count / 5000), 600 * math.sqrt(count / 5000)
  local enemy_shape, bullet_shape = physics.newCircleShape(8), physics.newCircleShape(2)
  local targets = {}
  for i = 1, math.ceil(count / 25) do
    targets[i] = { width * random(), height * random() }
    local body = physics.newBody(world, targets[i][1], targets[i][2], "dynamic")
    physics.newFixture(body, enemy_shape):setFilterData(ENEMY, BULLET, 0)
  end
  local function fire()
    local x, y = width * random(), height * random()
    local target = targets[math.floor(#targets * random()) + 1]
    local dx, dy = target[1] - x, target[2] - y
    local scale = 100 / math.sqrt(dx * dx + dy * dy)
    local body = physics.newBody(world, x, y, "dynamic")
    local fixture = physics.newFixture(body, bullet_shape)
    fixture:setSensor(true)
    fixture:setFilterData(BULLET, ENEMY, 0)
    body:setLinearVelocity(dx * scale, dy * scale)
  end
  for _ = 1, count do
    fire()
  end
  for _ = 1, steps do
    world:update(1 / 60)
    for i = 1, #spent do
      if not spent[i]:isDestroyed() then
        begun = begun + 1
        spent[i]:destroy()
        fire()
      end
      spent[i] = nil
    end
  end
end

local TILE, ACTOR = 1, 2

local function populate_floors(world, count)
  local level = physics.newBody(world)
  for floor = 0, math.ceil(count / 3) - 1 do
    for column = 0, 99 do
      attach(level, physics.newRectangleShape(column * 16, floor * 64, 16, 16), 0, 0)
    end
  end
  local actors, actor_of, shape = {}, {}, physics.newCircleShape(7)
  for i = 0, count - 1 do
    local actor = { heading = i % 2 * 2 - 1, beat = i % 90, grounded = false }
    actor.body = physics.newBody(world, 16 + 1550 * random(), math.floor(i / 3) * 64 + 16, "dynamic")
    actor.body:setFixedRotation(true)
    local fixture = attach(actor.body, shape, 0)
    fixture:setFilterData(ACTOR, TILE, 0)
    actors[i + 1], actor_of[fixture] = actor, actor
  end
  return actors, actor_of
end

function scenes.platformer(count, steps)
  local actors, actor_of, floor_ahead
  -- Box2D puts the polygon first.
  local world = new_world(-900, count_begin, function(_, fixture, contact)
    local _, ny = contact:getNormal()
    if ny > 0.7 then actor_of[fixture].grounded = true end
  end)
  actors, actor_of = populate_floors(world, count)
  local function on_hit(fixture)
    if actor_of[fixture] then return -1 end
    floor_ahead = true
    return 0
  end
  for step = 1, steps do
    for i = 1, count do
      local actor = actors[i]
      local x, y = actor.body:getPosition()
      local _, vy = actor.body:getLinearVelocity()
      local ahead = x + actor.heading * 12
      floor_ahead = false
      world:rayCast(ahead, y, ahead, y - 32, on_hit)
      if not floor_ahead then actor.heading = -actor.heading end
      if actor.grounded and step % 90 == actor.beat then vy = 150 end
      actor.grounded = false
      actor.body:setLinearVelocity(actor.heading * 80, vy)
    end
    world:update(1 / 60)
  end
end

function scenes.chains(count, steps)
  local world = new_world(-900, count_begin)
  local ceiling, shape = physics.newBody(world), physics.newCircleShape(4)
  for chain = 1, count do
    local previous, kick = ceiling, 4 * random()
    for i = 0, 29 do
      local x, y = chain * 30 + i * 6, i * -8
      local link = physics.newBody(world, x + 6, y - 8, "dynamic")
      link:setLinearVelocity(kick * i, 0)
      attach(link, shape, 0):setGroupIndex(-chain)
      physics.newRevoluteJoint(previous, link, x, y)
      previous = link
    end
  end
  advance(world, steps)
end

function scenes.small(count, steps)
  local ground, box = physics.newRectangleShape(2000, 20), physics.newRectangleShape(20, 20)
  local circle = physics.newCircleShape(8)
  for _ = 1, count do
    local world = new_world(-900, count_begin)
    attach(physics.newBody(world, 0, -10), ground, 0.6)
    for i = 0, 2 do
      attach(physics.newBody(world, 100, 10 + i * 20, "dynamic"), box, 0.6)
    end
    local ball = physics.newBody(world, 0, 40, "dynamic")
    attach(ball, circle, 0.6, 20 * 20 / (math.pi * 8 * 8)) -- as heavy as a box
    ball:setLinearVelocity(250 + 100 * random(), 100)
    advance(world, steps)
    world:destroy()
  end
end

function love.run()
  physics.setMeter(10)
  scenes[arg[2]](tonumber(arg[3]), tonumber(arg[4]))
  print(begun)
  return function()
    return 0
  end
end

-- The usual handler shows the error in a window, and waits.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
