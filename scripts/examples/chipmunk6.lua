-- The five ways in which Chipmunk 6 refuses a pair, and one pair that passes them all.
local carom = require "carom"

local world = carom.world { filters = "../filters/chipmunk6.lua" }

---@param name string
---@param layer string
---@param x number
---@param body_type? carom.BodyType
---@return carom.Body
local function ball(name, layer, x, body_type)
  return world:body { name = name, layer = layer, type = body_type, position = { x, 0 }, circle = 10 }
end

-- 1. Their bounds are apart.
ball("near", "prop", 0)
ball("far", "prop", 50)

-- 2. They are shapes of one body.
local hammer = world:body { name = "hammer", position = { 100, 0 } }
hammer:shape { name = "head", layer = "prop", circle = 10 }
hammer:shape { name = "handle", layer = "prop", box = { 4, 40 } }

-- 3. They share a group.
ball("arm", "limb", 200)
ball("leg", "limb", 205)

-- 4. They share no layer bit.
ball("barrel", "prop", 300)
ball("cloud", "scenery", 305)

-- 5. Both have infinite mass.
ball("lift", "prop", 400, "kinematic")
ball("wall", "prop", 405, "static")

ball("hand", "limb", 500)
ball("apple", "prop", 505)

world:step(3)

local expect = carom.expect(world)
for _, pair in ipairs {
  { "near", "far" },
  { "head", "handle" },
  { "arm", "leg" },
  { "barrel", "cloud" },
  { "lift", "wall" },
} do
  expect:no_contact(pair[1], pair[2])
  local verdict = world:verdict(pair[1], pair[2])
  print(("%s and %s: %s"):format(pair[1], pair[2], verdict.notify and "allowed, but apart" or verdict.reason))
end
expect:contact("hand", "apple", { pushes = "both" })
