--- Reads a Defold project: the group and mask of every collision object, in its own file, in a game object or
--- in a collection, and the groups of tile maps.

local files = require "carom.util.files"
local parse = require "carom.projects.defold_text"
local worlds_of = require "carom.projects.defold_worlds"

local SETTINGS = "game.project"
local TYPES = { DYNAMIC = "dynamic", KINEMATIC = "kinematic", STATIC = "static", TRIGGER = "kinematic" }
local FLAGS = { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }

--- A `group` with a comma in it.
---@class carom.projects.defold.Listed: carom.projects.Named
---@field unused boolean Whether it is a tile map's.

---@class carom.projects.defold.Reader
---@field folder carom.projects.Folder
---@field project carom.projects.Project
---@field parsed table<string, carom.projects.defold.Field | false>
---@field shares table<string, carom.projects.defold.Share>
---@field known table<string, true> The names in the project's categories.
local Reader = {}
Reader.__index = Reader

--- A file's message; nil if it could not be read, which has then been noted.
---@param path string
---@return carom.projects.defold.Field?
function Reader:message(path)
  local text = self.folder:read(path)
  return text and self.folder:try(parse, text, self.folder:spot(path).file)
end

--- The message of the file that a field names.
---@param field? carom.projects.defold.Field
---@return carom.projects.defold.Field?
function Reader:follow(field)
  if not field then return nil end
  local path = field:text():gsub("^/", "")
  if not self.folder.has[path] then
    return self.folder:note(
      field:spot(),
      ("%s is not in this project, so what it holds is left out"):format(field:text())
    )
  end
  if self.parsed[path] == nil then self.parsed[path] = self:message(path) or false end
  return self.parsed[path] or nil
end

--- Notes that a file's world uses the group that a field names, and returns it; nil for an empty name.
---@param path string
---@param field? carom.projects.defold.Field
---@param unused? boolean Whether it takes up one of the world's names and does nothing else.
---@return carom.projects.Named?
function Reader:use(path, field, unused)
  if not field or field:text() == "" then return nil end
  local group = field:spot() --[[@as carom.projects.defold.Listed]]
  group.name, group.unused = field:text(), unused or false
  table.insert(self.shares[path].groups, group)
  if not (unused or self.known[group.name]) then
    table.insert(self.project.categories, group)
    self.known[group.name] = true
  end
  return group
end

