local carom = require "carom"
local scene = require "support.scene"
local stage = require "support.stage"

local U = { { 0, 0 }, { 60, 0 }, { 60, 60 }, { 40, 60 }, { 40, 20 }, { 20, 20 }, { 20, 60 }, { 0, 60 } }

local function outline_from(points, first, direction)
  local outline = {}
  for i = 1, #points do
    outline[i] = points[(first + i * direction) % #points + 1]
  end
  return outline
end

--- A comb: its back is the line y = 0, and its teeth, below, make many convex pieces meet there.
local function comb()
  local points = { { 800, 0 }, { -96, 0 } }
  for x = -96, 768, 32 do
    table.move({ { x, -40 }, { x + 16, -40 }, { x + 16, -4 }, { x + 32, -4 } }, 1, 4, #points + 1, points)
  end
  return points
end

local FLOORS = {
  tiles = function(s)
    s:tiles({ ("#"):rep(56), ("#."):rep(28), ("##.."):rep(14) }, -96, -48)
  end,
  ["a concave polygon"] = function(s)
    s:body { type = "static", polygon = comb() }
  end,
  ["a chain"] = function(s)
    local points = {}
    for i = 0, 56 do
      points[i + 1] = { i * 16 - 96, i % 2 * 1e-4 }
    end
    s:body { type = "static", chain = points }
  end,
}

stage.each(stage.LEFT_AND_RIGHT, function(where, new_stage)
  for floor, build in pairs(FLOORS) do
    describe("a floor of " .. floor .. ", " .. where .. ",", function()
      it("holds a sliding box in one contact, grounded throughout", function()
        for _, speed in ipairs { 30, 100, 350 } do
          for _, fixed in ipairs { true, false } do
            local s = new_stage(-900)
            build(s)
            local box = s:body {
              position = { 0, 14.95 },
              velocity = { speed, 0 },
              box = { 20, 30 },
              fixed_rotation = fixed,
            }
            assert.is_false(
              s.world:run(2, function()
                return s.world:steps() > 0 and not box:grounded()
              end),
              "at " .. speed
            )
            assert.equal(1, #s.world:events {})
            assert.equal(1, #box:contacts())
            assert.near(2 * speed, s:position(box), 0.1)
          end
        end
      end)

      it("does not slow a body that lands on it, wherever and however fast", function()
        for _, speed in ipairs { 100, 700 } do
          for x = 0, 32, 1.3 do
            for _, kind in ipairs { { box = { 20, 30 } }, { circle = 6 } } do
              local s = new_stage(-900)
              build(s)
              local body = s:body {
                position = { x, 115 },
                velocity = { speed, 0 },
                box = kind.box,
                circle = kind.circle,
                fixed_rotation = true,
              }
              s.world:run(1)
              scene.near_vector(
                { speed, 0 },
                { s:velocity(body) },
                0.05,
                ("%s at %d from %g"):format(next(kind), speed, x)
              )
            end
          end
        end
      end)
    end)
  end

  describe("a wall of tiles, " .. where .. ",", function()
    local function room(s)
      local rows = {}
      for i = 1, 30 do
        rows[i] = i % 2 == 0 and "....##" or "....#."
      end
      rows[31] = "######"
      s:tiles(rows, -64, -16)
    end

    it("lets a body that presses on it fall and jump freely", function()
      for _, press in ipairs { 30, 150, 500 } do
        for _, climb in ipairs { 0, 400 } do
          local s = new_stage(-900)
          room(s)
          local player = s:body {
            position = { -12, 300 },
            velocity = { 0, climb },
            box = { 20, 30 },
            fixed_rotation = true,
          }
          s.world:on("step", function()
            s:set_velocity(player, press, select(2, s:velocity(player)))
          end)
          assert.is_false(s.world:run(0.6, function()
            return player:grounded() ~= nil
          end))
          assert.near(climb - 540, select(2, s:velocity(player)), 1e-3)
        end
      end
    end)

    it("and the floor of the same shape are two entries of one contact", function()
      local s = new_stage(-900)
      room(s)
      local player = s:body { position = { -30, 14.95 }, box = { 20, 30 }, fixed_rotation = true }
      s.world:on("step", function()
        s:set_velocity(player, 150, 0)
      end)
      s.world:run(1)
      local touches = player:contacts()
      table.sort(touches, function(a, b)
        return a.normal[2] < b.normal[2]
      end)
      assert.equal(2, #touches)
      scene.near_vector({ 0, -1 }, touches[1].normal)
      scene.near_vector({ s.mirror, 0 }, touches[2].normal)
      assert.equal(1, #s.world:events {})
      scene.near_vector({ -10, 15 }, { s:position(player) }, 0.5)
    end)
  end)
end)

stage.each(stage.ALL_ROUND, function(where, new_stage)
  describe("a concave polygon, " .. where .. ",", function()
    it("holds a ball in its hollow, wound either way from any corner", function()
      for first = 1, #U do
        for _, direction in ipairs { 1, -1 } do
          local s = new_stage(-900)
          local cup = s:body { type = "static", polygon = outline_from(U, first, direction) }
          local ball =
            s:body { position = { 26 + first, 100 }, velocity = { 0, -400 * (first - 1) }, circle = 5 }
          s.world:run(2)
          scene.near_vector({ 26 + first, 25 }, { s:position(ball) }, 0.15)
          assert.same({ 1, 1 }, { #cup:shapes(), #s.world:events {} })
        end
      end
    end)

    it("stands on two feet as one contact", function()
      local s = new_stage(-900)
      s:ground()
      local arch = s:body { position = { 0, 70 }, angle = math.pi, polygon = U, friction = 0.5 }
      s.world:run(2)
      scene.near_vector({ 0, 60 }, { s:position(arch) }, 1)
      assert.same({ 1, 1 }, { #arch:contacts(), #s.world:events {} })
    end)
  end)
end)

describe("a chain", function()
  it("blocks from both sides", function()
    for _, side in ipairs { 1, -1 } do
      local world = carom.world { gravity = { 0, -900 * side } }
      world:body { type = "static", chain = { { -100, 20 }, { -50, 0 }, { 50, 0 }, { 100, -20 } } }
      local ball = world:body { position = { 0, 40 * side }, circle = 5 }
      world:run(1)
      scene.near_vector({ 0, 5 * side }, { ball:position() }, 0.15)
    end
  end)

  it("carries a ball round a bowl in one contact", function()
    local points = {}
    for i = 0, 60 do
      points[i + 1] = { -200 * math.cos(i * math.pi / 60), -200 * math.sin(i * math.pi / 60) }
    end
    local world = carom.world { gravity = { 0, -900 } }
    world:body { type = "static", chain = points }
    local ball = world:body { position = { -190 * math.cos(0.8), -190 * math.sin(0.8) }, circle = 10 }
    assert.is_true(world:run(2, function()
      return ball:position() > 110
    end))
    assert.equal(1, #world:events {})
  end)

  it("is hollow when it is a loop", function()
    local world = carom.world {}
    world:body { type = "static", chain = { { -50, -50 }, { 50, -50 }, { 0, 50 }, { -50, -50 } } }
    world:body { circle = 5 }
    world:step()
    assert.same({}, scene.log(world))
  end)
end)

describe("a concave sensor", function()
  it("is entered once and left once, across all its pieces", function()
    for _, speed in ipairs { 120, 900, 9000 } do
      local world = carom.world {}
      world:body { type = "static", polygon = U, sensor = true }
      world:body { position = { -20, 10 }, velocity = { speed, 0 }, circle = 2 }
      world:run(1)
      assert.equal(2, #world:events {}, "at " .. speed)
    end
  end)
end)

describe("a body that is made inside", function()
  local function comes_out(build)
    for seed = 1, 30 do
      math.randomseed(seed)
      local world <close> = carom.world { gravity = { 0, -900 } }
      build(world)
      local body = world:body { position = { scene.between(20, 140), scene.between(20, 70) } }
      body:shape(seed % 2 == 0 and { circle = 8 } or { box = { 14, 14 } })
      world:run(2)
      local x, y = body:position()
      assert.same({}, world:query_circle(x, y, 5, { ignore = body }), "seed " .. seed)
    end
  end

  it("a region of tiles is pushed out of it", function()
    comes_out(function(world)
      local rows = { "#..#....##", "####..####", "##########", "##########", "##########", "###....###" }
      world:tiles { size = 16, origin = { 0, 0 }, rows = rows, legend = { ["#"] = {} } }
    end)
  end)

  it("a concave polygon is pushed out of it", function()
    comes_out(function(world)
      local points = { { 0, 0 }, { 160, 0 } }
      for i = 8, 0, -1 do
        points[#points + 1] = { i * 20, scene.between(60, 95) }
      end
      world:body { type = "static", polygon = points }
    end)
  end)
end)
