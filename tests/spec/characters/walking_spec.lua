local carom = require "carom"

for _, unit in ipairs { 1, 1 / 20 } do
  describe(unit == 1 and "a character in pixels" or "a character in metres", function()
    local world

    local function scaled(value)
      if type(value) == "number" then return value * unit end
      local copy = {}
      for i, item in ipairs(value) do
        copy[i] = scaled(item)
      end
      return copy
    end

    local function add(options)
      for _, key in ipairs { "position", "velocity", "box", "circle", "chain", "surface_velocity" } do
        options[key] = options[key] and scaled(options[key])
      end
      return world:body(options)
    end

    local function floor()
      return add { name = "floor", type = "static", position = { 0, -10 }, box = { 4000, 20 }, friction = 1 }
    end

    -- Its feet are at `y`, and it has had time to land.
    local function hero(x, y, step_height)
      local character = { step_height = (step_height or 0) * unit }
      local body = add { name = "hero", position = { x, y + 10 }, box = { 10, 20 }, character = character }
      world:step(2)
      return body
    end

    local function at(body, x, y, tolerance)
      local px, py = body:position()
      assert.near(x, px / unit, tolerance or 0.2)
      assert.near(y, py / unit, tolerance or 0.2)
    end

    local function run_grounded(body, seconds)
      world:run(seconds, function()
        assert(body:grounded(), "in the air in step " .. world:steps())
      end)
    end

    before_each(function()
      world = carom.world { gravity = { 0, -900 * unit } }
    end)

    it("walks at its speed until told otherwise, and stops dead", function()
      floor()
      local body = hero(0, 0)
      body:walk(120 * unit)
      run_grounded(body, 1)
      body:walk(0)
      run_grounded(body, 1)
      at(body, 120, 10)
    end)

    it("stands still on a slope, and measures its speed along it", function()
      add { type = "static", chain = { { -400, -300 }, { 400, 300 } } }
      local body = hero(-5, 0)
      run_grounded(body, 2)
      at(body, -5, 10)
      body:walk(100 * unit)
      run_grounded(body, 1)
      at(body, 75, 70)
    end)

    it("cannot climb what is steeper, and slides down it", function()
      add { type = "static", chain = { { -100, 0 }, { 50, 0 }, { 250, 260 } } }
      local body = hero(0, 0, 6)
      body:walk(300 * unit)
      run_grounded(body, 2)
      at(body, 45, 10)
      body:set_position(145 * unit, 141 * unit)
      world:run(0.3)
      assert.is_nil(body:grounded())
      world:run(1.5)
      at(body, 45, 10)
    end)

    it("jumps no higher up a steep slope than in the open", function()
      add { type = "static", chain = { { -100, 0 }, { 50, 0 }, { 250, 260 } } }
      local body, highest = hero(0, 0), 0
      body:walk(300 * unit)
      world:run(0.5)
      body:jump(300 * unit)
      world:run(1, function()
        highest = math.max(highest, select(2, body:position()) / unit)
      end)
      assert.near(60, highest, 2.5)
    end)

    it("climbs a step of its step_height, and no higher", function()
      floor()
      add { type = "static", position = { 100, 3 }, box = { 100, 6 } }
      add { type = "static", position = { 150, 6.25 }, box = { 100, 12.5 } }
      local body = hero(0, 0, 6)
      body:walk(120 * unit)
      run_grounded(body, 2)
      at(body, 95, 16)
    end)

    it("does not climb a step that has no room above it", function()
      floor()
      add { type = "static", position = { 100, 3 }, box = { 100, 6 } }
      add { type = "static", position = { 50, 34 }, box = { 200, 20 } }
      local body = hero(0, 0, 8)
      body:walk(120 * unit)
      run_grounded(body, 1)
      at(body, 45, 10)
    end)

    it("climbs stairs of tiles with one contact, and falls from their top", function()
      local rows = { "......###", "....#####", "..#######", "#########" }
      world:tiles { size = 8 * unit, origin = { 0, -8 * unit }, rows = rows }
      local body = hero(6, 0, 8)
      body:walk(60 * unit)
      run_grounded(body, 1)
      at(body, 66, 34, 0.5)
      assert.equal(1, #world:events())
      world:run(0.3)
      assert.is_nil(body:grounded())
    end)

    it("jumps as high against a wall as in the open, and logs the blow of the wall", function()
      floor()
      add { name = "wall", type = "static", position = { 30, 100 }, box = { 20, 200 }, friction = 1 }
      local body, impulse = hero(0, 0), nil
      world:on("begin", "hero", "wall", function(_, _, contact)
        impulse = contact.impulse
      end)
      body:walk(120 * unit)
      world:run(0.5)
      assert.near(120, impulse / unit, 0.1)
      body:jump(300 * unit)
      assert.is_nil(body:grounded())
      world:step(20)
      at(body, 15, 60)
      world:step(22)
      at(body, 15, 10)
    end)

    it("steers in the air", function()
      local body = add { circle = 5, character = true }
      body:walk(-60 * unit)
      world:run(1)
      at(body, -60, -450)
    end)

    it("jumps up through a ledge, walks along it, and drops back", function()
      floor()
      local ledge = add { type = "static", position = { 0, 28 }, box = { 200, 4 }, one_way = { 0, 1 } }
      local body = hero(0, 0, 6)
      body:jump(300 * unit)
      world:run(1)
      body:walk(50 * unit)
      run_grounded(body, 1)
      assert.equal(ledge, body:grounded())
      body:drop_through()
      world:run(1)
      at(body, 100, 10)
    end)

    it("rides a lift that keeps reversing", function()
      local lift = add { type = "kinematic", position = { 0, -5 }, box = { 200, 10 }, velocity = { 80, 200 } }
      local body = hero(0, 0)
      world:every(0.5, function()
        local vx, vy = lift:velocity()
        lift:set_velocity(-vx, -vy)
      end)
      body:walk(20 * unit)
      run_grounded(body, 3)
      local x, y = lift:position()
      at(body, x / unit + 60, y / unit + 15, 3)
      assert.equal(1, #world:events())
    end)

    it("comes down on the spot of a ferry that it jumped from", function()
      add { type = "kinematic", position = { 0, -5 }, box = { 30, 10 }, velocity = { 90, 0 } }
      local body = hero(0, 0)
      local start = body:position() / unit
      body:jump(300 * unit)
      world:run(1)
      at(body, start + 90, 10)
    end)

    it("keeps its spot on a platform that turns", function()
      local platform = add { type = "kinematic", position = { 0, -5 }, box = { 300, 10 } }
      local body = hero(-85, 0)
      platform:set_angular_velocity(0.5)
      run_grounded(body, 1)
      local cos, sin = math.cos(0.5), math.sin(0.5)
      at(body, -80 * cos - 5 * sin - 5, -80 * sin + 5 * cos - 5 + 10, 0.5)
    end)

    it("is carried by a belt", function()
      add { type = "static", position = { 0, -10 }, box = { 900, 20 }, surface_velocity = { 50, 0 } }
      local body = hero(0, 0)
      local start = body:position() / unit
      body:walk(20 * unit)
      run_grounded(body, 1)
      at(body, start + 70, 10)
    end)

    it("pushes a crate, but not one whose friction is over eight times its weight", function()
      floor()
      local light = add { position = { 20, 10 }, box = { 20, 20 }, mass = 4, friction = 0.5 }
      local heavy = add { position = { -20, 10 }, box = { 20, 20 }, mass = 20, friction = 0.5 }
      local body = hero(0, 0)
      body:walk(60 * unit)
      run_grounded(body, 1)
      assert.near(60, light:velocity() / unit, 0.5)
      body:walk(-60 * unit)
      run_grounded(body, 3)
      at(heavy, -20, 10, 0.5)
      at(body, -5, 10, 0.5)
    end)

    it("is pushed by a moving wall, and by a character that walks", function()
      floor()
      local body = hero(0, 0)
      local wall = add { type = "kinematic", position = { -15, 21 }, box = { 20, 40 }, velocity = { 50, 0 } }
      body:walk(-100 * unit)
      run_grounded(body, 1)
      at(body, 50, 10)
      wall:destroy()
      body:walk(0)
      hero(30, 0):walk(60 * unit)
      run_grounded(body, 1)
      assert.near(60, body:velocity() / unit, 0.5)
    end)

    it("slides from a blow, slowing at twice gravity, and is launched by one upwards", function()
      floor()
      local body = hero(0, 0)
      body:apply_impulse(300 * unit, 0)
      run_grounded(body, 1)
      at(body, 300 ^ 2 / (2 * 1800), 10, 0.5)
      body:apply_impulse(0, 300 * unit)
      world:step(20)
      at(body, 25, 60, 0.5)
    end)

    it("is grounded where two steep slopes hold it", function()
      add { type = "static", chain = { { -50, 100 }, { 0, 0 }, { 50, 100 } } }
      local body = hero(0, 30)
      world:run(1)
      at(body, 0, 20)
      assert.is_truthy(body:grounded())
    end)

    it("walks towards greater x where y is down", function()
      world:set_gravity(0, 900 * unit)
      floor()
      local body = hero(0, -40)
      body:walk(100 * unit)
      run_grounded(body, 1)
      at(body, 100, -30)
    end)

    it("crouches and stands up as it walks, and logs nothing", function()
      floor()
      local body = hero(0, 0)
      body:walk(60 * unit)
      body:shapes()[1]:set_geometry { box = scaled { 10, 10 }, offset = scaled { 0, -5 } }
      run_grounded(body, 0.5)
      body:shapes()[1]:set_geometry { box = scaled { 10, 20 } }
      run_grounded(body, 0.5)
      at(body, 60, 10)
      assert.equal(1, #world:events())
    end)

    it("queues against a wall, with each of a crowd grounded", function()
      floor()
      add { type = "static", position = { 10, 50 }, box = { 20, 100 } }
      local last
      for i = 1, 40 do
        last = hero(-12 * i, 0)
        last:walk(100 * unit)
      end
      run_grounded(last, 2)
      at(last, -395, 10, 40 * 0.1)
    end)

    it("jumps from a handler", function()
      floor()
      world:on("begin", "hero", "floor", function(body)
        body:jump(150 * unit)
      end)
      hero(0, 0)
      world:run(1)
      carom.expect(world):contact("hero", "floor", { count = 3 })
    end)
  end)
end
