local carom = require "carom"
local scene = require "support.scene"

describe("a bullet that accept destroys", function()
  local function fire(world, velocity, elasticity)
    world:body { name = "bullet", circle = 1, velocity = velocity, elasticity = elasticity }
    world:on("accept", "bullet", "*", function(bullet)
      bullet:destroy()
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
      assert.same({ 0, 0 }, { bystander:velocity() })
    end)
  end
end)

it("a dart with friction stays where it hit, for begin to make it static", function()
  for x = 300, 325, 5 do
    local world <close> = carom.world {}
    local angle = math.atan(1, 3)
    world:body { name = "board", type = "static", position = { x, 0 }, box = { 20, 400 } }
    local dart = world:body { box = { 30, 2 }, angle = angle, velocity = { 1500, 500 }, friction = 1 }
    world:on("begin", function()
      dart:set_type "static"
    end)
    world:run(1)
    local hit = carom.expect(world):contact(dart, "board")
    scene.near_vector(hit.point, { dart:to_world(15, -1) }, 0.5)
    assert.near(angle, dart:angle(), 0.1)
  end
end)
