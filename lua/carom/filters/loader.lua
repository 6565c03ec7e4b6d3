--- Reads a setup from a path: a filter file, or the folder of a game's project.

local document = require "carom.filters.document"
local files = require "carom.util.files"
local layers = require "carom.filters.layers"
local place = require "carom.filters.place"
local setups = require "carom.filters.setup"

local loader = {}

--- A project is read once in a process, however many worlds it serves.
---@type table<string, carom.filters.Setup>
local projects = {}

--- The setup at a path, or a refusal.
---@param path string
---@return carom.filters.Setup
function loader.read(path)
  if projects[path] then return projects[path] end
  if files.kind(path) ~= "directory" then return setups.build(document.read(path)) end
  projects[path] = require("carom.filters.project").read(path)
  return projects[path]
end

--- Refuses a project with more layers than a filter file may have.
---@param setup carom.filters.Setup
---@param taker string What cannot take them.
---@return carom.filters.Setup
function loader.need_few_layers(setup, taker)
  if #setup.layers <= layers.MAX then return setup end
  local wording = "%s has %d different filters, and %s can have at most %d; `why` and `lint` take any number"
  return place.refuse(wording:format(setup.source, #setup.layers, taker, layers.MAX))
end

--- Reads a setup and applies mods to it, every one of which must be for it. Or returns nil and a message.
---@param path string
---@param mods? string[]
---@param taker? string As for `need_few_layers`, if the number matters.
---@return carom.filters.Setup?, string?
function loader.load(path, mods, taker)
  return place.catch(function()
    local setup = loader.read(path)
    for _, mod in ipairs(mods or {}) do
      setup = setups.apply_once(setup, document.read(mod, true))
    end
    return taker and loader.need_few_layers(setup, taker) or setup
  end)
end

return loader
