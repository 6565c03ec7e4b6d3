-- The eight scenes in LÖVE: love FOLDER SCENE COUNT STEPS EVERY SUB_STEPS prints as with_carom.lua does.
local random = require "random"

local physics = love.physics
physics.setMeter(10)

local EVERY, SUB_STEPS = tonumber(arg[5]), tonumber(arg[6])
-- Box2D takes the root of the product of two frictions, and the others take the product.
local ROUGH = 0.6 * 0.6
local begun = 0
local scenes = {}

local function count_begin()
  begun = begun + 1
end

local function new_world(gravity, begin, pre_solve)
  local world = physics.newWorld(0, gravity, true)
  world:setCallbacks(begin, nil, pre_solve)
  return world
end

local function print_positions(bodies)
  for _, body in ipairs(bodies) do
    io.write(("%.3f %.3f "):format(body:getPosition()))
  end
  io.write "\n"
end

local function advance(world, steps, checked, before_step)
  if EVERY > 0 then print_positions(checked) end
  for step = 1, steps do
    if before_step then before_step(step) end
    for _ = 1, SUB_STEPS do
      world:update(1 / 60 / SUB_STEPS)
    end
    if EVERY > 0 and step % EVERY == 0 then print_positions(checked) end
  end
end

local function attach(body, shape, friction, density)
  local fixture = physics.newFixture(body, shape, density)
  fixture:setFriction(friction)
  return fixture
end

local function add_wall(world, x, y, width, height)
  attach(physics.newBody(world, x, y), physics.newRectangleShape(width, height), ROUGH)
end

local function add_bin(world, width, height)
  add_wall(world, width / 2, -10, width + 40, 20)
  add_wall(world, -10, height / 2, 20, height)
  add_wall(world, width + 10, height / 2, 20, height)
end

local function add_rough(world, x, y, shape, density)
  local body = physics.newBody(world, x, y, "dynamic")
  attach(body, shape, ROUGH, density)
  return body
end

local function add_grid(world, count, columns, bottom, shape)
  local bodies = {}
  for i = 0, count - 1 do
    local x, y = 5.05 + i % columns * 10.5 + 0.4 * random(), bottom + 5.5 + math.floor(i / columns) * 10.5
    bodies[i + 1] = add_rough(world, x, y, shape)
  end
  return bodies
end

local BOX, BALL = physics.newRectangleShape(20, 20), physics.newCircleShape(8)

