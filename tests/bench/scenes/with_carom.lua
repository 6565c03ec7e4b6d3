-- The eight scenes in carom: carom run --quiet with_carom.lua SCENE COUNT STEPS [EVERY]
-- It prints the contacts begun. Before that, if EVERY is above 0, it prints a line with the x and y of each
-- body that the scene's check reads: at the start, and after each EVERY steps.
local carom = require "carom"
local random = require "random"

local GRAVITY = { 0, -900 }
local EVERY = math.tointeger(arg[4] or 0)
local begun = 0
local scenes = {}

local function counting_world(options)
  local world = carom.world(options)
  world:on("begin", function()
    begun = begun + 1
  end)
  return world
end

local function print_positions(bodies)
  for _, body in ipairs(bodies) do
    io.write(("%.3f %.3f "):format(body:position()))
  end
  io.write "\n"
end

local function advance(world, steps, checked)
  if EVERY == 0 then return world:step(steps) end
  print_positions(checked)
  for _ = 1, steps // EVERY do
    world:step(EVERY)
    print_positions(checked)
  end
end

local function add_wall(world, x, y, width, height)
  world:body { type = "static", position = { x, y }, box = { width, height }, friction = 0.6 }
end

local function add_bin(world, width, height)
  add_wall(world, width / 2, -10, width + 40, 20)
  add_wall(world, -10, height / 2, 20, height)
  add_wall(world, width + 10, height / 2, 20, height)
end

local function add_grid(world, count, columns, bottom, geometry, size)
  local bodies = {}
  for i = 0, count - 1 do
    local x, y = 5.05 + i % columns * 10.5 + 0.4 * random(), bottom + 5.5 + i // columns * 10.5
    bodies[i + 1] = world:body { position = { x, y }, [geometry] = size, friction = 0.6 }
  end
  return bodies
end

