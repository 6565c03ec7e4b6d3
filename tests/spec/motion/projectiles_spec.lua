local carom = require "carom"
local scene = require "support.scene"

for _, event in ipairs { "accept", "begin" } do
  for _, removal in ipairs { "destroy", "set_enabled" } do
    describe(("a bullet that %s takes out with %s"):format(event, removal), function()
      local function fire(world, velocity, elasticity)
        world:body { name = "bullet", circle = 1, velocity = velocity, elasticity = elasticity }
        world:on(event, "bullet", "*", function(bullet)
          bullet[removal](bullet, false)
        end)
        world:step(2)
      end

      it("gives its first push", function()
        local world <close> = carom.world {}
        local target = world:body { position = { 30, 0 }, circle = 5 }
        fire(world, { 6000, 0 })
        scene.near_vector({ 3000, 0 }, { target:velocity() }, 1e-6)
      end)

      for _, case in ipairs {
        { path = "bounced", velocity = { 6000, 0 }, elasticity = 1, bystander = { -20, 0 } },
        { path = "slid", velocity = { 2000, 2000 }, bystander = { 12.5, 32 } },
      } do
        it("spares a body that it would have " .. case.path .. " into", function()
          local world <close> = carom.world {}
          world:body { name = "wall", type = "static", position = { 20, 0 }, box = { 4, 200 } }
          local bystander = world:body { position = case.bystander, circle = 5 }
          fire(world, case.velocity, case.elasticity)
          carom.expect(world):contact("bullet", "wall")
          scene.near_vector({ 0, 0 }, { bystander:velocity() }, 1e-9)
          scene.near_vector(case.bystander, { bystander:position() }, 1e-9)
        end)
      end
    end)
  end

  it("a dart that " .. event .. " makes static stays as it hit, even with no friction", function()
    for x = 300, 325, 5 do
      local world <close> = carom.world {}
      local angle = math.atan(1, 3)
      world:body { name = "board", type = "static", position = { x, 0 }, box = { 20, 400 } }
      local dart = world:body { box = { 30, 2 }, angle = angle, velocity = { 1500, 500 }, friction = 0 }
      world:on(event, function()
        dart:set_type "static"
      end)
      world:run(1)
      local hit = carom.expect(world):contact(dart, "board")
      scene.near_vector(hit.point, { dart:to_world(15, -1) }, 0.1)
      assert.near(x - 10, hit.point[1], 0.1)
      assert.near(angle, dart:angle(), 1e-6)
    end
  end)
end
