-- Without friction or bounce, a body that turns a corner keeps the part of its velocity along its new way.
local Rig = require "support.rig"
local random = require "support.random"
local terrain = require "support.terrain"

local GRAVITY, REACH = 900, 500

-- Each is level at y = 0 up to x = 0, and rises from there. `solid` and `line` add ground.
local RAMPS = {
  ["a concave polygon"] = function(solid, _, height)
    solid {
      { -REACH, 0 },
      { 0, 0 },
      { REACH, height },
      { REACH, -50 },
      { random.between(-99, 99), -30 },
      { -REACH, -50 },
    }
  end,
  ["a chain"] = function(_, line, height)
    line { { -REACH, 0 }, { 0, 0 }, { REACH, height } }
  end,
  ["a wedge on a floor"] = function(solid, _, height)
    solid { { -REACH, 0 }, { REACH, 0 }, { REACH, -50 }, { -REACH, -50 } }
    solid { { 0, 0 }, { REACH, height }, { REACH, 0 } }
  end,
  ["flush columns"] = function(solid, _, height)
    for left = -REACH, REACH - 50, 50 do
      local function top(x)
        return { x, math.max(0, x) * height / REACH }
      end
      solid { top(left), top(left + 50), { left + 50, -50 }, { left, -50 } }
    end
  end,
}

-- Each gives its geometry, and how far its centre is from a slope that it rests on.
local SLIDERS = {
  ball = function(radius)
    return { circle = radius }, radius
  end,
  box = function(radius, slope)
    return { box = { 2 * radius, 2 * radius }, fixed_rotation = true },
      radius * (math.cos(slope) + math.sin(slope))
  end,
}

local function build(rig, ramp, slope, side)
  local function adder(key)
    return function(points)
      for _, point in ipairs(points) do
        point[1] = point[1] * side
      end
      rig:static { [key] = points }
    end
  end
  ramp(adder "polygon", adder "chain", REACH * math.tan(slope))
end

-- Each adds the slider, and gives the share by which its speed may be off.
local CONDITIONS = {
  alone = function(rig, options)
    return rig:body(options), 0.01
  end,
  ["sunk by its slop"] = function(rig, options)
    options.position[2] = options.position[2] - 0.07
    return rig:body(options), 0.01
  end,
  -- Slack ropes make one island of bodies that pass through each other.
  ["in a crowd"] = function(rig, options)
    options.filter = { group = 1 }
    local body = rig:body(options)
    for _ = 1, 66 do
      rig.world:joint { type = "slide", a = body, b = rig:body(options), max = 1e5 }
    end
    return body, 0.06
  end,
}

local function slide(ramp, slider, condition, climbing)
  Rig.seeded(condition == CONDITIONS["in a crowd"] and 2 or 40, function(unit)
    local rig <close> = Rig.new(unit, GRAVITY)
    local slope, side = random.between(0.2, 0.9), random.pick { -1, 1 }
    local radius, height = random.between(5, 20), random.between(30, 70)
    local options, clearance = slider(radius, slope)
    local speed = math.sqrt(2 * GRAVITY * height)
    build(rig, ramp, slope, side)
    if climbing then
      options.position = { -side * random.between(30, 60), radius }
      options.velocity = { side * speed / math.cos(slope), 0 }
    else
      local y = radius + height
      options.position = { side * (y * math.cos(slope) - clearance) / math.sin(slope), y }
    end
    local body, error = condition(rig, options)
    local highest = 0
    rig.world:run(5, function()
      highest = math.max(highest, rig:height(body) - radius)
      if climbing then return side * rig:velocity(body) <= 0 end
      return side * rig:position(body) < -60
    end)
    if climbing then
      assert.near(height, highest, 2 * error * height)
    else
      assert.near(speed * math.cos(slope), -side * rig:velocity(body), error * speed)
    end
  end)
end

for ground, ramp in terrain.each(RAMPS) do
  describe("at the foot of a ramp of " .. ground, function()
    for shape, slider in terrain.each(SLIDERS) do
      for how, condition in terrain.each(CONDITIONS) do
        it(("a %s, %s, slides up"):format(shape, how), function()
          slide(ramp, slider, condition, true)
        end)
        it(("a %s, %s, slides down"):format(shape, how), function()
          slide(ramp, slider, condition, false)
        end)
      end
    end
  end)
end

it("a body in a crowd flies past a corner that it clears", function()
  Rig.seeded(10, function(unit)
    local rig <close> = Rig.new(unit)
    rig:static(random.pick { { box = { 40, 40 } }, { circle = 20 } }, { position = { 60, -20 } })
    local speed = random.between(300, 800)
    local options = SLIDERS[random.pick { "ball", "box" }](10, 0)
    options.position, options.velocity = { random.between(-5, 5), random.between(10.2, 12) }, { speed, 0 }
    local body = CONDITIONS["in a crowd"](rig, options)
    rig.world:run(0.3)
    assert.same({}, rig.world:events())
    assert.near(speed, rig:velocity(body), 1e-6)
  end)
end)
