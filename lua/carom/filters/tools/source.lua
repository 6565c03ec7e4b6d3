--- The parts of a filter file that gives a setup, with its mods worked in. A writer makes text of them.

local bits = require "carom.filters.bits"
local fields = require "carom.filters.fields"
local layers = require "carom.filters.layers"
local writer = require "carom.filters.tools.writer"

--- A bit value by name, as far as it has names.
---@param scope carom.filters.Scope
---@param value integer
---@return any
local function written_bits(scope, value)
  local set = scope.set
  if value == 0 or value == set.all then return value == 0 and "none" or "all" end
  local names, unnamed = bits.names(scope, value)
  if unnamed ~= 0 and bits.count(value) > set.bits // 2 then
    return { { written_bits(scope, ~value & set.all), key = "except" } }
  end
  if not names[1] then return writer.hex(bits.hex(set, value)) end
  local entries = writer.list(names)
  if unnamed ~= 0 then table.insert(entries, { writer.hex(bits.hex(set, unnamed)) }) end
  return entries
end

---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param field carom.core.Field
---@return any
local function written(setup, layer, field)
  local value = layer[field.slot]
  if field.kind ~= "bits" then return value end
  local names, unnamed = bits.names(setup, value)
  if field.slot == "category" and #names == 1 and unnamed == 0 then return names[1] end
  if fields.is_single(setup.set, field.slot) then return fields.describe(setup, layer)[field.name] end
  return written_bits(fields.scope(setup, field.slot), value)
end

--- Under a matrix, its `ignore`: each pair that is not ticked, once. Nil if the masks say more than that can.
---@param setup carom.filters.Setup
---@return carom.filters.Entries?
local function unticked(setup)
  local rows, used, lists = {}, 0, {}
  for _, layer in ipairs(setup.layers) do
    rows[#rows + 1], used = used & layer.category == 0 and layer or nil, used | layer.category
  end
  for i, row in ipairs(rows) do
    local others = {}
    for j = i, #rows do
      local ticked = row.mask & rows[j].category ~= 0
      if ticked ~= (rows[j].mask & row.category ~= 0) or row.mask | used ~= setup.set.all then return nil end
      others[#others + 1] = not ticked and rows[j].name or nil
    end
    lists[#lists + 1] = others[1] and { writer.list(others), key = row.name } or nil
  end
  return lists
end

--- Whether a layer needs a mask of its own under a matrix.
---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param as_pairs boolean Whether the matrix is written under `ignore`.
---@return boolean
local function has_own_row(setup, layer, as_pairs)
  local first = setup.layers[layers.first_in(setup, layer.category)]
  return first == layer and not as_pairs or first.mask ~= layer.mask
end

---@param setup carom.filters.Setup
---@param layer carom.filters.Layer
---@param as_pairs boolean
---@return carom.filters.Entries
local function filter_of(setup, layer, as_pairs)
  local filter = {}
  for _, field in ipairs(setup.set.fields) do
    local given = layer.origin[field.slot] ~= nil
    if field.slot == "mask" and setup.set.has_matrix then given = has_own_row(setup, layer, as_pairs) end
    if given then filter[#filter + 1] = { written(setup, layer, field), key = field.name } end
  end
  filter[#filter + 1] = layer.sensor and { true, key = "sensor" } or nil
  filter[#filter + 1] = layer.type ~= "dynamic" and { layer.type, key = "type" } or nil
  return filter
end

--- A pair table's `collide` or `sense`, with each pair once.
---@param setup carom.filters.Setup
---@param kind string
---@return carom.filters.Entries
local function relations_of(setup, kind)
  local lists = {}
  for i, layer in ipairs(setup.layers) do
    local others = {}
    for j = i, #setup.layers do
      local setting = setup.settings[i][j]
      if setting and setting.kind == kind then others[#others + 1] = setup.layers[j].name end
    end
    lists[#lists + 1] = others[1] and { writer.list(others), key = layer.name } or nil
  end
  return lists
end

---@param setup carom.filters.Setup
---@param comment_on? fun(layer: carom.filters.Layer): string?
---@return carom.filters.Entries
return function(setup, comment_on)
  local parts, named, filters, has_fields = {}, {}, {}, false
  local ignore = setup.set.has_matrix and unticked(setup) or nil
  local function add(key, value)
    if value and (type(value) ~= "table" or value[1]) then parts[#parts + 1] = { value, key = key } end
  end
  for i, name in ipairs(setup.set.group_names and {} or setup.categories) do
    named[i] = { writer.hex(bits.hex(setup.set, setup.category_bits[name])), key = name }
  end
  for i, layer in ipairs(setup.layers) do
    filters[i] =
      { filter_of(setup, layer, ignore ~= nil), key = layer.name, comment = comment_on and comment_on(layer) }
    has_fields = has_fields or filters[i][1][1] ~= nil
  end
  local is_table = setup.rules == "pairs"
  add("name", setup.name)
  add("rules", not is_table and setup.rules)
  add("categories", named)
  add("layers", is_table and not has_fields and writer.list(layers.names(setup)) or filters)
  add("collide", is_table and relations_of(setup, "collide"))
  add("sense", is_table and relations_of(setup, "sense"))
  add("ignore", ignore)
  return parts
end
