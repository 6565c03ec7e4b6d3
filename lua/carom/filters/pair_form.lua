--- The pair-table form of a setup or a mod: a list of layers, and `collide`, `sense` and `ignore`.

local edits = require "carom.filters.edits"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"

--- One pair's entry, from a list such as `collide.shot`.
---@class carom.filters.Setting
---@field kind "ignore" | "sense" | "collide"
---@field relation integer The kind as the core numbers it.
---@field owner string The layer whose list it is.
---@field place carom.filters.Place

local KINDS = { "collide", "sense", "ignore" }
local RELATIONS = { ignore = 0, sense = 1, collide = 2 }
local EXPECTED_LAYERS = "a list of layer names"

local form = {}

--- The keys that a file of this form may have.
---@param _ carom.filters.RuleSet
---@param mod? boolean
---@return string[]
function form.keys(_, mod)
  return { "layers", "collide", "sense", "ignore", mod and "add_layers" or nil }
end

--- Reads a layer's `sensor` and `type`, which are all that it can have here.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param layer carom.filters.Layer
---@param given any
local function set_defaults(setup, at, layer, given)
  if type(given) ~= "table" then
    at:refuse("expected a table such as { sensor = true }, got " .. place.show(given))
  end
  if next(layers.take_defaults(setup, at, layer, given)) == nil then return end
  local hint = at.source.mod and "if this mod is for another setup, give it a `target`"
    or "layers with masks need `rules`, and a mod needs the setup that it changes"
  at:refuse("a pair table's layer can only have `sensor` and `type`; " .. hint)
end

--- Takes a list of names, or a table of each layer's `sensor` and `type`, or in Lua the two in one table.
---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param given any
local function add_layers(setup, at, given)
  if type(given) ~= "table" then at:refuse("expected " .. EXPECTED_LAYERS) end
  local described = layers.copy(given)
  for i, name in ipairs(given) do
    described[i] = nil
    layers.add(setup, at, name)
  end
  if math.type(next(described)) then at:refuse("expected " .. EXPECTED_LAYERS .. ", without gaps") end
  for _, name in ipairs(at:keys(described, EXPECTED_LAYERS)) do
    set_defaults(setup, at:at(name), layers.add(setup, at:at(name), name), described[name])
  end
  for i = #setup.settings + 1, #setup.layers do
    setup.settings[i] = {}
  end
end

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param given any
local function change_layers(setup, at, given)
  local expected = "`sensor` or `type` for each layer (new layers go in add_layers)"
  for _, name in ipairs(at:keys(given, expected)) do
    set_defaults(setup, at:at(name), layers.own(setup, layers.find(setup, at:at(name), name)), given[name])
  end
end

--- A layer's row, to be changed. Until then it is shared with the setup that this one was made from.
---@param setup carom.filters.Setup
---@param i integer
---@return table
local function own_row(setup, i)
  if setup.packed_rows[i] then
    setup.settings[i], setup.packed_rows[i] = layers.copy(setup.settings[i]), nil
  end
  return setup.settings[i]
end

---@param setup carom.filters.Setup
---@param setting carom.filters.Setting
---@param other any
local function relate(setup, setting, other)
  local at, owner = setting.place, setting.owner
  local i, j = setup.index[owner], layers.find(setup, at, other)
  local old = setup.settings[i][j]
  if old and old.place.source == at.source and old.kind == setting.kind then return end
  if old and old.kind ~= setting.kind and (old.place.source.mod or old.place.source == at.source) then
    local where = old.place:where(old.owner == other and owner or other)
    if old.place.source == at.source then
      local wording = "%s and %s are already under `%s` (%s); a pair has one relation"
      at:refuse(wording:format(place.show(owner), place.show(other), old.kind, where), other)
    end
    local earlier_deed = ("puts %s and %s under `%s`"):format(owner, other, old.kind)
    edits.conflict(
      setup,
      at,
      { owner, other },
      ("puts them under `%s`"):format(setting.kind),
      where,
      earlier_deed
    )
  end
  if at.source.mod and (old and old.relation or 0) == setting.relation then
    edits.idle_pair(setup, at, { owner, other }, setting.kind)
  end
  own_row(setup, i)[j], own_row(setup, j)[i] = setting, setting
end

--- The table as the core takes it: a byte a pair, row by row.
---@param setup carom.filters.Setup
---@return string
local function pack(setup)
  local count, rows, bytes = #setup.layers, setup.packed_rows, {}
  for i, settings in ipairs(setup.settings) do
    if not rows[i] or #rows[i] < count then
      for j = 1, count do
        bytes[j] = settings[j] and settings[j].relation or 0
      end
      rows[i] = string.char(table.unpack(bytes))
    end
  end
  return table.concat(rows, "", 1, count)
end

--- Writes a setup's or a mod's data into a setup that is being made.
---@param setup carom.filters.Setup
---@param data table
---@param at carom.filters.Place
function form.apply(setup, data, at)
  local key = at.source.mod and "add_layers" or "layers"
  if data[key] ~= nil then add_layers(setup, at:at(key), data[key]) end
  if #setup.layers == 0 then at:refuse "a pair table needs `layers`, a list of names" end
  if at.source.mod and data.layers ~= nil then change_layers(setup, at:at "layers", data.layers) end
  for _, kind in ipairs(KINDS) do
    local setting
    layers.each_listed(setup, at:at(kind), data[kind], function(here, owner, other)
      if not setting or setting.place ~= here then
        setting = { kind = kind, relation = RELATIONS[kind], owner = owner, place = here }
      end
      relate(setup, setting, other)
    end)
  end
  setup.relations = pack(setup)
end

return form
