--- Godot's scenes and resources, and what a node is once instances and inheritance are resolved. Instances
--- are followed on demand and never copied out, so nesting them costs nothing.

local files = require "carom.util.files"
local godot_text = require "carom.projects.godot_text"

local MAX_ANCESTORS = 256

-- stylua: ignore
local parse = godot_text.parser {
  "collision_", "monitor", "contact_monitor", "contacts_reported", "max_contacts_reported", "mode", "freeze",
  "tile_set", "physics_layer_", "use_kinematic_bodies", "script", "tracks/",
}

--- A .tscn or .tres file.
---@class carom.projects.godot.File
---@field path string
---@field uid? string
---@field nodes carom.projects.godot.Entry[]
---@field by_path table<string, carom.projects.godot.Entry>
---@field external table<string, carom.projects.godot.Section> By id, as is the next.
---@field internal table<string, carom.projects.godot.Section>
---@field resource? carom.projects.godot.Section That of a .tres.
---@field signals table<string, table<string, true>> Those that are connected, by the path of their node.

--- A `[node]` of one file.
---@class carom.projects.godot.Entry: carom.projects.godot.Section
---@field file carom.projects.godot.File
---@field node string Its path from the root, ".".
---@field name string
---@field type? string
---@field path? string The scene that it is an instance of, if that was read.

--- A node as one scene has it.
---@class carom.projects.godot.Node
---@field type? string
---@field entries carom.projects.godot.Entry[] All that speak of it; the first to give a property wins.
---@field signals table<string, true>

---@class carom.projects.godot.Scenes
---@field folder carom.projects.Folder
---@field files table<string, carom.projects.godot.File | false>
---@field by_uid table<string, string>
---@field resolved table<carom.projects.godot.File, table<string, carom.projects.godot.Node | false>>
local Scenes = {}
Scenes.__index = Scenes

--- An id, which Godot 3 writes as a number and Godot 4 as a string.
---@param written? string
---@return string
local function id_of(written)
  return (written or ""):match '[^%s"]+' or ""
end

