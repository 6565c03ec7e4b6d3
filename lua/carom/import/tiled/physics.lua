--- What a map's custom properties, and a script's options, mean for bodies and shapes.

local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"
local option_properties = require "carom.import.tiled.option_properties"

local KEYS = option_properties.keys
local BODY_TYPES = KEYS.type.choices
--- A shape has one or the other.
local RIVALS = { layer = "filter", filter = "layer" }

--- Stands for an option whose property is bad. That is an error only if a body is made with it, so that a
--- game's own property of the same name does no harm on a point, or once the script has overruled it.
local Fault = {}

--- What holds for a part of the map. Each part inherits from the one that it is in.
---@class carom.import.Physics
---@field world carom.World
---@field options table Those of a body and its shapes, but for name and geometry.
---@field name? string Given by the script.
---@field collidable? boolean Nil leaves it to the geometry.
---@field merge? boolean

--- Tiled writes a property that was declared but not filled in as empty text.
---@param value any
---@return boolean
local function is_set(value)
  return value ~= nil and value ~= ""
end

--- False unsets an option that is no flag.
---@param options table
---@param name string
---@param value any
local function set(options, name, value)
  if value and RIVALS[name] then options[RIVALS[name]] = nil end
  if value == false and KEYS[name] and KEYS[name].type ~= "boolean" then value = nil end
  options[name] = value
end

---@param options table
---@param name string
---@param read function
local function set_read(options, name, read, ...)
  local ok, value = input.attempt(read, ...)
  if not ok then value = setmetatable({ problem = value }, Fault) end
  if value ~= nil then set(options, name, value) end
end

--- libGDX spells these as "StaticBody".
---@param properties table
---@return string
local function body_type(properties)
  local word = input.text(properties, "bodyType"):lower():gsub("body$", "")
  return input.to_choice(word, BODY_TYPES) or input.refuse_unknown("bodyType", word, BODY_TYPES)
end

local physics = {}

---@param outer carom.import.Physics
---@param properties table<string, any>
---@return carom.import.Physics
function physics.with_properties(outer, properties)
  if next(properties) == nil then return outer end
  local options = input.merged(outer.options)
  local own = input.merged(outer, { options = options })
  for _, name in ipairs(BODY_TYPES) do -- as the STI library has them
    local flag = input.to_flag(properties[name])
    if flag ~= nil and (flag or options.type == name) then options.type = flag and name or nil end
  end
  for _, property in ipairs(option_properties.list) do
    if is_set(properties[property.name]) then
      set_read(options, property.key.name, property.read, properties, property.name, property.key, own.world)
    end
  end
  if is_set(properties.bodyType) then
    set_read(options, "type", body_type, properties)
    own.collidable = true
  end
  if is_set(properties.collidable) then
    own.collidable = input.flag(properties, "collidable")
  elseif input.to_flag(properties.collides) ~= nil then
    own.collidable = input.to_flag(properties.collides)
  end
  return own
end

--- Lays a script's options over what holds so far, and makes it collidable.
---@param outer carom.import.Physics
---@param given table
---@return carom.import.Physics
function physics.with_options(outer, given)
  if given.position ~= nil or given.angle ~= nil then
    input.refuse "the map gives the position and the angle"
  end
  if given.layer and given.filter then input.refuse "give layer or filter, not both" end
  local own = input.merged(outer, { options = input.merged(outer.options), collidable = true })
  for _, name in ipairs(input.keys(given)) do
    if name == "name" or name == "merge" then
      own[name] = (name == "name" and input.text or input.flag)(given, name)
    elseif not grid_bodies.GEOMETRY[name] then
      set(own.options, name, given[name])
    end
  end
  return own
end

--- The options of a shape. Those of its body go in `body`, as do unknown ones, for world:body to refuse.
---@param rules carom.import.Physics
---@param geometry table
---@param body table
---@return table
function physics.shape(rules, geometry, body)
  local shape = {}
  for _, name in ipairs(input.keys(rules.options)) do
    local value, owner = rules.options[name], KEYS[name] and KEYS[name].of_shape and shape or body
    if getmetatable(value) == Fault then input.refuse("%s", value.problem) end
    owner[name] = value
  end
  local offset, rounding = shape.offset, shape.rounding
  shape = input.merged(shape, geometry)
  if offset and geometry.offset then
    local x, y = input.vector({ offset = offset }, "offset", input.number)
    shape.offset = { x + geometry.offset[1], y + geometry.offset[2] }
  end
  if rounding and geometry.rounding then
    shape.rounding = input.number({ rounding = rounding }, "rounding") + geometry.rounding
  end
  if shape.rounding == 0 then shape.rounding = nil end
  return shape
end

return physics
