local Rig = require "support.rig"
local bounds = require "support.bounds"
local carom = require "carom"
local figures = require "support.figures"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

--- A geometry's figure for brute force, at a position and an angle.
local function figure_of(geometry, x, y, angle)
  local outline = geometry.segment or geometry.chain or { { 0, 0 }, { 0, 0 } }
  local corners = geometry.polygon
  if geometry.box then
    local right, top = geometry.box[1] / 2, geometry.box[2] / 2
    corners = { { -right, -top }, { right, -top }, { right, top }, { -right, top } }
  end
  outline = corners and terrain.loop(corners) or { table.unpack(outline) }
  outline.filled, outline.radius = corners ~= nil, geometry.circle or geometry.rounding or 0
  return figures.placed(outline, x, y, angle)
end

--- Whether a geometry overlaps a figure so deeply that no nudge by `depth` parts them.
local function overlaps_by(depth, figure, geometry, x, y, angle)
  for turn = 0, 1.9, 0.25 do
    local dx, dy = depth * math.cos(turn * math.pi), depth * math.sin(turn * math.pi)
    if figures.gap(figure_of(geometry, x + dx, y + dy, angle), figure) > 0 then return false end
  end
  return true
end

--- Sends a body named "mover" past a still one named "target", which must not turn it. Returns, by brute
--- force, the least gap, how much less the true one may be, and the times in steps of the first touch and the
--- first overlap deeper than 0.5.
local function fly_past(rig, spread, mover_options, target_options)
  local size = random.between(6, 30)
  local mover, target = random.geometry(random.ANY, size), random.geometry(random.ANY, random.between(6, 40))
  local x, y, angle, speed =
    -random.between(80, 100), random.between(-spread, spread), random.angle(), random.magnitude(300, 20000)
  local spin = mover_options.type == "kinematic" and random.pick { 0, random.between(-30, 30) } or 0
  local path = { position = { x, y }, angle = angle, velocity = { speed, 0 }, angular_velocity = spin }
  rig:body(mover, path, mover_options, { name = "mover" })
  local still = figure_of(
    target,
    0,
    0,
    rig:body(target, target_options, { name = "target", angle = random.angle() }):angle()
  )
  rig.world:step(math.ceil(200 / speed * 60) + 1)

  local interval = 1 / (speed + math.abs(spin) * size * 1.2) / 2
  local flight = { gap = math.huge, doubt = 0.25 }
  local time = 0
  while time <= rig.world:time() and not flight.deep do
    local gap = figures.gap(figure_of(mover, x + speed * time, y, angle + spin * time), still)
    flight.gap = math.min(flight.gap, gap)
    if gap <= 0 then
      flight.touch = flight.touch or time * 60
      if overlaps_by(0.5, still, mover, x + speed * time, y, angle + spin * time) then
        flight.deep = time * 60
      end
    end
    -- In one interval no point moves by over 0.5, so a wide gap cannot beat the least one for several.
    time = time + interval * math.max(1, 2 * (gap - math.max(flight.gap, 0)))
  end
  return flight
end

describe("a sensor", function()
  it("logs a body of any shape and speed just when their shapes overlap on the way", function()
    local hits, misses = 0, 0
    Rig.seeded(80, function(unit)
      local rig <close> = Rig.new(unit)
      local flight = fly_past(
        rig,
        35,
        { type = random.pick { "dynamic", "kinematic" } },
        { type = "static", sensor = true }
      )
      local begins = rig.world:events { event = "begin" }
      assert.equal(#begins, #rig.world:events { event = "separate" })
      if flight.deep then
        hits = hits + 1
        bounds.at_least(1, #begins, "begins")
        bounds.at_most(math.ceil(flight.deep), begins[1].step, "the step of the first begin")
      elseif flight.gap > flight.doubt + 0.2 then
        misses = misses + 1
        assert.same({}, scene.log(rig.world))
      end
    end)
    bounds.at_least(10, math.min(hits, misses), "the rarer of hits and misses")
  end)

  it("that is a segment does not touch a parallel segment 0.3 away", function()
    local rig <close> = Rig.new(Rig.PIXELS)
    rig:static { sensor = true, segment = { { -50, 0 }, { 50, 0 } } }
    rig:body { position = { 0, 0.3 }, segment = { { -5, 0 }, { 5, 0 } } }
    rig.world:step(10)
    assert.same({}, scene.log(rig.world))
  end)
end)

it(
  "a missed contact is explained by the true closest gap or first overlap, for any shapes and spin",
  function()
    local gaps, overlaps = 0, 0
    Rig.seeded(60, function(unit)
      local rig <close> = Rig.new(unit)
      local flight = fly_past(
        rig,
        60,
        { type = "kinematic", filter = { group = 1 } },
        { filter = { group = 1 } }
      )
      local expect = carom.expect(rig.world)
      local message = tostring(select(2, pcall(expect.contact, expect, "mover", "target")))
      if flight.deep then
        overlaps = overlaps + 1
        assert.near(math.ceil(flight.touch), tonumber(message:match "overlapped %a+ step (%d+)"), 1)
      elseif flight.gap > flight.doubt + 0.05 then
        gaps = gaps + 1
        local said = tonumber(message:match "closest gap was ([%d.e+-]+)") / unit
        bounds.at_most(flight.gap * 1.02 + 0.05, said, "the gap")
        bounds.at_least((flight.gap - flight.doubt) * 0.98 - 0.05, said, "the gap")
      end
    end)
    bounds.at_least(10, math.min(gaps, overlaps), "the rarer of gaps and overlaps")
  end
)

it("touching agrees with the shapes' geometry after every step in a busy room", function()
  local touches = 0
  Rig.seeded(12, function(unit)
    local rig <close> = Rig.new(unit, random.pick { 0, 900 })
    local geometries = {
      { chain = terrain.loop { { -100, -100 }, { 100, -100 }, { 100, 100 }, { -100, 100 } } },
      random.geometry(random.ANY, 50),
    }
    local bodies =
      { rig:static(geometries[1]), rig:static(geometries[2], { sensor = true, position = { 0, -70 } }) }
    for i = 3, 6 do
      geometries[i] = random.geometry(random.ANY, random.between(10, 22))
      bodies[i] = rig:body(geometries[i], {
        position = { i % 2 * 100 - 50, i // 5 * 100 - 50 },
        velocity = random.vector(random.magnitude(30, 2000)),
        angular_velocity = random.between(-5, 5),
        elasticity = random.pick { 0, 0.7 },
        friction = 0.5,
      })
    end
    rig.world:run(1.5, function()
      local placed = {}
      for i, body in ipairs(bodies) do
        local x, y = rig:position(body)
        placed[i] = figure_of(geometries[i], x, y, body:angle())
        for j = 1, i > 2 and i - 1 or 0 do
          if rig.world:touching(body, bodies[j]) then
            touches = touches + 1
            bounds.at_most(0.3, figures.gap(placed[i], placed[j]), "the gap of a pair that touches")
          elseif overlaps_by(0.3, placed[j], geometries[i], x, y, body:angle()) then
            error(("bodies %d and %d overlap in step %d, and do not touch"):format(j, i, rig.world:steps()))
          end
        end
      end
    end)
  end)
  bounds.at_least(500, touches, "touches seen")
end)
