-- The six scenes in carom: carom run --quiet with_carom.lua SCENE COUNT STEPS prints the contacts begun.
local carom = require "carom"
local random = require "random"

local GRAVITY = { 0, -900 }
local begun = 0
local scenes = {}

local function counting_world(options)
  local world = carom.world(options)
  world:on("begin", function()
    begun = begun + 1
  end)
  return world
end

local function pile(count, steps, geometry, size)
  local world = counting_world { gravity = GRAVITY }
  local columns = math.ceil(count / 25)
  local width = columns * 10.5
  world:body { type = "static", position = { width / 2, -10 }, box = { width + 40, 20 }, friction = 0.6 }
  world:body { type = "static", position = { -10, 200 }, box = { 20, 400 }, friction = 0.6 }
  world:body { type = "static", position = { width + 10, 200 }, box = { 20, 400 }, friction = 0.6 }
  for i = 0, count - 1 do
    local x, y = 5.05 + i % columns * 10.5 + 0.4 * random(), 5.5 + i // columns * 10.5
    world:body { position = { x, y }, [geometry] = size, friction = 0.6 }
  end
  world:step(steps)
end

function scenes.circles(count, steps)
  pile(count, steps, "circle", 5)
end

function scenes.boxes(count, steps)
  pile(count, steps, "box", { 10, 10 })
end

function scenes.swarm(count, steps)
  local world = carom.world { filters = { layers = { "bullet", "enemy" }, sense = { bullet = { "enemy" } } } }
  local width, height = 800 * math.sqrt(count / 5000), 600 * math.sqrt(count / 5000)
  local targets = {}
  for i = 1, math.ceil(count / 25) do
    targets[i] = { width * random(), height * random() }
    world:body { position = targets[i], circle = 8, layer = "enemy" }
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
  world:step(steps)
end

local function populate_floors(world, count)
  for floor = 0, math.ceil(count / 3) - 1 do
    for column = 0, 99 do
      world:body { type = "static", position = { column * 16, floor * 64 }, box = { 16, 16 }, layer = "tile" }
    end
  end
  local actors = {}
  for i = 0, count - 1 do
    local actor = { heading = i % 2 * 2 - 1, beat = i % 90, grounded = false }
    local position = { 16 + 1550 * random(), i // 3 * 64 + 16 }
    actor.body =
      world:body { position = position, circle = 7, fixed_rotation = true, layer = "actor", data = actor }
    actors[i + 1] = actor
  end
  return actors
end

function scenes.platformer(count, steps)
  local filters = { layers = { "tile", "actor" }, collide = { actor = { "tile" } } }
  local world = counting_world { gravity = GRAVITY, filters = filters }
  local actors = populate_floors(world, count)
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
  world:step(steps)
end

function scenes.chains(count, steps)
  local world = counting_world { gravity = GRAVITY }
  local ceiling = world:body { type = "static" }
  for chain = 1, count do
    local previous, filter, kick = ceiling, { group = chain }, 4 * random()
    for i = 0, 29 do
      local x, y = chain * 30 + i * 6, i * -8
      local link =
        world:body { position = { x + 6, y - 8 }, velocity = { kick * i, 0 }, circle = 4, filter = filter }
      world:joint { type = "pivot", a = previous, b = link, at = { x, y } }
      previous = link
    end
  end
  world:step(steps)
end

function scenes.small(count, steps)
  for _ = 1, count do
    local world <close> = counting_world { gravity = GRAVITY }
    world:body { type = "static", position = { 0, -10 }, box = { 2000, 20 }, friction = 0.6 }
    for i = 0, 2 do
      world:body { position = { 100, 10 + i * 20 }, box = { 20, 20 }, friction = 0.6 }
    end
    world:body { position = { 0, 40 }, velocity = { 250 + 100 * random(), 100 }, circle = 8, friction = 0.6 }
    world:step(steps)
  end
end

scenes[arg[1]](math.tointeger(arg[2]), math.tointeger(arg[3]))
print(begun)
