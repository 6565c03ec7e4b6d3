--- Turns clicks on the matrix into a mod. A click gives one pair of layers its next verdict, and leaves every
--- other pair as it was.
local bits = require "carom.filters.bits"
local core = require "carom.core"
local document = require "carom.filters.document"
local filters = require "carom.filters.world"
local mask_search = require "carom.play.mask_search"
local place = require "carom.filters.place"
local setups = require "carom.filters.setup"
local verdicts = require "carom.filters.verdicts"
local writer = require "carom.filters.tools.writer"

--- Clicks go round: push and notify, push only, notify only, nothing.
local KINDS = 4
local RELATIONS = { "collide", "sense", "ignore" }
local NEXT_RELATION = { collide = "sense", sense = "ignore", ignore = "collide" }

local pair_edit = {}

---@param base carom.filters.Setup
---@param text? string
---@return carom.filters.Setup
local function modded(base, text)
  local mod = text and document.parse(text, "(unsaved)", true)
  return mod and not setups.misses(base, mod) and setups.apply(base, mod) or base
end

--- Applies the clicks so far to a new world, as a last `--mod` would.
---@param world carom.World
---@param text? string
function pair_edit.apply(world, text)
  local base = filters.setup_of(world)
  core.state(world).unedited = base
  local setup, problem = place.catch(modded, base, base and text)
  if problem then core.raise(problem) end
  if setup ~= base then filters.attach(world, setup) end
end

---@param base carom.filters.Setup
---@param parts carom.filters.Entries
---@return string? text Nil if there are no parts.
local function mod_text(base, parts)
  if not parts[1] then return nil end
  if base.name then table.insert(parts, 1, { base.name, key = "target" }) end
  return writer.lua("Made in the matrix of carom play.", parts)
end

--- The mod that holds a pair table's changes so far, and the next relation for one pair.
---@param base carom.filters.Setup
---@param setup carom.filters.Setup
---@param i integer
---@param j integer
---@return string?
local function next_table_mod(base, setup, i, j)
  local function relation(of, m, n)
    return of.settings[m][n] and of.settings[m][n].kind or "ignore"
  end
  local parts = {}
  for _, kind in ipairs(RELATIONS) do
    local lists = {}
    for m, layer in ipairs(setup.layers) do
      local others = {}
      for n = m, #setup.layers do
        local wanted = m == i and n == j and NEXT_RELATION[relation(setup, m, n)] or relation(setup, m, n)
        if wanted == kind and kind ~= relation(base, m, n) then others[#others + 1] = setup.layers[n].name end
      end
      if others[1] then lists[#lists + 1] = { writer.list(others), key = layer.name } end
    end
    if lists[1] then parts[#parts + 1] = { lists, key = kind } end
  end
  return mod_text(base, parts)
end

--- A change to a bit value as `add` and `remove`, so that the mod stacks with others.
---@param setup carom.filters.Setup
---@param old integer
---@param new integer
---@return carom.filters.Entries
local function written_change(setup, old, new)
  local entries = {}
  for key, value in pairs { add = new & ~old, remove = old & ~new } do
    local names, unnamed = bits.names(setup, value)
    local written = unnamed == 0 and writer.list(names) or writer.hex(bits.hex(setup.set, value))
    if value ~= 0 then entries[#entries + 1] = { written, key = key } end
  end
  return entries
end

--- The mod that turns one setup's masks into another's.
---@param base carom.filters.Setup
---@param setup carom.filters.Setup
---@return string?
local function mask_mod(base, setup)
  local changed = {}
  for n, layer in ipairs(setup.layers) do
    local fields = {}
    for _, field in ipairs(setup.set.fields) do
      local old, new = base.layers[n][field.slot], layer[field.slot]
      if new ~= old then
        fields[#fields + 1] =
          { field.kind == "bits" and written_change(setup, old, new) or new, key = field.name }
      end
    end
    if fields[1] then changed[#changed + 1] = { fields, key = layer.name } end
  end
  return mod_text(base, { changed[1] and { changed, key = "layers" } })
end

--- The names of a pair besides that of `i` and `j` whose verdict differs between two setups.
---@param old carom.filters.Setup
---@param new carom.filters.Setup
---@param i integer
---@param j integer
---@return string?
local function side_effect(old, new, i, j)
  for m, layer in ipairs(new.layers) do
    for n, other in ipairs(layer ~= old.layers[m] and new.layers or {}) do
      local is_clicked = math.min(m, n) == i and math.max(m, n) == j
      if
        not is_clicked
        and verdicts.judge(new, layer, other) ~= verdicts.judge(old, old.layers[m], old.layers[n])
      then
        return layer.name .. " and " .. other.name
      end
    end
  end
end

--- The mod under which two layers have the next verdict that masks can give them alone.
---@param base carom.filters.Setup
---@param setup carom.filters.Setup
---@param i integer
---@param j integer
---@return string?
local function next_mask_mod(base, setup, i, j)
  local function kind_in(of)
    local outcome = verdicts.judge(of, of.layers[i], of.layers[j])
    return (outcome.solid and 0 or 2) + (outcome.notify and 0 or 1)
  end
  local now, spoilt = kind_in(setup), nil
  for distance = 1, KINDS - 1 do
    for try in mask_search(setup, i, j) do
      if (kind_in(try) - now) % KINDS == distance then
        -- Reading the mod back also finds the layers that share a mask with these two.
        local other = side_effect(setup, try, i, j)
          or side_effect(setup, modded(base, mask_mod(base, try)), i, j)
        if not other then return verdicts.changes(try, base)[1] and mask_mod(base, try) end
        spoilt = spoilt or other
      end
    end
  end
  local pair = setup.layers[i].name .. " and " .. setup.layers[j].name
  local cost = spoilt and (" without changing %s too"):format(spoilt) or ""
  return place.refuse(("Rule set %s cannot change %s%s."):format(setup.rules, pair, cost))
end

--- The text of the mod after one more click; nil where that undoes all the others, or with a problem.
---@param world carom.World
---@param text? string That of the mod so far.
---@param row integer The layers' positions.
---@param column integer
---@return string? text
---@return string? problem
function pair_edit.change(world, text, row, column)
  local base, i, j = core.state(world).unedited, math.min(row, column), math.max(row, column)
  if not (base and base.layers[j]) then
    return nil, "Only the layers of the world's filter setup can be changed."
  end
  return place.catch(function()
    return (base.rules == "pairs" and next_table_mod or next_mask_mod)(base, modded(base, text), i, j)
  end)
end

return pair_edit
