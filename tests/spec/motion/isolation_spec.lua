local Rig = require "support.rig"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

local FAR = -50000

local function nothing() end

--- Throws up to `most` bodies about a room at `centre`, and lets `extra` add to the scene. Returns the room's
--- log and the bodies' exact states.
local function play(unit, seed, centre, most, extra)
  math.randomseed(seed)
  local rig <close> = Rig.new(unit, 900)
  terrain.rooms["a square chain"](rig, { name = "near", position = { centre, centre }, friction = 0.5 })
  local bodies = {}
  for i = 0, math.random(most) - 1 do
    bodies[i + 1] = rig:body(random.geometry(random.SOLID, random.between(10, 30)), {
      name = "near",
      position = { centre + (i % 3 - 1) * 70, centre + (i // 3 - 1) * 70 },
      velocity = random.vector(random.magnitude(50, 3000)),
      elasticity = random.pick { 0, 0.6 },
    })
  end
  if #bodies > 2 and math.random(3) == 1 then rig:joint { type = "pin", a = bodies[1], b = bodies[2] } end
  if #bodies > 1 and math.random(2) == 1 then
    local path =
      { position = { -300, random.between(-150, 100) }, velocity = { random.between(500, 3000), 0 } }
    rig:body(path, { name = "near", type = "kinematic", box = { 10, 100 } })
  end
  extra(rig)
  rig.world:run(2)
  local log, states = {}, {}
  for i, event in ipairs(rig.world:events { a = "near", b = "near" }) do
    log[i] = table.concat({ event.step, event.event, event.a_id, event.b_id }, " ")
  end
  for i, body in ipairs(bodies) do
    states[i] = ("%a %a %a %a"):format(body:angle(), body:angular_velocity(), body:position())
      .. (" %a %a"):format(body:velocity())
  end
  return { log = table.concat(log, "\n"), states = states }
end

local EXTRAS = {
  ["a far body that falls"] = function(rig)
    rig:body { position = { FAR, 0 }, circle = 5 }
  end,
  ["a far stack under a heavy load"] = function(rig)
    terrain.ground(rig, { position = { FAR, 0 } })
    for level = 1, 4 do
      rig:body { position = { FAR, level * 20 - 10 }, box = { 20, 20 }, mass = level == 4 and 100 or 1 }
    end
  end,
  ["a far bullet that bounces several times a step"] = function(rig)
    rig:static { position = { FAR - 50, 0 }, box = { 5, 1e5 } }
    rig:static { position = { FAR + 50, 0 }, box = { 5, 1e5 } }
    rig:body { position = { FAR, 0 }, velocity = { 15000, 0 }, circle = 1, elasticity = 1 }
  end,
  ["far paddles that hit balls"] = function(rig)
    for i = 1, 20 do
      rig:body {
        type = "kinematic",
        position = { FAR, i * 1000 },
        velocity = { -3000, 0 },
        box = { 10, 100 },
      }
      rig:body { position = { FAR - 100 * i, i * 1000 }, circle = 5, gravity_scale = 0 }
    end
  end,
  ["a far rope"] = function(rig)
    local previous = rig:static { position = { FAR, 0 } }
    for i = 1, 5 do
      local bead = rig:body { position = { FAR + i * 10, 0 }, circle = 3 }
      rig:joint { type = "pin", a = previous, b = bead }
      previous = bead
    end
  end,
  ["a sensor over the room"] = function(rig)
    rig:static { sensor = true, box = { 300, 300 } }
  end,
  ["handlers that do nothing"] = function(rig)
    for _, kind in ipairs { "accept", "pre_solve", "post_solve" } do
      rig.world:on(kind, nothing)
    end
  end,
  ["queries in every step"] = function(rig)
    local world, body = rig.world, rig.world:bodies()[2]
    world:on("step", function()
      world:raycast(-300 * rig.unit, 0, 300 * rig.unit, 0)
      world:query_circle(0, 0, 100 * rig.unit)
      body:contacts()
      body:grounded()
    end)
  end,
}

describe("neither the motion in a room, to the bit, nor its log is changed by", function()
  local SEEDS, alone = 16, {}

  for what, extra in terrain.each(EXTRAS) do
    it(what, function()
      Rig.seeded(SEEDS, function(unit, seed)
        alone[seed] = alone[seed] or play(unit, seed, 0, 9, nothing)
        assert.not_equal("", alone[seed].log)
        assert.same(alone[seed], play(unit, seed, 0, 9, extra))
      end)
    end)
  end
end)

it("a body in a room logs the same events when both are moved by 4,096", function()
  for seed = 1, 30 do
    local here, there = play(Rig.PIXELS, seed, 0, 1, nothing), play(Rig.PIXELS, seed, 4096, 1, nothing)
    assert.equal(here.log, there.log, "seed " .. seed)
  end
end)

it("the events of one step come in the order of time, with or without a far paddle", function()
  for _, rows in ipairs { { 0 }, { 0, FAR } } do
    local rig <close> = Rig.new(Rig.PIXELS)
    local fast = { velocity = { 6000, 0 } }
    for _, y in ipairs(rows) do
      rig:body(fast, { name = "paddle", type = "kinematic", position = { -20, y }, box = { 10, 40 } })
      rig:body { name = y == 0 and "ball" or "far", position = { y == 0 and 0 or 75, y }, circle = 5 }
    end
    -- The paddle reaches the ball after 10 of its 100, and the ball the coin after 33. The shot needs 67.
    rig:static {
      name = "coin",
      sensor = true,
      position = { 30, 0 },
      circle = 2,
      ignore = rig.world:find "paddle",
    }
    rig:body(fast, { name = "shot", position = { 0, 200 }, circle = 1 })
    rig:static { name = "gate", sensor = true, position = { 70, 200 }, circle = 2 }
    rig.world:step()
    local log = scene.log(rig.world, { event = "begin", a = { "ball", "shot" } })
    assert.same({ "1 begin ball paddle", "1 begin ball coin", "1 begin shot gate" }, log)
  end
end)
