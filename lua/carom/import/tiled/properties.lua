--- Custom properties, read alike from every format and with the defaults of their classes.

local input = require "carom.import.input"

local MAX_DEPTH = 32
local NUMERIC = { int = true, float = true, object = true }

local properties = {}

--- XML and the oldest JSON spell every value as text.
---@param value any
---@param kind any Tiled's name for its type.
---@return any
function properties.typed(value, kind)
  if type(value) ~= "string" then return value end
  if NUMERIC[kind] then return value == "" and 0 or tonumber(value) or value end
  if kind == "bool" then return value == "true" or value == "1" end
  return value
end

--- A list holds a record of type and value for each item. A class holds the bare values of the members that
--- were changed, so only the project knows their types.
---@param project carom.import.Project
---@param record table
---@param depth integer
---@param outer? any The default that it has as a member of a class.
---@return any
local function value_of(project, record, depth, outer)
  local given = record.value
  if type(given) ~= "table" then return properties.typed(given, record.type) end
  if depth > MAX_DEPTH then input.refuse("its properties are nested more than %d deep", MAX_DEPTH) end
  local value = {}
  if given[1] ~= nil then
    for i, item in ipairs(given) do
      value[i] = value_of(project, type(item) == "table" and item or { value = item }, depth + 1)
    end
    return value
  end
  local class = project:class(record.propertytype or record.propertyType, "property")
  value = input.merged(
    class and (type(outer) == "table" and outer or properties.defaults(project, class, depth + 1)) or {}
  )
  for name, member in pairs(given) do
    local declared = input.merged(class and class.members[name] or {}, { value = member })
    value[name] = value_of(project, declared, depth + 1, value[name])
  end
  return value
end

--- The values of a class's members. Tiled allows no class within itself, so there such a member is empty.
---@param project carom.import.Project
---@param class? carom.import.Class
---@param depth? integer
---@return table<string, any>
function properties.defaults(project, class, depth)
  if not class or class.values then return class and class.values or {} end
  local values = {}
  class.values = {}
  for _, name in ipairs(input.keys(class.members)) do
    values[name] = value_of(project, class.members[name], depth or 1)
  end
  class.values = values
  return values
end

--- The Lua export, and JSON before Tiled 1.2, give values by name. Lua wraps an object's id in a table.
---@param values table
---@param types table
---@return table<string, any>
local function by_name(values, types)
  local own = {}
  for name, value in pairs(values) do
    local is_reference = type(value) == "table"
      and math.type(value.id) == "integer"
      and next(value, (next(value))) == nil
    own[name] = is_reference and value.id or properties.typed(value, types[name])
  end
  return own
end

--- What the file sets on one of its parts, by name.
---@param project carom.import.Project
---@param owner table
---@return table<string, any>
function properties.own(project, owner)
  local given = input.table(owner, "properties", {})
  if given[1] == nil then
    return next(given) and by_name(given, input.table(owner, "propertytypes", {})) or {}
  end
  local own = {}
  for _, record in ipairs(input.records(owner, "properties")) do
    own[input.text(record, "name")] = value_of(project, record, 1)
  end
  return own
end

--- What a class gives to a part of the map.
---@param project carom.import.Project
---@param name? string
---@param use carom.import.ClassUse
---@return table<string, any>
function properties.of_class(project, name, use)
  return properties.defaults(project, project:class(name, use))
end

--- A part's own properties over those of its class.
---@param project carom.import.Project
---@param owner table
---@param class? string
---@param use carom.import.ClassUse
---@return table<string, any>
function properties.of(project, owner, class, use)
  return input.merged(properties.of_class(project, class, use), properties.own(project, owner))
end

return properties