---@param folder carom.projects.Folder
---@param file carom.projects.godot.File
---@param entry carom.projects.godot.Entry So far, only its section.
local function add_node(folder, file, entry)
  local attributes = entry.attributes
  local name, parent = godot_text.string(attributes.name), godot_text.string(attributes.parent)
  if not name or (parent == nil) ~= (file.nodes[1] == nil) then
    folder.broken(folder:spot(file.path, entry.line), "a node needs a name, and all but the first a parent")
  end
  entry.file, entry.name, entry.type = file, name or "", godot_text.string(attributes.type)
  entry.node = not parent and "." or (parent .. "/"):gsub("^%./", "") .. entry.name
  if #entry.node > MAX_ANCESTORS and select(2, entry.node:gsub("/", "")) >= MAX_ANCESTORS then
    folder.broken(
      folder:spot(file.path, entry.line),
      ("this node has over %d ancestors"):format(MAX_ANCESTORS)
    )
  end
  file.nodes[#file.nodes + 1], file.by_path[entry.node] = entry, entry
end

---@param folder carom.projects.Folder
---@param path string
---@param text string
---@return carom.projects.godot.File
local function file_of(folder, path, text)
  local file = { path = path, nodes = {}, by_path = {}, external = {}, internal = {}, signals = {} }
  for _, section in ipairs(parse(text, folder:spot(path).file)) do
    local tag, attributes = section.tag, section.attributes
    if tag == "node" then
      add_node(folder, file, section --[[@as carom.projects.godot.Entry]])
    elseif tag == "ext_resource" or tag == "sub_resource" then
      file[tag == "ext_resource" and "external" or "internal"][id_of(attributes.id)] = section
    elseif tag == "connection" then
      local from = godot_text.string(attributes.from) or ""
      file.signals[from] = file.signals[from] or {}
      file.signals[from][godot_text.string(attributes.signal) or ""] = true
    elseif tag == "resource" then
      file.resource = section
    elseif tag == "gd_scene" then
      file.uid = godot_text.string(attributes.uid)
    end
  end
  if not (file.nodes[1] or file.resource) then
    folder.broken(folder:spot(path, 1), "it has no node and no resource")
  end
  return file
end

--- A file, read once; nil if it could not be, which has then been noted.
---@param path string
---@return carom.projects.godot.File?
function Scenes:file(path)
  if self.files[path] == nil then
    local text = self.folder:read(path)
    self.files[path] = text and self.folder:try(file_of, self.folder, path, text) or false
  end
  return self.files[path] or nil
end

--- A path as a file gives it, from the project's folder.
---@param from string
---@param given string
---@return string
local function locate(from, given)
  local parts = {}
  for part in (given:match "^res://(.*)" or files.join(files.folder(from), given)):gmatch "[^/]+" do
    if part == ".." and #parts > 0 then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

--- The path that `ExtResource(id)` names. Nil for any other value.
---@param file carom.projects.godot.File
---@param written? string
---@return string?
function Scenes:external_path(file, written)
  local section = file.external[id_of(written and written:match "^ExtResource%((.*)%)")]
  if not section then return nil end
  return self.by_uid[godot_text.string(section.attributes.uid)]
    or locate(file.path, godot_text.string(section.attributes.path) or "")
end

--- The text file at a path that a line refers to. Notes one that is missing or of another kind.
---@param file carom.projects.godot.File
---@param line integer
---@param path? string
---@return carom.projects.godot.File?
function Scenes:follow(file, line, path)
  if path and self.folder.has[path] and (path:find "%.[te]scn$" or path:find "%.tres$") then
    return self:file(path)
  end
  local spot = self.folder:spot(file.path, line)
  if not path then
    return self.folder:note(spot, "this refers to a resource that the file does not declare", true)
  end
  local why = (path:find "%.scn$" or path:find "%.res$") and "is binary"
    or "is not a text scene or resource of this project"
  -- An imported model has no 2D bodies.
  if path:find "%.gl[bt]f?$" or path:find "%.blend$" or path:find "%.fbx$" or path:find "%.dae$" then
    return nil
  end
  self.folder:note(spot, ("%s %s, so what it holds is left out"):format(path, why))
end

--- The resource that a property holds, and the file that it stands in.
---@param entry carom.projects.godot.Entry
---@param key string
---@return carom.projects.godot.Section?, carom.projects.godot.File?
function Scenes:resource(entry, key)
  local written = entry.values[key]
  local own = entry.file.internal[id_of(written:match "^SubResource%((.*)%)")]
  if own or written:find "^null" then return own, entry.file end
  local file = self:follow(entry.file, entry.lines[key], self:external_path(entry.file, written))
  return file and file.resource, file
end

--- The node that a path of a scene leads to in one of its instances, the nearest first.
---@param file carom.projects.godot.File
---@param path string
---@return carom.projects.godot.Node?
function Scenes:inherited(file, path)
  local outer = path ---@type string?
  while outer do
    local entry = file.by_path[outer]
    local rest = outer == path and "." or outer == "." and path or path:sub(#outer + 2)
    local node = entry and entry.path and self:node(self.files[entry.path] --[[@as table]], rest)
    if node then return node end
    outer = outer ~= "." and (outer:match "^(.*)/" or ".") or nil
  end
end

--- Nil if the scene has no such node.
---@param file carom.projects.godot.File
---@param path string
---@return carom.projects.godot.Node?
function Scenes:node(file, path)
  local known = self.resolved[file]
  if known[path] ~= nil then return known[path] or nil end
  known[path] = false
  local entry, signals = file.by_path[path], file.signals[path]
  local base = not (entry and entry.type and not entry.path) and self:inherited(file, path) or nil
  if not (entry or base and signals) then
    known[path] = base or false
    return base
  end
  local node =
    { type = entry and entry.type or base and base.type, entries = { entry }, signals = signals or {} }
  if base then
    table.move(base.entries, 1, #base.entries, #node.entries + 1, node.entries)
    for signal in pairs(base.signals) do
      node.signals[signal] = true
    end
  end
  known[path] = node
  return node
end

--- Reads these scenes, and links each instance to its own.
---@param folder carom.projects.Folder
---@param paths string[]
---@return carom.projects.godot.Scenes
function Scenes.read(folder, paths)
  local self = setmetatable({ folder = folder, files = {}, by_uid = {}, resolved = {} }, Scenes)
  local read, instances = {}, {}
  for _, path in ipairs(paths) do
    local file = self:file(path)
    if file then
      read[#read + 1], self.resolved[file] = path, {}
      if file.uid then self.by_uid[file.uid] = self.by_uid[file.uid] == nil and path end
    end
  end
  for _, path in ipairs(read) do
    local file = self.files[path] --[[@as carom.projects.godot.File]]
    instances[path] = {}
    for _, entry in ipairs(file.nodes) do
      local instance, placeholder =
        entry.attributes.instance, godot_text.string(entry.attributes.instance_placeholder)
      local target = placeholder and locate(path, placeholder) or self:external_path(file, instance)
      local scene = (instance or placeholder) and self:follow(file, entry.line, target)
      entry.path = scene and self.resolved[scene] and scene.path or nil
      if instance then table.insert(instances[path], entry) end
    end
  end
  folder:check_instances(read, function(path)
    return instances[path]
  end)
  return self
end

return Scenes