local function add_stack(world, x, ground, boxes)
  for i = 0, 2 do
    boxes[#boxes + 1] =
      world:body { position = { x, ground + 10 + i * 20 }, box = { 20, 20 }, friction = 0.6 }
  end
end

local function throw_ball(world, x, y, vx, vy)
  return world:body { position = { x, y }, velocity = { vx, vy }, circle = 8, friction = 0.6 }
end

local function pile(count, steps, geometry, size)
  local world = counting_world { gravity = GRAVITY }
  local columns = math.ceil(count / 25)
  add_bin(world, columns * 10.5, 400)
  advance(world, steps, add_grid(world, count, columns, 0, geometry, size))
end

function scenes.circles(count, steps)
  pile(count, steps, "circle", 5)
end

function scenes.boxes(count, steps)
  pile(count, steps, "box", { 10, 10 })
end

function scenes.stirred(count, steps)
  local world = counting_world { gravity = GRAVITY }
  local columns = math.ceil(math.sqrt(count * 2.4))
  local width = columns * 10.5
  local axle = 0.2 * width + 20
  add_bin(world, width, 2 * width)
  world:body {
    type = "kinematic",
    position = { width / 2, axle },
    angular_velocity = 1.5,
    box = { 0.4 * width, 10 },
    friction = 0.6,
  }
  advance(world, steps, add_grid(world, count, columns, axle + 10, "box", { 10, 10 }))
end

function scenes.props(count, steps)
  local world, boxes = counting_world { gravity = GRAVITY }, {}
  local function place(stack)
    return stack % 50 * 100, stack // 50 * 200
  end
  for stack = 0, count - 1 do
    local x, y = place(stack)
    if x == 0 then add_wall(world, 2450, y - 10, 6000, 20) end
    add_stack(world, x, y, boxes)
  end
  world:on("step", function(step)
    if step % 60 ~= 30 then return end
    local x, y = place(step // 60 * 379 % count)
    throw_ball(world, x - 40, y + 35, 300, 0)
  end)
  advance(world, steps, boxes)
end

function scenes.swarm(count, steps)
  local world = carom.world { filters = { layers = { "bullet", "enemy" }, sense = { bullet = { "enemy" } } } }
  local width, height = 800 * math.sqrt(count / 5000), 600 * math.sqrt(count / 5000)
  local targets, enemies = {}, {}
  for i = 1, math.ceil(count / 25) do
    targets[i] = { width * random(), height * random() }
    enemies[i] = world:body { position = targets[i], circle = 8, layer = "enemy" }
  end
  local function fire()
    local x, y = width * random(), height * random()
    local target = targets[math.floor(#targets * random()) + 1]
    local dx, dy = target[1] - x, target[2] - y
    local scale = 100 / math.sqrt(dx * dx + dy * dy)
    local velocity = { dx * scale, dy * scale }
    world:body { position = { x, y }, velocity = velocity, circle = 2, sensor = true, layer = "bullet" }
  end
  for _ = 1, count do
    fire()
  end
  world:on("begin", "bullet", "enemy", function(bullet)
    begun = begun + 1
    bullet:destroy()
    fire()
  end)
  advance(world, steps, enemies)
end

local function populate_floors(world, count)
  for floor = 0, math.ceil(count / 3) - 1 do
    for column = 0, 99 do
      world:body { type = "static", position = { column * 16, floor * 64 }, box = { 16, 16 }, layer = "tile" }
    end
  end
  local actors, bodies = {}, {}
  for i = 0, count - 1 do
    local actor = { heading = i % 2 * 2 - 1, beat = i % 90, grounded = false }
    local position = { 16 + 1550 * random(), i // 3 * 64 + 16 }
    actor.body =
      world:body { position = position, circle = 7, fixed_rotation = true, layer = "actor", data = actor }
    actors[i + 1], bodies[i + 1] = actor, actor.body
  end
  return actors, bodies
end

function scenes.platformer(count, steps)
  local filters = { layers = { "tile", "actor" }, collide = { actor = { "tile" } } }
  local world = counting_world { gravity = GRAVITY, filters = filters }
  local actors, bodies = populate_floors(world, count)
  world:on("pre_solve", "tile", "actor", function(_, body, contact)
    if contact.normal[2] > 0.7 then body:data().grounded = true end
  end)
  local as_actor = { as = "actor" }
  world:on("step", function(step)
    for i = 1, count do
      local actor = actors[i]
      local x, y = actor.body:position()
      local _, vy = actor.body:velocity()
      local ahead = x + actor.heading * 12
      if not world:raycast(ahead, y, ahead, y - 32, as_actor) then actor.heading = -actor.heading end
      if actor.grounded and step % 90 == actor.beat then vy = 150 end
      actor.grounded = false
      actor.body:set_velocity(actor.heading * 80, vy)
    end
  end)
  advance(world, steps, bodies)
end

function scenes.chains(count, steps)
  local world, ends = counting_world { gravity = { 0, -600 } }, {}
  local ceiling = world:body { type = "static" }
  for rope = 0, count - 1 do
    local previous, filter = ceiling, { group = rope + 1 }
    for i = 0, 24 do
      local x, y = rope % 10 * 640 + i * 12, rope // 10 * 400
      local link = world:body { position = { x + 6, y }, box = { 12, 3 }, filter = filter }
      world:joint { type = "pivot", a = previous, b = link, at = { x, y } }
      previous = link
    end
    ends[rope + 1] = previous
  end
  advance(world, steps, ends)
end

function scenes.small(count, steps)
  for _ = 1, count do
    local world <close> = counting_world { gravity = GRAVITY }
    local bodies = {}
    add_wall(world, 0, -10, 2000, 20)
    add_stack(world, 100, 0, bodies)
    bodies[4] = throw_ball(world, 0, 40, 250 + 100 * random(), 100)
    advance(world, steps, bodies)
  end
end

scenes[arg[1]](math.tointeger(arg[2]), math.tointeger(arg[3]))
print(begun)