--- The first hull of each group in a tile map's tile source. A script can place any tile, so all count.
---@param tile_map carom.projects.defold.Field
---@return carom.projects.defold.Field[]
function Reader:tile_groups(tile_map)
  local source, groups, seen = self:follow(tile_map:first "tile_set"), {}, { [""] = true }
  for _, hull in ipairs(source and source:all "convex_hulls" or {}) do
    local group = hull:first "collision_group"
    if group and not seen[group:text()] then
      groups[#groups + 1], seen[group:text()] = group, true
    end
  end
  return groups
end

--- All of a collision object's values but its group.
---@param path string
---@param message carom.projects.defold.Field
---@return table values, table origins
function Reader:values_of(path, message)
  local kind = message:get("type"):match "^COLLISION_OBJECT_TYPE_(%u+)$"
  if not TYPES[kind] then
    self.folder.broken((message:first "type" or message):spot(), "a collision object needs a type")
  end
  local values = { type = TYPES[kind], sensor = kind == "TRIGGER", mask = {} }
  local origins = { mask = (message:first "mask" or message):spot() }
  for _, field in ipairs(message:all "mask") do
    local group = self:use(path, field)
    values.mask[#values.mask + 1] = group and group.name
  end
  for _, flag in ipairs { "event_collision", "event_contact", "event_trigger" } do
    local field = message:first(flag)
    if field and FLAGS[field:text()] == nil then
      self.folder.broken(field:spot(), flag .. " must be true or false")
    end
    if field and not FLAGS[field:text()] then
      values[flag], origins[flag] = false, field:spot()
    end
  end
  return values, origins
end

--- Adds a collision object: once, or for a tile map once for each group.
---@param path string
---@param node string
---@param spot carom.projects.Spot
---@param message carom.projects.defold.Field
function Reader:add(path, node, spot, message)
  local is_tiles = message:get("collision_shape"):find "%.tilemap$"
    or message:get("collision_shape"):find "%.tilegrid$"
  local own = self:use(path, message:first "group", is_tiles ~= nil)
  if own and own.name:find(",", 1, true) then table.insert(self.project.listed_groups, own) end
  local values, origins = self:values_of(path, message)
  local tile_map, groups =
    is_tiles and self:follow(message:first "collision_shape"), { not is_tiles and (own or {}) or nil }
  for i, field in ipairs(tile_map and self:tile_groups(tile_map) or {}) do
    groups[i] = self:use(path, field)
  end
  local owner = node:match "^/(.*)#" or files.name(path):gsub("%.%a+$", "")
  for _, group in ipairs(groups) do
    local name = is_tiles and owner .. "[" .. group.name .. "]" or owner
    local object = {
      file = spot.file,
      line = spot.line,
      path = path,
      node = node,
      part = is_tiles and group.name,
      values = {},
      origins = {},
    }
    object.names = { name, name .. (node:match "#.*" or "") }
    for key, value in pairs(values) do
      object.values[key], object.origins[key] = value, origins[key]
    end
    object.values.category, object.origins.category = { group.name }, group.name and group or spot
    self.folder:count()
    table.insert(self.project.objects, object)
  end
end

--- Notes that the file which a field names comes into the same world as this one.
---@param path string
---@param field? carom.projects.defold.Field
function Reader:bring(path, field)
  if field then table.insert(self.shares[path].brings, (field:text():gsub("^/", ""))) end
end

--- Reads the components of a game object.
---@param path string
---@param id string Its id in a collection, such as "/level"; empty in a file of its own.
---@param message carom.projects.defold.Field
function Reader:game_object(path, id, message)
  for _, component in ipairs(message:all "embedded_components") do
    local kind, node = component:get "type", id .. "#" .. component:get "id"
    if kind == "collisionobject" then self:add(path, node, component:spot(), component:embedded "data") end
    if kind == "factory" or kind == "collectionfactory" then
      self:bring(path, component:embedded("data"):first "prototype")
    end
  end
  for _, component in ipairs(message:all "components") do
    local field = component:first "component"
    local ending = field and field:text():match "%.(%a+)$"
    local target = (ending == "collisionobject" or ending == "factory" or ending == "collectionfactory")
      and self:follow(field)
    if target and ending == "collisionobject" then
      self:bring(path, field)
      self:add(path, id .. "#" .. component:get "id", component:spot(), target)
    elseif target then
      self:bring(path, target:first "prototype")
    end
  end
end

---@param path string
---@param message carom.projects.defold.Field
function Reader:collection(path, message)
  for _, instance in ipairs(message:all "embedded_instances") do
    self:game_object(path, "/" .. instance:get "id", instance:embedded "data")
  end
  for _, instance in ipairs(message:all "instances") do
    self:bring(path, instance:first "prototype")
  end
  for _, instance in ipairs(message:all "collection_instances") do
    self:bring(path, instance:first "collection")
    table.insert(
      self.shares[path].instances,
      { path = instance:get("collection"):gsub("^/", ""), line = instance:spot().line }
    )
  end
end

--- The quoted words of the scripts that change groups or masks: any of them may be a group.
---@param folder carom.projects.Folder
---@param paths string[]
---@param names table<string, true>
local function search_scripts(folder, paths, names)
  for _, path in ipairs(paths) do
    local text = folder:read(path) or ""
    if text:find("set_group", 1, true) or text:find("set_maskbit", 1, true) then
      for word in text:gmatch "[\"']([^\"'\n]*)[\"']" do
        names[word] = true
      end
    end
  end
end

---@param folder carom.projects.Folder
---@return carom.projects.Project
return function(folder)
  local project = {
    rules = "defold",
    categories = {},
    layers = {},
    objects = {},
    listed_groups = {},
    scripted = { names = {} },
  }
  project.name, project.find =
    ("\n" .. folder:need(SETTINGS)):match "\ntitle *= *%f[^ ]([^\n]*%S)", folder.finder(project.objects)
  local endings = {
    "go",
    "collection",
    "collisionobject",
    "factory",
    "collectionfactory",
    "tilemap",
    "tilegrid",
    "tilesource",
    "tileset",
    "script",
    "lua",
  }
  local found = folder:list(endings, function(path)
    return path ~= "build"
  end)
  local reader =
    setmetatable({ folder = folder, project = project, parsed = {}, shares = {}, known = {} }, Reader)
  local paths = {}
  for _, ending in ipairs { "go", "collection", "collisionobject" } do
    for _, path in ipairs(found[ending]) do
      paths[#paths + 1], reader.shares[path] = path, { groups = {}, instances = {}, brings = {} }
      local message = reader:message(path)
      if message and ending == "go" then folder:try(reader.game_object, reader, path, "", message) end
      if message and ending == "collection" then folder:try(reader.collection, reader, path, message) end
      if message and ending == "collisionobject" then
        folder:try(reader.add, reader, path, ".", message:spot(), message)
      end
    end
  end
  folder:check_instances(found.collection, function(path)
    return reader.shares[path] and reader.shares[path].instances or {}
  end)
  project.worlds = worlds_of(paths, reader.shares)
  search_scripts(folder, found.script, project.scripted.names)
  search_scripts(folder, found.lua, project.scripted.names)
  return project
end
