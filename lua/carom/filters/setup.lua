--- Filter setups. One never changes once made: a mod gives a new one, so a mod that fails leaves no trace.

local categories = require "carom.filters.categories"
local core = require "carom.core"
local layers = require "carom.filters.layers"
local mask_form = require "carom.filters.mask_form"
local pair_form = require "carom.filters.pair_form"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"

local VERSION = 1

---@class carom.filters.Setup: carom.filters.Scope
---@field name? string
---@field source? string The setup's file, or the "file:line" of the script that gave it.
---@field rules carom.Rules
---@field layers carom.filters.Layer[] In the order declared.
---@field index table<string, integer> Each layer's position, by name.
---@field category_places table<string, carom.filters.Place>
---@field settings table<integer, carom.filters.Setting>[] Pair tables only: by both layers' positions.
---@field packed_rows table<integer, string> Each finished row of `relations`.
---@field relations? string Pair tables only: as the core takes them.
---@field boxes table<integer, { place: carom.filters.Place, word: string }> Under a matrix: the line of
--- `collide` or
--- `ignore` that set a pair, by its two bits.
---@field idle carom.filters.Idle[] Those of the latest mod, as are the next.
---@field conflicts carom.filters.Conflict[]
---@field project? carom.filters.Project Where it was read from a project.
---@field previous? carom.filters.Setup The setup before that mod, if it came from the command line.
---@field base? carom.filters.Setup The setup before any mod; nil if there was none.

local setups = {}

--- A setup with no layer and no category.
---@param set carom.filters.RuleSet
---@return carom.filters.Setup
function setups.empty(set)
  local setup = {
    set = set,
    rules = set.name,
    layers = {},
    index = {},
    categories = {},
    category_bits = {},
    category_places = {},
    settings = {},
    packed_rows = {},
    idle = {},
    conflicts = {},
    boxes = {},
  }
  local default = set.group_names and set.group_names.default
  if default then
    setup.categories[1], setup.category_bits[default] = default, set.defaults.category
  end
  return setup
end

---@param set carom.filters.RuleSet
local function form_of(set)
  return set.name == "pairs" and pair_form or mask_form
end

--- Why a key that is right in another kind of file is wrong in this one.
---@param key string
---@param set carom.filters.RuleSet
---@param mod? boolean
---@return string?
local function misplaced(key, set, mod)
  local aim = mod and "; if this mod is for another setup, give it a `target`" or ""
  if not mod and (key == "target" or key == "add_layers") then
    return "this belongs in a mod, not in a setup"
  end
  if key == "collide" or key == "sense" or key == "ignore" then
    return "this belongs to a pair table, but the setup uses the masks of " .. set.name .. aim
  end
  if key == "categories" then return "a pair table has none; masks need `rules`" .. aim end
end

---@param file carom.filters.Document
---@param set carom.filters.RuleSet
local function check_keys(file, set)
  local mod, known, is_known = file.place.source.mod, { "version", "name", "rules", "$schema" }, {}
  local own = form_of(set).keys(set, mod)
  table.move(own, 1, #own, #known + 1, known)
  known[#known + 1] = mod and "target" or nil
  for _, key in ipairs(known) do
    is_known[key] = true
  end
  for _, key in ipairs(file.place:keys(file.data, "a table of named parts")) do
    if not is_known[key] then
      local reason = misplaced(key, set, mod)
      local at = reason and file.place:at(key) or file.place
      at:refuse(reason or rules.unknown("key", key, known), key)
    end
  end
end

--- Checks what means the same in every kind of file.
---@param file carom.filters.Document
---@return carom.filters.RuleSet? set the rule set that it names
local function check_header(file)
  local data, at = file.data, file.place
  if data.version ~= nil and data.version ~= VERSION then
    at:at("version"):refuse(("this carom reads version %d, not %s"):format(VERSION, place.show(data.version)))
  end
  for _, key in ipairs { "name", "target" } do
    if data[key] ~= nil then layers.check_name(at:at(key), data[key]) end
  end
  if data.rules == nil then return nil end
  local set, message = rules.find(data.rules)
  return set or at:at("rules"):refuse(message or "")
end

---@type table<carom.filters.Document, carom.filters.Setup>
local built = setmetatable({}, { __mode = "k" })

--- Makes the setup that a document describes, or refuses it.
---@param file carom.filters.Document
---@return carom.filters.Setup
function setups.build(file)
  if built[file] then return built[file] end
  local setup = setups.empty(check_header(file) or rules.sets.pairs)
  check_keys(file, setup.set)
  setup.name, setup.source = file.data.name, file.place.source.name
  form_of(setup.set).apply(setup, file.data, file.place)
  built[file] = setup
  return setup
end

--- Why a mod is not for this setup, or nil if it is.
---@param setup? carom.filters.Setup
---@param mod carom.filters.Document
---@return string?
function setups.misses(setup, mod)
  check_header(mod)
  local target = mod.data.target
  if not setup then return "a mod needs a world with a filter setup" end
  if target == nil or target == setup.name then return nil end
  local actual = setup.name and "is named " .. place.show(setup.name) or "has no name"
  return "its target is " .. place.show(target) .. ", but the setup " .. actual
end

---@param old carom.filters.Setup
---@return carom.filters.Setup
local function copy_of(old)
  local setup = layers.copy(old)
  for key in pairs(setups.empty(old.set)) do
    if key ~= "set" and key ~= "rules" then setup[key] = layers.copy(old[key]) end
  end
  return setup
end

--- Where categories exist by being used: the setup with the new ones of a script's filter. Refuses one that
--- the engine would have no room for.
---@param old carom.filters.Setup
---@param filter table
---@return carom.filters.Setup
function setups.with_names_of(old, filter)
  local new = categories.new_in(old, filter)
  if not new[1] then return old end
  local setup, limit = copy_of(old), old.set.group_names.limit
  local at = place.root { name = (core.where()) }
  for _, used in ipairs(new) do
    if #setup.categories > limit then
      local wording = "filter.%s: %s would match nothing, for a world holds %d group names, and has %s"
      place.refuse(
        wording:format(used.field, place.show(used.name), limit, table.concat(setup.categories, ", ", 2))
      )
    end
    categories.add_next(setup, at, used.name)
  end
  return setup
end

--- The setup that a mod makes of another. Refuses a mod that is broken or meant for another setup.
---@param old? carom.filters.Setup
---@param mod carom.filters.Document
---@return carom.filters.Setup
function setups.apply(old, mod)
  local missed = setups.misses(old, mod)
  if missed or not old then return mod.place:refuse(missed or "", "target") end
  if mod.data.rules ~= nil and mod.data.rules ~= old.rules then
    mod.place:at("rules"):refuse("the setup uses " .. old.rules .. ", and a mod cannot change that")
  end
  check_keys(mod, old.set)
  local setup = copy_of(old)
  setup.base, setup.previous, setup.idle, setup.conflicts = old.base or old, nil, {}, {}
  form_of(setup.set).apply(setup, mod.data, mod.place)
  return setup
end

---@type table<carom.filters.Setup, table<carom.filters.Document, carom.filters.Setup>>
local modded = setmetatable({}, { __mode = "k" })

--- As `apply`, for a mod of the command line: every world made from one file gets the same setup.
---@param old carom.filters.Setup
---@param mod carom.filters.Document
---@return carom.filters.Setup
function setups.apply_once(old, mod)
  modded[old] = modded[old] or setmetatable({}, { __mode = "k" })
  local setup = modded[old][mod] or setups.apply(old, mod)
  modded[old][mod], setup.previous = setup, old
  return setup
end

return setups
