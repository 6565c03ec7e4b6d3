--- The body and shapes that a tile or an object becomes, once the script has had its say.

local document = require "carom.import.tiled.document"
local geometry = require "carom.import.tiled.geometry"
local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"
local physics = require "carom.import.tiled.physics"
local properties = require "carom.import.tiled.properties"

--- A geometry, and what holds for it.
---@class carom.import.Part
---@field geometry table
---@field rules carom.import.Physics
---@field name? string

---@class carom.import.Parts
---@field body table Its options, without name or position.
---@field shapes table[]
---@field name? string The one that `choose` gave.
---@field layer_name? string The one that the script gave its map layer.
---@field merge? boolean

local parts = {}

--- A tile's own collision shapes or else, where it is collidable, all of it.
---@param map carom.import.Map
---@param tile carom.import.Tile
---@param rules carom.import.Physics
---@param mapping carom.import.Mapping From the tile's own pixels to the body's frame.
---@return carom.import.Part[]
function parts.of_tile(map, tile, rules, mapping)
  local list = {}
  for _, object in ipairs(tile.objects) do
    local shape, class = geometry.placed_shape(object, mapping), document.class(object)
    if shape then
      local own = physics.with_properties(rules, properties.of(map.project, object, class, "object"))
      list[#list + 1] = { geometry = shape, rules = own, name = document.word(object, "name") or class }
    end
  end
  if list[1] or not rules.collidable then return list end
  return {
    {
      geometry = geometry.placed_shape({ width = tile.width, height = tile.height }, mapping),
      rules = rules,
    },
  }
end

--- The script's options for an item; nil to leave it to the map, false for no body.
---@param map carom.import.Map
---@param item carom.MapItem
---@return table|false|nil
local function choice_of(map, item)
  if not map.choose then return nil end
  local choice = map.choose(item)
  if choice and choice ~= true and type(choice) ~= "table" then
    input.refuse("choose must return a table of options, true, false or nil, got %s", input.show(choice))
  end
  return choice == true and {} or choice
end

--- Nil for what makes no body.
---@param map carom.import.Map
---@param scope carom.import.Scope
---@param item carom.MapItem
---@param drawn fun(rules: carom.import.Physics): carom.import.Part[]
---@return carom.import.Parts?
function parts.read(map, scope, item, drawn)
  local choice = choice_of(map, item)
  if choice == false then return nil end
  local rules = physics.with_properties(scope.physics, item.properties)
  local chosen = choice and physics.with_options(rules, choice) or rules
  local own_geometry = choice and grid_bodies.geometry_of(choice)
  local body, shapes = {}, {}
  for _, part in ipairs(own_geometry and { { geometry = own_geometry, rules = chosen } } or drawn(chosen)) do
    if part.rules.collidable ~= false then
      local final = choice and physics.with_options(part.rules, choice) or part.rules
      shapes[#shapes + 1] = physics.shape(final, part.geometry, body)
      shapes[#shapes].name = part.name
    end
  end
  if not shapes[1] then return nil end
  body.type = body.type or body.character and "dynamic" or "static"
  return {
    body = body,
    shapes = shapes,
    name = choice and choice.name,
    layer_name = rules.name,
    merge = chosen.merge,
  }
end

return parts
