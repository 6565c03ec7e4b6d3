-- Cocos2d-x decides apart whether a pair pushes (`collision`) and whether the game is told (`contact_test`).
local carom = require "carom"

--- Two balls and two boxes, each overlapping all the others, after one step.
---@param mod? string
---@return carom.Expect
local function scene(mod)
  local world = carom.world { filters = "../filters/cocos.lua" }
  if mod then world:apply_mod(mod) end
  world:body { name = "ball1", layer = "ball1", position = { 0, 0 }, circle = 10 }
  world:body { name = "ball2", layer = "ball2", position = { 8, 0 }, circle = 10 }
  world:body { name = "box1", layer = "box1", position = { 0, 12 }, box = { 20, 20 } }
  world:body { name = "box2", layer = "box2", position = { 8, 14 }, box = { 20, 20 } }
  world:step()
  return carom.expect(world)
end

local expect = scene()
-- Box1 passes through the balls. Box2 pushes them, and nobody is told.
expect:no_contact("box1", { "ball1", "ball2" })
expect:contact("box2", { "ball1", "ball2" }, { count = 2, pushes = "both", notify = false })
-- The boxes push each other through their group.
expect:contact("box1", "box2", { pushes = "both", notify = false })
-- The balls collide and notify, though the tutorial that these values come from says that they do not.
expect:contact("ball1", "ball2", { pushes = "both", notify = true })

expect = scene "../mods/cocos_ball_group.lua"
expect:no_contact("ball1", "ball2")

expect = scene "../mods/cocos_solid_box.lua"
expect:contact("box1", "ball1", { pushes = "both", notify = false })
expect:no_contact("box1", "ball2")
