--- Rewrites a setup for another rule set. Each target has a way to draft a file. The draft is read back as
--- any file is, and every verdict compared: what differs is what the target cannot express.

local bits = require "carom.filters.bits"
local document = require "carom.filters.document"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"
local setups = require "carom.filters.setup"
local verdicts = require "carom.filters.verdicts"
local writer = require "carom.filters.writer"

--- Returns the parts of the file, or refuses.
---@alias carom.filters.Draft fun(setup: carom.filters.Setup, set: carom.filters.RuleSet): table

--- The positions of the layers whose verdict with one layer passes a test.
---@param setup carom.filters.Setup
---@param i integer
---@param test fun(outcome: carom.filters.Outcome): boolean
---@param from? integer
---@return integer[]
local function partners(setup, i, test, from)
  local found = {}
  for j = from or 1, #setup.layers do
    if test((verdicts.judge(setup, setup.layers[i], setup.layers[j]))) then found[#found + 1] = j end
  end
  return found
end

---@param names string[]
---@param positions integer[]
---@return carom.filters.Entries
local function list_of(names, positions)
  local picked = {}
  for i, position in ipairs(positions) do
    picked[i] = names[position]
  end
  return writer.list(picked)
end

---@type table<string, fun(outcome: carom.filters.Outcome): boolean>
local TESTS = {
  collide = function(outcome)
    return outcome.solid
  end,
  sense = function(outcome)
    return outcome.notify and not outcome.solid
  end,
  mask = function(outcome)
    return outcome.pushes == "both" or outcome.pushes == "a"
  end,
  contact_test = function(outcome)
    return outcome.notify
  end,
}

---@type carom.filters.Draft
local function draft_pairs(setup)
  local names = layers.names(setup)
  local parts = { { writer.list(names), key = "layers" } }
  for _, kind in ipairs { "collide", "sense" } do
    local lists = {}
    for i, name in ipairs(names) do
      local others = partners(setup, i, TESTS[kind], i)
      if #others > 0 then lists[#lists + 1] = { list_of(names, others), key = name } end
    end
    if #lists > 0 then parts[#parts + 1] = { lists, key = kind } end
  end
  return parts
end

--- Each layer's category is named after it, unless that name would be read as bits.
---@param setup carom.filters.Setup
---@return string[]
local function category_names(setup)
  local names = layers.names(setup)
  for i, name in ipairs(names) do
    if name == "all" or name == "none" or bits.digits(name) then
      repeat
        names[i] = "_" .. names[i]
      until not setup.index[names[i]]
    end
  end
  return names
end

--- One category bit for each layer.
---@type carom.filters.Draft
local function draft_masks(setup, set)
  if #setup.layers > set.bits then
    local wording = "%s has %d category bits, too few for %d layers; left without one: %s"
    local left = table.concat(layers.names(setup), ", ", set.bits + 1)
    place.refuse(wording:format(set.name, set.bits, #setup.layers, left))
  end
  local names, categories, filters = category_names(setup), {}, {}
  for i, layer in ipairs(setup.layers) do
    local filter = { { writer.quote(names[i]), key = "category" } }
    for _, slot in ipairs { "mask", set.field.contact_test } do
      local accepted = partners(setup, i, TESTS[slot])
      filter[#filter + 1] = { #accepted > 0 and list_of(names, accepted) or '"none"', key = set.field[slot] }
    end
    categories[i], filters[i] = { bits.hex(set, 1 << i - 1), key = names[i] }, { filter, key = layer.name }
  end
  return { { categories, key = "categories" }, { filters, key = "layers" } }
end

--- Two layers that collide, and as many more as collide with all of those.
---@param solid table<integer, boolean>[]
---@param i integer
---@param j integer
---@return integer[]
local function clique_around(solid, i, j)
  local members = { i, j }
  for k = 1, #solid do
    local fits = k ~= i and k ~= j
    for _, member in ipairs(members) do
      fits = fits and solid[member][k]
    end
    if fits then members[#members + 1] = k end
  end
  return members
end

--- Chipmunk 6 has no masks. Each bit goes to a set of layers that all collide with each other, and a layer
--- that must not meet itself gets a group of its own.
---@type carom.filters.Draft
local function draft_layer_bits(setup, set)
  local solid, held, used, filters = {}, {}, 0, {}
  for i in ipairs(setup.layers) do
    solid[i], held[i] = {}, 0
    for _, j in ipairs(partners(setup, i, TESTS.collide)) do
      solid[i][j] = true
    end
  end
  for i, layer in ipairs(setup.layers) do
    for j = #setup.layers, i, -1 do
      if solid[i][j] and held[i] & held[j] == 0 then
        if used == set.bits then
          local wording = "%s has %d layer bits, and they run out at the pair %s and %s"
          place.refuse(wording:format(set.name, set.bits, layer.name, setup.layers[j].name))
        end
        for _, member in ipairs(clique_around(solid, i, j)) do
          held[member] = held[member] | 1 << used
        end
        used = used + 1
      end
    end
  end
  for i, layer in ipairs(setup.layers) do
    local group = not solid[i][i] and held[i] ~= 0 and { tostring(i), key = "group" } or nil
    filters[i] = { { { bits.hex(set, held[i]), key = "layers" }, group }, key = layer.name }
  end
  return { { filters, key = "layers" } }
end

--- To its own rule set a setup goes as it is, with its mods worked in, however many layers share a bit.
---@type carom.filters.Draft
local function draft_same(setup, set)
  local categories, filters = {}, {}
  for i, name in ipairs(setup.categories) do
    categories[i] = { bits.hex(set, setup.category_bits[name]), key = name }
  end
  for i, layer in ipairs(setup.layers) do
    local filter = {}
    for _, field in ipairs(set.fields) do
      local value = layer[set.slot[field]]
      local names, unnamed = bits.names(setup, value)
      local written = field == "group" and tostring(value)
        or value == set.all and '"all"'
        or #names > 0 and unnamed == 0 and writer.list(names)
        or bits.hex(set, value)
      if layer.origin[set.slot[field]] then filter[#filter + 1] = { written, key = field } end
    end
    filters[i] = { filter, key = layer.name }
  end
  return { { categories, key = "categories" }, { filters, key = "layers" } }
end

---@param setup carom.filters.Setup
---@param set carom.filters.RuleSet
---@return string
local function draft(setup, set)
  local method = set.name == "pairs" and draft_pairs
    or set == setup.set and draft_same
    or set.name == "chipmunk6" and draft_layer_bits
    or draft_masks
  local parts = method(setup, set)
  if set.name ~= "pairs" then table.insert(parts, 1, { writer.quote(set.name), key = "rules" }) end
  if setup.name then table.insert(parts, 1, { writer.quote(setup.name), key = "name" }) end
  return writer.file(
    ("Converted from %s: the same verdict for every pair of layers."):format(setup.rules),
    parts
  )
end

--- Returns the text of a Lua filter file; or nil, a message, and the pairs that the target cannot express,
--- each with its verdict in `before`.
---@param setup carom.filters.Setup
---@param set carom.filters.RuleSet
---@return string?, string?, carom.filters.Change[]?
return function(setup, set)
  local source
  local result, message = place.catch(function()
    source = draft(setup, set)
    return setups.build(document.parse(source, "the converted file"))
  end)
  if not result then return nil, message, {} end
  local lost = verdicts.changes(result, setup)
  if #lost == 0 then return source end
  return nil, ("%s cannot express %d of the layer pairs"):format(set.name, #lost), lost
end
