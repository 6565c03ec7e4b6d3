local Rig = require "support.rig"
local bounds = require "support.bounds"
local figures = require "support.figures"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

local KINDS = { "stick", table.unpack(random.SOLID) }

--- Fails if a body's origin is further outside the corners than a body of that size could be with its shape
--- inside.
local function all_inside(rig, bodies, corners, size)
  local inside = terrain.loop(corners)
  inside.filled, inside.radius = true, 0
  for _, body in ipairs(bodies) do
    bounds.at_most(
      size / 2,
      figures.gap(inside, figures.point(rig:position(body))),
      "a body's distance outside"
    )
  end
end

for walls, build in terrain.each(terrain.rooms) do
  describe("a room of " .. walls .. " keeps", function()
    --- Puts `count` bodies of one kind in the room. `options()` adds to each, and `finish` to the scene.
    local function keeps(seeds, count, options, finish)
      Rig.seeded(seeds, function(unit)
        local rig <close> = Rig.new(unit, random.pick { 0, 900 })
        local corners = build(rig, { friction = 0.5, elasticity = random.pick { 0, 0.5, 1 } })
        local kind, size, bodies = random.pick(KINDS), random.between(6, 24), {}
        for i = 0, count - 1 do
          local place = { position = { (i % 3 - 1) * 55, (i // 3 - 1) * 55 }, angle = random.angle() }
          bodies[i + 1] = rig:body(random.geometry({ kind }, size), place, options())
        end
        if finish then finish(rig, bodies) end
        for _ = 1, 12 do
          rig.world:step(10)
          all_inside(rig, bodies, corners, size)
        end
      end)
    end

    local function thrown(top_speed, top_spin, top_mass)
      return function()
        return {
          velocity = random.vector(random.magnitude(200, top_speed)),
          angular_velocity = random.between(-top_spin, top_spin),
          mass = random.magnitude(1, top_mass),
        }
      end
    end

    it("a body of any shape at any speed", function()
      keeps(40, 1, thrown(20000, 20, 1))
    end)

    it("a body that spins several radians a step", function()
      keeps(16, 1, thrown(5000, 200, 1))
    end)

    it("a crowd of fast bodies of unequal mass", function()
      keeps(10, 9, thrown(5000, 20, 20))
    end)

    it("fast bodies that are tied together", function()
      keeps(10, 4, thrown(5000, 20, 1), function(rig, bodies)
        for i = 2, #bodies do
          rig:joint { type = random.pick { "pin", "slide" }, a = bodies[i - 1], b = bodies[i] }
        end
      end)
    end)

    it("bodies that a heavy slab falls on", function()
      local function still()
        return {}
      end
      keeps(10, 9, still, function(rig, bodies)
        rig.world:set_gravity(0, -900 * rig.unit)
        table.insert(
          bodies,
          rig:body { position = { 0, 110 }, box = { 180, 40 }, mass = random.magnitude(10, 1000) }
        )
      end)
    end)
  end)
end

describe("a script cannot drive", function()
  for wall, geometry in
    terrain.each {
      chain = { chain = terrain.loop { { -100, -100 }, { 100, 0 }, { -100, 100 } } },
      polygon = {
        polygon = { { -100, -100 }, { 100, 0 }, { -100, 100 }, { -100, 104 }, { 108, 0 }, { -100, -104 } },
      },
    }
  do
    it("a triangle through the sharp corner of a " .. wall, function()
      for angle = 0, 6, 0.5 do
        local rig <close> = Rig.new(Rig.PIXELS)
        rig:static(geometry)
        local triangle = rig:body(random.geometry({ "triangle" }, 30), { angle = angle })
        rig.world:on("step", function()
          triangle:set_velocity(400, 0)
        end)
        rig.world:run(2)
        bounds.at_most(100, triangle:position(), "x, from the angle " .. angle)
      end
    end)
  end

  for method, factor in terrain.each { set_velocity = 1, apply_impulse = 0.3, apply_force = 10 } do
    it("a body out of a room by " .. method, function()
      Rig.seeded(30, function(unit)
        local rig <close> = Rig.new(unit, random.pick { 0, 900 })
        local corners, size = random.ring(math.random(5, 12), 80, 200), random.between(8, 30)
        rig:static { chain = terrain.loop(corners), friction = 0.5 }
        local body = rig:body(random.geometry(random.SOLID, size), { fixed_rotation = math.random(2) == 1 })
        local strength = random.magnitude(100, 3000) * factor * unit
        for _ = 1, 4 do
          local push = random.vector(strength)
          for _ = 1, 45 do
            body[method](body, push[1], push[2])
            rig.world:step()
          end
          all_inside(rig, { body }, corners, size)
        end
      end)
    end)
  end
end)

it("two fast bodies that are aimed at one point meet, from any sides, and keep their momentum", function()
  Rig.seeded(100, function(unit)
    local rig <close> = Rig.new(unit)
    local time, heading = random.between(0.05, 0.2), random.angle()
    for _ = 1, 2 do
      local speed = random.magnitude(2000, 30000)
      local vx, vy = speed * math.cos(heading), speed * math.sin(heading)
      rig:body(random.geometry(random.CONVEX, random.between(2, 20)), {
        position = { -vx * time, -vy * time },
        velocity = { vx, vy },
        angle = random.angle(),
        mass = random.magnitude(1, 100),
        elasticity = math.random(),
      })
      heading = heading + random.between(1, 5)
    end
    local function momentum()
      local x, y = 0, 0
      for _, body in ipairs(rig.world:bodies()) do
        local vx, vy = body:velocity()
        x, y = x + body:mass() * vx, y + body:mass() * vy
      end
      return { x, y }
    end
    local before = momentum()
    rig.world:step(20)
    bounds.at_least(1, #rig.world:events { event = "begin" }, "contacts")
    scene.near_vector(before, momentum(), 1e-6 * math.sqrt(before[1] ^ 2 + before[2] ^ 2))
  end)
end)

it("a body that hits a thin wall touches nothing that stands a pixel or more behind it", function()
  Rig.seeded(100, function(unit)
    local rig <close> = Rig.new(unit)
    local thickness = random.pick { 0, 2, 4, 8 }
    local wall = thickness == 0 and { segment = { { 0, -500 }, { 0, 500 } } } or { box = { thickness, 1000 } }
    rig:static(wall, { name = "wall", position = { thickness / 2, 0 } })
    rig:body(
      { name = "hidden", position = { thickness + random.between(1, 4) + 10, 0 }, box = { 20, 200 } },
      random.pick { { type = "static", sensor = true }, { type = "dynamic" } }
    )
    rig:body(random.geometry(random.CONVEX, random.between(8, 48)), {
      position = { -random.between(60, 100), 0 },
      velocity = { random.magnitude(100, 10000), 0 },
      fixed_rotation = true,
    })
    rig.world:run(1.5)
    assert.equal(1, #rig.world:events { event = "begin", a = "wall" })
    assert.same({}, scene.log(rig.world, { a = "hidden" }))
  end)
end)
