--- What a map's custom properties mean for bodies and shapes.

local input = require "carom.import.input"

local SIDES = { up = { 0, 1 }, down = { 0, -1 }, left = { -1, 0 }, right = { 1, 0 } }
local BODY_TYPES = { static = true, kinematic = true, dynamic = true }

--- What holds for a part of the map. Each part inherits from the one that it is in.
---@class carom.import.Physics
---@field shape table Shape options.
---@field name? string Given by the script.
---@field type? carom.BodyType
---@field collidable? boolean Nil leaves it to the geometry.
---@field merge? boolean

---@param properties table
---@param key string
---@return number[]|false
local function side(properties, key)
  local value = properties[key]
  local word = type(value) == "string" and value:lower()
  if SIDES[word] then return SIDES[word] end
  local x, y = (word or ""):match "^([^,]+),([^,]+)$"
  if x then return { input.vector({ [key] = { x, y } }, key, input.number) } end
  local ok, flag = pcall(input.flag, properties, key)
  if not ok then
    input.refuse('%s must be true, false, up, down, left, right or "x,y", got %s', key, input.show(value))
  end
  return flag and SIDES.up
end

--- Each property, the shape option that it sets, and its reader.
local SHAPE_PROPERTIES = {
  { "layer", "layer", input.text },
  { "sensor", "sensor", input.flag },
  { "one_way", "one_way", side },
  { "friction", "friction", input.number },
  { "restitution", "elasticity", input.number },
  { "elasticity", "elasticity", input.number },
}

--- Tiled writes a property that was declared but not filled in as empty text.
---@param value any
---@return boolean
local function is_set(value)
  return value ~= nil and value ~= ""
end

local physics = {}

---@param outer carom.import.Physics
---@param properties table<string, any>
---@return carom.import.Physics
function physics.with_properties(outer, properties)
  local own = input.merged(outer, { shape = input.merged(outer.shape) })
  for _, row in ipairs(SHAPE_PROPERTIES) do
    if is_set(properties[row[1]]) then own.shape[row[2]] = row[3](properties, row[1]) or nil end
  end
  if is_set(properties.layer) then own.shape.filter = nil end
  if is_set(properties.bodyType) then
    own.type, own.collidable = input.text(properties, "bodyType"):lower(), true
    if not BODY_TYPES[own.type] then input.refuse_unknown("bodyType", own.type, input.keys(BODY_TYPES)) end
  end
  if is_set(properties.collidable) then own.collidable = input.flag(properties, "collidable") end
  return own
end

--- Lays the script's options for a map layer over that layer's own.
---@param outer carom.import.Physics
---@param options table
---@return carom.import.Physics
function physics.with_options(outer, options)
  local shape = input.merged(outer.shape, options)
  if options.filter and not options.layer then shape.layer = nil end
  if options.layer and not options.filter then shape.filter = nil end
  shape.name, shape.type, shape.merge = nil, nil, nil
  local own = { shape = shape, collidable = true, type = options.type }
  if options.name ~= nil then own.name = input.text(options, "name") end
  if options.merge ~= nil then own.merge = input.flag(options, "merge") end
  return input.merged(outer, own)
end

return physics
