--- The pair-table form of a setup or a mod: a list of layers, and `collide`, `sense` and `ignore`.

local layers = require "carom.filters.layers"
local place = require "carom.filters.place"

--- One list of a file, such as `collide.shot`. Every pair in it shares this.
---@class carom.filters.Setting
---@field kind "ignore" | "sense" | "collide"
---@field relation integer The kind as the core numbers it.
---@field owner string The layer whose list it is.
---@field place carom.filters.Place

local KINDS = { "collide", "sense", "ignore" }
local RELATIONS = { ignore = 0, sense = 1, collide = 2 }

local form = {
  setup_keys = { "layers", table.unpack(KINDS) },
  mod_keys = { "add_layers", table.unpack(KINDS) },
}

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param names any
local function add_layers(setup, at, names)
  if not place.is_list(names) then
    local masks = type(names) == "table" and not at.source.mod
    local hint = masks and "; layers with masks need `rules`, and a mod needs the setup that it changes" or ""
    at:refuse("expected a list of layer names" .. hint)
  end
  for _, name in ipairs(names) do
    layers.add(setup, at, name)
    setup.settings[#setup.layers] = {}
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
  local at = setting.place
  local i, j = setup.index[setting.owner], layers.find(setup, at, other)
  local old = setup.settings[i][j]
  if old and old.place.source == at.source then
    if old.kind == setting.kind then return end
    local wording = "%s and %s are already under `%s` (%s); a pair has one relation"
    local where = old.place:where(old.owner == other and setting.owner or other)
    at:refuse(wording:format(place.show(setting.owner), place.show(other), old.kind, where), other)
  end
  if at.source.mod and (old and old.relation or 0) == setting.relation then
    table.insert(setup.idle, { place = at, layer = setting.owner, other = other, kind = setting.kind })
  end
  own_row(setup, i)[j], own_row(setup, j)[i] = setting, setting
end

---@param setup carom.filters.Setup
---@param at carom.filters.Place
---@param kind "ignore" | "sense" | "collide"
---@param lists any
local function relate_all(setup, at, kind, lists)
  for _, owner in ipairs(at:keys(lists, 'a list for each layer, such as { shot = { "enemy" } }')) do
    local setting = { kind = kind, relation = RELATIONS[kind], owner = owner, place = at:at(owner) }
    local others = type(lists[owner]) == "string" and { lists[owner] } or lists[owner]
    layers.find(setup, setting.place, owner)
    if not place.is_list(others) then setting.place:refuse "expected a list of layer names" end
    for _, other in ipairs(others) do
      relate(setup, setting, other)
    end
  end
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
  for _, kind in ipairs(KINDS) do
    if data[kind] ~= nil then relate_all(setup, at:at(kind), kind, data[kind]) end
  end
  setup.relations = pack(setup)
end

return form
