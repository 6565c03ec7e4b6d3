-- The searches of the history against brute force, on circles that pass through each other.
local carom = require "carom"
local core = require "carom.core"
local scene = require "support.scene"

local LAYERS = { "a", "b", "c", "d", "e", "f" }
local STEPS = 30

-- The gap of two circles at the start of a straight move, at its least, and at the end.
local function gaps(p, q)
  local x, y = q.x0 - p.x0, q.y0 - p.y0
  local dx, dy = q.x1 - p.x1 - x, q.y1 - p.y1 - y
  local function at(t)
    return math.sqrt((x + dx * t) ^ 2 + (y + dy * t) ^ 2) - p.radius - q.radius
  end
  local speed = dx * dx + dy * dy
  local nearest = speed > 0 and math.min(math.max(-(x * dx + y * dy) / speed, 0), 1) or 1
  return at(0), at(nearest), at(1)
end

local function add_circle(world, size)
  local kind = ({ "dynamic", "kinematic", "static" })[math.random(3)]
  local speed = kind == "static" and 0 or ({ 0, 60, 3000 })[math.random(3)]
  local radius = scene.between(1, 6)
  world:body {
    type = kind,
    position = { scene.between(0, size), scene.between(0, size) },
    velocity = { scene.between(-speed, speed), scene.between(-speed, speed) },
    circle = radius,
    layer = LAYERS[math.random(#LAYERS)],
    data = radius,
  }
end

-- Runs a world in which circles come, go, jump, stop and start, and calls visit(step, p, q, start, least,
-- final) with the gaps of each pair in each step.
local function run(world, size, visit)
  for step = 1, STEPS do
    for _ = 1, step == 1 and 14 or 1 do
      add_circle(world, size)
    end
    local bodies, circles = world:bodies(), {}
    table.remove(bodies, math.random(#bodies)):destroy()
    bodies[math.random(#bodies)]:set_position(scene.between(0, size), scene.between(0, size))
    local driven, speed = bodies[math.random(#bodies)], math.random(0, 1) * 900
    if driven:type() ~= "static" then
      driven:set_velocity(scene.between(-speed, speed), scene.between(-speed, speed))
    end
    for i, body in ipairs(bodies) do
      local shape, x, y = body:shapes()[1], body:position()
      circles[i] =
        { id = shape:id(), layer = shape:layer(), type = body:type(), radius = body:data(), x0 = x, y0 = y }
    end
    world:step()
    for i, body in ipairs(bodies) do
      circles[i].x1, circles[i].y1 = body:position()
      for j = 1, i - 1 do
        visit(step, circles[j], circles[i], gaps(circles[j], circles[i]))
      end
    end
  end
end

local function new_world(seed)
  math.randomseed(seed)
  return carom.world { filters = { layers = LAYERS } }
end

local function both_static(p, q)
  return p.type == "static" and q.type == "static"
end

describe("the history agrees with brute force on", function()
  it("the first overlap, or else the closest gap", function()
    local kinds = { [true] = 0, [false] = 0 }
    for seed = 1, 80 do
      local world, first, closest = new_world(seed), nil, math.huge
      run(world, 300, function(step, p, q, start, least, final)
        if p.layer .. q.layer ~= "ab" and p.layer .. q.layer ~= "ba" then return end
        if final < 0 or start > 0 and least < 0 then first = first or step end
        closest = math.min(closest, start > 0 and least or final)
      end)
      local approach = core.history_approach(world, "a", "b", 1, STEPS)
      kinds[first ~= nil] = kinds[first ~= nil] + 1
      assert.equal(first, approach.overlaps[1] and approach.overlaps[1].step, "seed " .. seed)
      if not first and closest < math.huge then
        assert.near(closest, approach.closest.gap, 0.01, "seed " .. seed)
      end
    end
    assert.is_true(kinds[true] > 5 and kinds[false] > 5)
  end)

  it("the filtered pairs that overlapped in each step", function()
    for seed = 1, 10 do
      local world, expected, found = new_world(seed), {}, {}
      run(world, 80, function(step, p, q, start, least, final)
        if not both_static(p, q) and (final < 0 or start > 0 and least < 0) then
          expected[("%d %d %d"):format(step, p.id, q.id)] = true
        end
      end)
      local overlaps, stopped = core.history_filtered(world, 1000)
      for _, o in ipairs(overlaps) do
        for step = o.from, o.to do
          found[("%d %d %d"):format(step, math.min(o.a, o.b), math.max(o.a, o.b))] = true
        end
      end
      assert.same(expected, found)
      assert.is_nil(stopped)
      local some, at = core.history_filtered(world, 2)
      assert.same({ 2, overlaps[3].from }, { #some, at })
    end
  end)

  it("the step in which each pair of layers came together", function()
    local watched, index = {}, {}
    for i, a in ipairs(LAYERS) do
      for j = i, #LAYERS do
        watched[#watched + 1] = { LAYERS[j], a }
        index[a .. LAYERS[j]], index[LAYERS[j] .. a] = #watched, #watched
      end
    end
    for seed = 1, 20 do
      local world, expected = new_world(seed), {}
      core.history_watch(world, watched)
      run(world, 150, function(step, p, q, start, least, final)
        local i = index[p.layer .. q.layer]
        if not both_static(p, q) and (final < 0 or start > 0 and least < 0) then
          expected[i] = expected[i] or step
        end
      end)
      assert.same(expected, core.history_met(world), "seed " .. seed)
    end
  end)
end)

describe("a filtered overlap of two bodies that lie still", function()
  local function steps_found(change)
    local world = carom.world { filters = { layers = { "a", "b" }, sense = { a = { "b" } } } }
    local a, b = world:body { circle = 2, layer = "a" }, world:body { circle = 2, layer = "b" }
    world:step(100)
    change(world, a, b)
    world:step(100)
    local overlaps = core.history_filtered(world, 10)
    return { #overlaps, overlaps[1].from, overlaps[1].to }
  end

  it("starts when one ignores the other", function()
    assert.same(
      { 1, 101, 200 },
      steps_found(function(_, a, b)
        a:set_ignore(b)
      end)
    )
  end)

  it("starts when a mod changes the pair table", function()
    assert.same(
      { 1, 101, 200 },
      steps_found(function(world)
        world:apply_mod { ignore = { a = { "b" } } }
      end)
    )
  end)
end)

describe("the closest gap", function()
  -- A shot of radius 1 passes 12 from the centre of an enemy of radius 10, at 100 units a step.
  local function closest(x, before_shot)
    local world = carom.world {}
    world:body { name = "enemy", circle = 10 }
    local shot = world:body { name = "shot", circle = 1, position = { x, 12 } }
    if before_shot then before_shot(world, shot) end
    shot:set_velocity(6000, 0)
    world:step(10)
    return core.history_approach(world, "shot", "enemy", 1, world:steps()).closest
  end

  it("is found inside a body's first step", function()
    assert.near(1, closest(-30).gap, 1e-3)
  end)

  it("is at the start for a body that only moves away", function()
    assert.near(13 - 11, closest(5).gap, 1e-3)
  end)

  it("is found at a bounce, which lies on no straight line between two steps", function()
    local world = carom.world {}
    world:body { name = "wall", type = "static", position = { 61, 0 }, box = { 20, 10 } }
    world:body { name = "enemy", position = { 50, 20 }, circle = 10 }
    world:body { name = "shot", velocity = { 6000, 0 }, circle = 1, elasticity = 1 }
    world:step(3)
    assert.near(20 - 10 - 1, core.history_approach(world, "shot", "enemy", 1, 3).closest.gap, 0.01)
  end)

  it("is found inside the step after a teleport", function()
    local found = closest(-900, function(world, shot)
      world:step(3)
      shot:set_position(-30, 12)
    end)
    assert.near(1, found.gap, 1e-3)
    assert.equal(4, found.step)
  end)
end)

describe("watched layers", function()
  it("meet in a bounce, slow or fast, and on the way to one", function()
    for _, speed in ipairs { 30, 6000 } do
      local filters = { layers = { "shot", "wall", "ghost" }, collide = { shot = { "wall" } } }
      local world = carom.world { filters = filters }
      core.history_watch(world, { { "shot", "wall" }, { "shot", "ghost" } })
      world:body { layer = "wall", type = "static", position = { 61.2, 0 }, box = { 20, 10 } }
      world:body { layer = "ghost", position = { 40, 0 }, circle = 2 }
      world:body { layer = "shot", velocity = { speed, 0 }, circle = 1.1, elasticity = 1 }
      world:step(110)
      assert.same({ math.ceil(50.1 / speed * 60), math.ceil(36.9 / speed * 60) }, core.history_met(world))
    end
  end)

  it("do not meet in a bullet and the owner that it ignores, nor if one is unknown", function()
    local world = carom.world { filters = { layers = { "shot", "player" } } }
    core.history_watch(world, { { "shot", "ghost" }, { "shot", "player" } })
    local owner = world:body { circle = 8, layer = "player" }
    world:body { circle = 8, position = { 250, 0 }, layer = "player" }
    world:body { circle = 1, velocity = { 6000, 0 }, layer = "shot", ignore = owner }
    world:step(2)
    assert.same({}, core.history_met(world))
    world:step(2)
    assert.same({ [2] = 3 }, core.history_met(world))
  end)
end)
