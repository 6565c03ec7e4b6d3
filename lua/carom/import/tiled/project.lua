--- The classes of a Tiled project. Its file is looked for, and read, only when a map uses a class.

local document = require "carom.import.tiled.document"
local files = require "carom.util.files"
local input = require "carom.import.input"

---@alias carom.import.ClassUse "property"|"map"|"layer"|"object"|"tile"|"tileset"

---@class carom.import.Class
---@field name string
---@field file string
---@field members table<string, table> By name: the records of their types and default values.
---@field values? table<string, any> Those defaults, once worked out.

---@class carom.import.Project
---@field folder string The map's.
---@field paths? string[]
---@field classes? table<string, table<string, carom.import.Class[]>> By use, and then by name.
local Project = {}
Project.__index = Project

---@param folder string
---@return string[]
local function projects_in(folder)
  local found = {}
  local readable, entries, listing = pcall(require("carom.util.lfs").dir, folder)
  if not readable then return found end
  for name in entries, listing do
    local path = name:find "^[^.].*%.tiled%-project$" and files.join(folder, name)
    if path and files.kind(path) == "file" then found[#found + 1] = path end
  end
  table.sort(found)
  return found
end

--- The project files of the nearest folder that has any, from this one upwards.
---@param folder string
---@return string[]
local function nearest_projects(folder)
  local attributes = require("carom.util.lfs").attributes
  local found, parent = projects_in(folder), files.join(folder, "..")
  local here, above = attributes(folder), attributes(parent)
  local is_top = not (here and above) or here.dev == above.dev and here.ino == above.ino
  return (found[1] or is_top) and found or nearest_projects(parent)
end

---@param path string
---@param record table
---@param members_key string
---@param uses any[]
function Project:add(path, record, members_key, uses)
  local class = { name = input.text(record, "name"), file = path, members = {} }
  for _, member in ipairs(input.records(record, members_key, {})) do
    class.members[input.text(member, "name")] = member
  end
  for _, use in ipairs(uses) do
    local of_use = self.classes[use] or {}
    local namesakes = of_use[class.name] or {}
    if not namesakes[1] or namesakes[#namesakes].file ~= path then table.insert(namesakes, class) end
    self.classes[use], of_use[class.name] = of_use, namesakes
  end
end

--- Until Tiled 1.9, the classes of objects and tiles were "object types", in a file that the project names.
---@param path string
function Project:read(path)
  document.read(path, "project", function(data, folder)
    for _, record in ipairs(input.records(data, "propertyTypes", {})) do
      local uses = record.type == "class" and input.table(record, "useAs", { "property" })
      if uses then self:add(path, record, "members", uses) end
    end
    local types = files.join(folder, input.text(data, "objectTypesFile", ""))
    if files.kind(types) ~= "file" then return end
    document.read(types, "objecttypes", function(list)
      local root = list.type and list or { objecttypes = list } -- JSON has a bare list
      for _, record in ipairs(input.records(root, "objecttypes", {})) do
        self:add(path, record, "properties", { "object", "tile" })
      end
    end)
  end)
end

--- Nil where the project has no such class for that use.
---@param name any
---@param use carom.import.ClassUse
---@return carom.import.Class?
function Project:class(name, use)
  if name == nil then return nil end
  if not self.classes then
    self.classes = {}
    for _, path in ipairs(self.paths or nearest_projects(self.folder)) do
      self:read(path)
    end
  end
  local namesakes = self.classes[use] and self.classes[use][name] or {}
  if namesakes[2] then
    local wording = "the class %s is in both %s and %s; name one of them with the option project"
    input.refuse(wording, input.show(name), namesakes[1].file, namesakes[2].file)
  end
  return namesakes[1]
end

---@param folder string The map's.
---@param given? string|false The project's path, or false for none.
---@return carom.import.Project
return function(folder, given)
  local project = setmetatable({ folder = folder, paths = given ~= nil and { given or nil } or nil }, Project)
  if given then project:class("", "map") end -- one that was asked for must be readable
  return project
end
