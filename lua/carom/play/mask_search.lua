--- Finds ways to change the verdict of two layers under a rule set with masks, by trying the edits that a
--- person would try. It knows no rule set: the function that the step uses judges each try.
local layers = require "carom.filters.layers"

---@alias carom.play.Edit fun(a: table, b: table) Changes one field of two layers, which may be one table.

---@param taken integer
---@return integer
local function lowest_free(taken)
  return ~taken & (taken + 1)
end

--- Edits of a field that holds other layers' categories: on both sides, and then off on only one.
---@param slot string
---@param category string The slot that it is matched against.
---@return carom.play.Edit[]
local function mask_edits(slot, category)
  local function edit(on, for_a, for_b)
    return function(a, b)
      if for_a then a[slot] = on and a[slot] | b[category] or a[slot] & ~b[category] end
      if for_b then b[slot] = on and b[slot] | a[category] or b[slot] & ~a[category] end
    end
  end
  return {
    edit(true, true, true),
    edit(false, true, true),
    edit(false, true, false),
    edit(false, false, true),
  }
end

--- Where there are only categories, two layers meet through a bit of their own. One that gives up the bits
--- that they share may need a new one, to go on meeting itself. Only a group keeps a layer from itself.
---@param setup carom.filters.Setup
---@return carom.play.Edit[]
local function category_edits(setup)
  local taken = 0
  for _, layer in ipairs(setup.layers) do
    taken = taken | layer.category
  end
  local first = lowest_free(taken) & setup.set.all
  local second = lowest_free(taken | first) & setup.set.all
  local function edit(drop_a, drop_b, for_a, for_b)
    return function(a, b)
      local shared = a ~= b and a.category & b.category or 0
      a.category = a.category & ~(drop_a and shared or 0) | for_a
      b.category = b.category & ~(drop_b and shared or 0) | for_b
    end
  end
  return {
    edit(false, false, first, first),
    edit(true, true, 0, 0),
    edit(true, false, 0, 0),
    edit(false, true, 0, 0),
    edit(true, false, first, 0),
    edit(false, true, 0, first),
    edit(true, true, first, second),
  }
end

--- Puts both layers in no group, or in a new one of either sign.
---@param setup carom.filters.Setup
---@param field carom.core.Field
---@return carom.play.Edit[]
local function group_edits(setup, field)
  local largest, edits = 0, {}
  for _, layer in ipairs(setup.layers) do
    largest = math.max(largest, math.abs(layer.group))
  end
  for _, group in ipairs { 0, largest + 1, -largest - 1 } do
    if group >= field.min and group <= field.max then
      edits[#edits + 1] = function(a, b)
        a.group, b.group = group, group
      end
    end
  end
  return edits
end

---@param setup carom.filters.Setup
---@param field carom.core.Field
---@return carom.play.Edit[]
local function edits_of(setup, field)
  local set, slot = setup.set, field.slot
  if slot == "group" then return group_edits(setup, field) end
  if slot == "category" then return set.field.mask and {} or category_edits(setup) end
  if field.kind ~= "bits" or slot:find "category$" or set.constants and set.constants[slot] then return {} end
  local category = slot:gsub("mask$", "category")
  return mask_edits(slot, category ~= slot and set.field[category] and category or "category")
end

--- How many fields one try may change.
local MOST_FIELDS = 3

--- Every choice of edits to different fields, the shortest first.
---@param setup carom.filters.Setup
---@return carom.play.Edit[][]
local function combinations(setup)
  local all = { {} }
  for _, field in ipairs(setup.set.fields) do
    local known = #all
    for _, edit in ipairs(edits_of(setup, field)) do
      for n = 1, known do
        if #all[n] < MOST_FIELDS then all[#all + 1] = { edit, table.unpack(all[n]) } end
      end
    end
  end
  table.sort(all, function(p, q)
    return #p < #q
  end)
  return all
end

--- Goes through copies of a setup that differ from it in two layers, the plainest first.
---@param setup carom.filters.Setup
---@param i integer
---@param j integer
---@return fun(): carom.filters.Setup?
return function(setup, i, j)
  local all, n = combinations(setup), 0
  return function()
    n = n + 1
    if not all[n] then return nil end
    local new = layers.copy(setup)
    new.layers = layers.copy(setup.layers)
    new.layers[i], new.layers[j] = layers.copy(setup.layers[i]), layers.copy(setup.layers[j])
    for _, edit in ipairs(all[n]) do
      edit(new.layers[i], new.layers[j])
    end
    return new
  end
end
