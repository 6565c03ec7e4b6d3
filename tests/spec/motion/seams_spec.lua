local Rig = require "support.rig"
local random = require "support.random"
local terrain = require "support.terrain"

local function row_of_boxes(rig, options)
  for x = -32, 5200, 32 do
    rig:static({ position = { x, -16 }, box = { 32, 32 } }, options)
  end
end

--- Sets the body's speed along x before each step, as a game does for its player.
local function walk(rig, body, speed, seconds)
  rig.world:on("step", function()
    body:set_velocity(speed * rig.unit, (select(2, body:velocity())))
  end)
  rig.world:run(seconds)
end

it("a walker does not snag on a floor of separate flush boxes", function()
  Rig.seeded(20, function(unit, seed)
    local rig <close> = Rig.new(unit, 900)
    row_of_boxes(rig, {})
    local player = rig:body { position = { 0, 30 }, box = { 20, 28 }, fixed_rotation = true }
    local speed = 33 + 10 * seed
    rig.world:run(1)
    walk(rig, player, speed, 5)
    assert.near(speed * 5, rig:position(player), speed * 0.05)
  end)
end)

describe("a ball or a box without friction loses no distance over", function()
  for floor, build in
    terrain.each {
      ["a chain"] = terrain.floors["a chain"],
      ["a concave polygon"] = terrain.floors["a concave polygon"],
      ["separate boxes"] = row_of_boxes,
      ["separate segments"] = function(rig)
        for x = -32, 5200, 32 do
          rig:static { segment = { { x, 0 }, { x + 32, 0 } } }
        end
      end,
      ["tiles of two kinds"] = function(rig)
        local rows, legend = { ("##=="):rep(85), ("#..#"):rep(85) }, { ["#"] = {}, ["="] = { name = "ice" } }
        rig:tiles { size = 16, origin = { -160, -32 }, rows = rows, legend = legend }
      end,
    }
  do
    it(floor, function()
      Rig.seeded(16, function(unit)
        local rig <close> = Rig.new(unit, 900)
        build(rig, {})
        local size, speed = random.between(8, 30), random.magnitude(100, 5000)
        local body = rig:body(random.pick { { circle = size / 2 }, { box = { size, size } } }, {
          position = { 0, size / 2 },
          velocity = { speed, 0 },
          fixed_rotation = math.random(2) == 1,
        })
        rig.world:run(1)
        assert.near(speed, rig:position(body), speed * 0.01)
      end)
    end)
  end
end)

-- The platform is half over the ground's end, and goes either way by less than its half, so no gap opens.
it("a box slides from the ground on to a flush platform that moves along it, and does not snag", function()
  Rig.seeded(40, function(unit)
    local rig <close> = Rig.new(unit, 900)
    terrain.ground(rig, { position = { -8000, 0 } })
    local platform = rig:body {
      type = "kinematic",
      position = { 1950, -10 },
      box = { 4000, 20 },
      velocity = { random.between(-40, 20), 0 },
    }
    local size, speed = random.between(8, 40), random.between(200, 900)
    local box = rig:body {
      position = { -random.between(150, 200), size / 2 },
      velocity = { speed, 0 },
      box = { size, size },
      fixed_rotation = math.random(2) == 1,
    }
    local top = rig:most(2, function()
      return rig:height(box)
    end)
    assert.near(speed, rig:velocity(box), speed * 0.01)
    assert.near(size / 2, top, 0.5)
    assert.equal(platform, box:grounded())
  end)
end)
