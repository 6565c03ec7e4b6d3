--- Which custom properties are options of bodies and shapes, and how each is read. The list comes from the
--- constructors' own tables of keys, so every option of theirs that is plain data is a property.

local core = require "carom.core"
local filters = require "carom.filters.world"
local grid_bodies = require "carom.import.grid_bodies"
local input = require "carom.import.input"

--- The map itself gives these, and the geometry. `ignore` takes bodies.
local NOT_PROPERTIES = { name = true, position = true, angle = true, data = true, ignore = true }
--- What other tools call an option. Its own name overrules these.
local OTHER_NAMES = { elasticity = "restitution", sensor = "isSensor" }
local SIDES = { up = { 0, 1 }, down = { 0, -1 }, left = { -1, 0 }, right = { 1, 0 } }

--- Gives the option's value, false to unset it, or nil where the property is a game's own. It may refuse.
---@alias carom.import.OptionReader
---| fun(owner: table, name: string, key: carom.core.OptionKey, world: carom.World): any

--- By an option's name, or else by its type.
---@type table<string, carom.import.OptionReader>
local READERS = {}

function READERS.boolean(owner, name)
  return input.flag(owner, name)
end

--- Tiled fills a new number with 0, and Box2D means "none" by a density of 0.
function READERS.number(owner, name, key)
  local number = input.number(owner, name)
  return not (number == 0 and key.positive) and number
end
READERS.integer = READERS.number

--- A class leaves out the members that are still 0.
function READERS.vector(owner, name)
  local value = owner[name]
  if type(value) == "string" and value:find "," then
    value = { value:match "^([^,]*),(.*)$" }
  elseif type(value) ~= "table" or not (value.x or value.y or value[1]) then
    return nil
  end
  local vector = { x = value.x or value[1] or 0, y = value.y or value[2] or 0 }
  return { input.vector({ [name] = vector }, name, input.number) }
end

function READERS.choice(owner, name, key)
  return input.to_choice(tostring(owner[name]):lower(), key.choices)
end

function READERS.text(owner, name)
  return type(owner[name]) == "string" and owner[name] or nil
end

--- An option that is switched on, or given a table of settings. A game's `character = 1` is neither.
function READERS.value(owner, name)
  local value = owner[name]
  if type(value) == "table" then return value end
  if not tonumber(value) then return input.to_flag(value) end
end

--- One with none of the rule set's fields is for some other engine.
function READERS.filter(owner, name, _, world)
  local filter = type(owner[name]) == "table" and owner[name] or {}
  for _, field in ipairs(filters.scope_of(world).set.names) do
    if filter[field] ~= nil then return filter end
  end
end

--- Games number the layers that they draw in, and older maps spell numbers as text.
function READERS.layer(owner, name, key, world)
  local layer = READERS.text(owner, name, key, world)
  return layer and (not tonumber(layer) or grid_bodies.layer(world, layer)) and layer or nil
end

function READERS.one_way(owner, name, key, world)
  local value = owner[name]
  local side = type(value) == "string" and SIDES[value:lower()] or READERS.vector(owner, name, key, world)
  local flag = input.to_flag(value)
  if not side and flag == nil then
    input.refuse('%s must be true, false, up, down, left, right or "x,y", got %s', name, input.show(value))
  end
  return side or flag and SIDES.up
end

---@class carom.import.OptionProperty
---@field name string
---@field key carom.core.OptionKey
---@field read carom.import.OptionReader

---@class carom.import.OptionProperties
---@field list carom.import.OptionProperty[] A later one overrules an earlier.
---@field keys table<string, carom.core.OptionKey> Every option of a body and its shape, by name.
local options = { list = {}, keys = {} }

for _, key in ipairs(core.option_keys()) do
  options.keys[key.name] = key
  if not NOT_PROPERTIES[key.name] and not grid_bodies.GEOMETRY[key.name] then
    local read = READERS[key.name] or READERS[key.type]
    local other = OTHER_NAMES[key.name] or key.name:gsub("_(%l)", string.upper)
    if other ~= key.name then table.insert(options.list, { name = other, key = key, read = read }) end
    table.insert(options.list, { name = key.name, key = key, read = read })
  end
end

return options
