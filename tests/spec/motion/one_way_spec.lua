local Rig = require "support.rig"
local bounds = require "support.bounds"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

local LEDGE = { name = "ledge", one_way = { 0, 1 }, friction = 0.6 }

-- Each has its top at y = 0, or up to 8 lower, from x = -2000 to 2000.
local LEDGES = {
  ["a segment"] = function(rig, options)
    return rig:static(LEDGE, options, { segment = { { -2000, 0 }, { 2000, 0 } } })
  end,
  ["a thin box"] = function(rig, options)
    return rig:static(LEDGE, options, { box = { 4000, 4 }, offset = { 0, -2 } })
  end,
  ["a straight chain"] = function(rig, options)
    return rig:static(LEDGE, options, { chain = terrain.line(2000, 40) })
  end,
  ["a bumpy chain"] = function(rig, options)
    return rig:static(LEDGE, options, { chain = terrain.line(2000, 40, 8) })
  end,
  ["separate boxes"] = function(rig)
    for x = -1950, 1950, 100 do
      rig:static(LEDGE, { position = { x, -2 }, box = { 100, 4 } })
    end
  end,
  ["tiles"] = function(rig)
    local tile = { name = "ledge", one_way = { 0, 1 }, friction = 0.6, box = { 16, 4 }, offset = { 0, 6 } }
    rig:tiles { size = 16, origin = { -2000, -16 }, rows = { ("-"):rep(250) }, legend = { ["-"] = tile } }
  end,
}

local function tumbling(rig, kinds, height, rise)
  return rig:body(random.geometry(kinds, random.between(8, 40)), {
    position = { random.between(-20, 20), height },
    velocity = { random.between(-300, 300), rise },
    angle = random.angle(),
    angular_velocity = random.between(-10, 10),
    elasticity = random.pick { 0, 0.5 },
  })
end

--- Throws a body down at a ledge that rises at `speed`. It must stay above for as long as it is over the
--- ledge.
local function catches(seeds, build, kinds, speed)
  Rig.seeded(seeds, function(unit)
    local rig <close> = Rig.new(unit, 900)
    local rise = speed and speed() or 0
    build(rig, speed and { type = "kinematic", velocity = { 0, rise } } or {})
    local body = tumbling(rig, kinds, random.between(60, 70), -random.magnitude(10, 3000))
    rig.world:run(3, function()
      local x, y = rig:position(body)
      if math.abs(x) > 1900 then return true end
      bounds.at_least(-30, y - rise * rig.world:time(), "the height above the ledge")
    end)
  end)
end

for ledge, build in terrain.each(LEDGES) do
  describe("a one-way ledge of " .. ledge, function()
    it("catches a tumbling body of any shape", function()
      catches(30, build, random.SOLID)
    end)

    it("lets a tumbling body rise through it untouched", function()
      Rig.seeded(8, function(unit)
        local rig <close> = Rig.new(unit, 900)
        build(rig, {})
        local rise = random.between(700, 2000)
        local body = tumbling(rig, random.SOLID, -80, rise)
        rig.world:run(0.3)
        assert.same({}, scene.log(rig.world))
        assert.near(rise - 900 * 0.3, select(2, rig:velocity(body)), 1e-6)
      end)
    end)
  end)
end

it("a bumpy one-way chain keeps an L that rolls along it", function()
  catches(24, LEDGES["a bumpy chain"], { "ell" })
end)

describe("a one-way lift", function()
  for _, ledge in ipairs { "a segment", "a thin box", "a straight chain" } do
    it("of " .. ledge .. " catches a tumbling body as it rises or sinks", function()
      catches(24, LEDGES[ledge], random.SOLID, function()
        return random.between(-300, 600)
      end)
    end)
  end

  it("picks up a player who rises more slowly, and keeps them grounded", function()
    local rig <close> = Rig.new(Rig.PIXELS, 900)
    local lift = LEDGES["a thin box"](rig, { type = "kinematic", velocity = { 0, 150 } })
    local player =
      rig:body { position = { 0, 19 }, velocity = { 0, 120 }, box = { 16, 32 }, fixed_rotation = true }
    rig.world:run(0.5)
    rig.world:run(3, function()
      assert.equal(lift, player:grounded())
      assert.near(16, rig:height(player) - rig:height(lift), 0.5)
    end)
  end)
end)
