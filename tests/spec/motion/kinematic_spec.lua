local Rig = require "support.rig"
local random = require "support.random"
local scene = require "support.scene"
local terrain = require "support.terrain"

it("a kinematic door turns about its position, not about its shape's centre", function()
  local rig <close> = Rig.new(Rig.PIXELS)
  local door =
    rig:body { type = "kinematic", box = { 60, 4 }, offset = { 30, 0 }, angular_velocity = math.pi }
  rig.world:run(1)
  scene.near_vector({ 0, 0 }, { door:position() }, 1e-6)
  assert.near(-60, door:shapes()[1]:bounds(), 1e-6)
end)

it("a lift that goes any way carries its rider in one contact", function()
  Rig.seeded(40, function(unit)
    local rig <close> = Rig.new(unit, "earth")
    local velocity = { random.between(-50, 50), random.between(-100, 100) }
    local shared, size =
      { velocity = velocity, friction = random.pick { 0, 0.3, 0.8 } }, random.between(8, 50)
    terrain.ground(rig, { type = "kinematic", velocity = velocity, friction = shared.friction })
    local geometry = random.pick { { circle = size / 2 }, { box = { size * 1.5, size } } }
    local rider = rig:body(geometry, shared, { name = "rider", position = { 0, size / 2 } })
    rig.world:run(3)
    assert.same({ "1 begin ground rider" }, scene.log(rig.world))
    scene.near_vector({ velocity[1] * 3, velocity[2] * 3 + size / 2 }, { rig:position(rider) }, 0.5)
  end)
end)