local function add_stack(world, x, ground, boxes)
  for i = 0, 2 do
    boxes[#boxes + 1] = add_rough(world, x, ground + 10 + i * 20, BOX)
  end
end

local function throw_ball(world, x, y, vx, vy)
  local ball = add_rough(world, x, y, BALL, 20 * 20 / (math.pi * 8 * 8)) -- as heavy as a box
  ball:setLinearVelocity(vx, vy)
  return ball
end

local function pile(count, steps, shape)
  local world = new_world(-900, count_begin)
  local columns = math.ceil(count / 25)
  add_bin(world, columns * 10.5, 400)
  advance(world, steps, add_grid(world, count, columns, 0, shape))
end

function scenes.circles(count, steps)
  pile(count, steps, physics.newCircleShape(5))
end

function scenes.boxes(count, steps)
  pile(count, steps, physics.newRectangleShape(10, 10))
end

function scenes.stirred(count, steps)
  local world = new_world(-900, count_begin)
  local columns = math.ceil(math.sqrt(count * 2.4))
  local width = columns * 10.5
  local axle = 0.2 * width + 20
  add_bin(world, width, 2 * width)
  local paddle = physics.newBody(world, width / 2, axle, "kinematic")
  attach(paddle, physics.newRectangleShape(0.4 * width, 10), ROUGH)
  paddle:setAngularVelocity(1.5)
  advance(world, steps, add_grid(world, count, columns, axle + 10, physics.newRectangleShape(10, 10)))
end

function scenes.props(count, steps)
  local world, boxes = new_world(-900, count_begin), {}
  local function place(stack)
    return stack % 50 * 100, math.floor(stack / 50) * 200
  end
  for stack = 0, count - 1 do
    local x, y = place(stack)
    if x == 0 then add_wall(world, 2450, y - 10, 6000, 20) end
    add_stack(world, x, y, boxes)
  end
  advance(world, steps, boxes, function(step)
    if step % 60 ~= 30 then return end
    local x, y = place(math.floor(step / 60) * 379 % count)
    throw_ball(world, x - 40, y + 35, 300, 0)
  end)
end

function scenes.swarm(count, steps)
  local BULLET, ENEMY = 1, 2
  local spent = {}
  local world = new_world(0, function(a, b)
    spent[#spent + 1] = (a:isSensor() and a or b):getBody()
  end)
  local width, height = 800 * math.sqrt(count / 5000), 600 * math.sqrt(count / 5000)
  local enemy_shape, bullet_shape = physics.newCircleShape(8), physics.newCircleShape(2)
  local targets, enemies = {}, {}
  for i = 1, math.ceil(count / 25) do
    targets[i] = { width * random(), height * random() }
    enemies[i] = physics.newBody(world, targets[i][1], targets[i][2], "dynamic")
    physics.newFixture(enemies[i], enemy_shape):setFilterData(ENEMY, BULLET, 0)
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
  advance(world, steps, enemies, function()
    for i = 1, #spent do
      if not spent[i]:isDestroyed() then
        begun = begun + 1
        spent[i]:destroy()
        fire()
      end
      spent[i] = nil
    end
  end)
end

local TILE, ACTOR = 1, 2

local function populate_floors(world, count)
  local level = physics.newBody(world)
  for floor = 0, math.ceil(count / 3) - 1 do
    for column = 0, 99 do
      attach(level, physics.newRectangleShape(column * 16, floor * 64, 16, 16), 0, 0)
    end
  end
  local actors, bodies, actor_of, shape = {}, {}, {}, physics.newCircleShape(7)
  for i = 0, count - 1 do
    local actor = { heading = i % 2 * 2 - 1, beat = i % 90, grounded = false }
    actor.body = physics.newBody(world, 16 + 1550 * random(), math.floor(i / 3) * 64 + 16, "dynamic")
    actor.body:setFixedRotation(true)
    local fixture = attach(actor.body, shape, 0)
    fixture:setFilterData(ACTOR, TILE, 0)
    actors[i + 1], bodies[i + 1], actor_of[fixture] = actor, actor.body, actor
  end
  return actors, bodies, actor_of
end

function scenes.platformer(count, steps)
  local actors, bodies, actor_of, floor_ahead
  -- Box2D puts the polygon first.
  local world = new_world(-900, count_begin, function(_, fixture, contact)
    local _, ny = contact:getNormal()
    if ny > 0.7 then actor_of[fixture].grounded = true end
  end)
  actors, bodies, actor_of = populate_floors(world, count)
  local function on_hit(fixture)
    if actor_of[fixture] then return -1 end
    floor_ahead = true
    return 0
  end
  advance(world, steps, bodies, function(step)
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
  end)
end

function scenes.chains(count, steps)
  local world, ends = new_world(-600, count_begin), {}
  local ceiling, shape = physics.newBody(world), physics.newRectangleShape(12, 3)
  for rope = 0, count - 1 do
    local previous = ceiling
    for i = 0, 24 do
      local x, y = rope % 10 * 640 + i * 12, math.floor(rope / 10) * 400
      local link = physics.newBody(world, x + 6, y, "dynamic")
      attach(link, shape, 0):setGroupIndex(-rope - 1)
      physics.newRevoluteJoint(previous, link, x, y)
      previous = link
    end
    ends[rope + 1] = previous
  end
  advance(world, steps, ends)
end

function scenes.small(count, steps)
  for _ = 1, count do
    local world, bodies = new_world(-900, count_begin), {}
    add_wall(world, 0, -10, 2000, 20)
    add_stack(world, 100, 0, bodies)
    bodies[4] = throw_ball(world, 0, 40, 250 + 100 * random(), 100)
    advance(world, steps, bodies)
    world:destroy()
  end
end

scenes[arg[2]](tonumber(arg[3]), tonumber(arg[4]))
print(begun)
os.exit(0)
