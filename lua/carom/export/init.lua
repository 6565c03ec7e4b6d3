--- Writes a setup as plain numbers, in the forms that a game can use as they are.

local bits = require "carom.filters.bits"
local fields = require "carom.filters.fields"
local text = require "carom.util.text"
local writer = require "carom.filters.tools.writer"

local HEADING = "Collision filters, written by carom export. Change the source, not this file."

---@class carom.export.Form
---@field rules fun(setup: carom.filters.Setup): carom.Rules What the setup is converted to first.
---@field write fun(setup: carom.filters.Setup, heading: string): string

--- Masks stay as they are. A pair table has no numbers, so it gets Box2D's.
---@param setup carom.filters.Setup
---@return carom.Rules
local function own_rules(setup)
  if setup.rules ~= "pairs" then return setup.rules end
  return #setup.layers <= 16 and "box2d" or "box2d3"
end

--- Each layer with all its fields. A number that a double cannot hold is written in hexadecimal.
---@param setup carom.filters.Setup
---@return carom.filters.Entries
local function layers_of(setup)
  local entries = {}
  for i, layer in ipairs(setup.layers) do
    local filter, plain = {}, fields.describe(setup, layer)
    for n, field in ipairs(setup.set.fields) do
      local value = plain[field.name]
      if type(value) == "table" then
        value = value[1] and writer.list(value) or writer.EMPTY_LIST
      elseif field.kind == "bits" and math.type(value) and value >> 53 ~= 0 then
        value = writer.hex(bits.hex(setup.set, value))
      end
      filter[n] = { value, key = field.name }
    end
    filter[#filter + 1] = { layer.sensor, key = "sensor" }
    filter[#filter + 1] = layer.type ~= "dynamic" and { layer.type, key = "type" } or nil
    entries[i] = { filter, key = layer.name }
  end
  return entries
end

--- A name as part of a C macro's, numbered if another name has come to the same.
---@param name string
---@param taken table<string, true>
---@return string
local function identifier(name, taken)
  local base = name:upper():gsub("[^A-Z0-9]+", "_"):match "^_?(.-)_?$"
  base = base == "" and "LAYER" or base
  local choice, number = base, 1
  while taken[choice] do
    number = number + 1
    choice = base .. "_" .. number
  end
  taken[choice] = true
  return choice
end

---@param setup carom.filters.Setup
---@param heading string
---@return string
local function write_header(setup, heading)
  local set, taken = setup.set, {}
  local lines = {
    ("/* %s */\n/* Rule set: %s. */\n#ifndef CAROM_FILTERS_H\n#define CAROM_FILTERS_H"):format(
      heading,
      set.name
    ),
  }
  for _, layer in ipairs(setup.layers) do
    local name = identifier(layer.name, taken)
    local function define(field, value)
      lines[#lines + 1] = ("#define FILTER_%s %s"):format(identifier(name .. "_" .. field, taken), value)
    end
    lines[#lines + 1] = "\n/* " .. text.safe(layer.name):gsub("[*?\\]", "_") .. " */"
    for _, field in ipairs(set.fields) do
      local value = layer[field.slot]
      if field.kind == "flag" then
        define(field.name, value and 1 or 0)
      elseif field.kind == "integer" or set.numbered_layer and field.slot == "category" then
        value = fields.describe(setup, layer)[field.name]
        define(field.name, value < 0 and "(" .. value .. ")" or value)
      else
        define(field.name, bits.hex(set, value) .. (set.bits > 32 and "ull" or "u"))
      end
    end
    define("sensor", layer.sensor and 1 or 0)
  end
  return table.concat(lines, "\n") .. "\n\n#endif\n"
end

local export = { names = { "json", "lua", "c", "godot", "unity" }, HEADING = HEADING }

---@type table<string, carom.export.Form>
export.forms = {
  json = {
    rules = own_rules,
    write = function(setup)
      return writer.json { { setup.rules, key = "rules" }, { layers_of(setup), key = "layers" } }
    end,
  },
  lua = {
    rules = function()
      return "box2d"
    end,
    write = function(setup, heading)
      return writer.lua(heading, { { layers_of(setup), key = "layers" } })
    end,
  },
  c = { rules = own_rules, write = write_header },
  godot = require "carom.export.godot",
  unity = require "carom.export.unity",
}

return export
