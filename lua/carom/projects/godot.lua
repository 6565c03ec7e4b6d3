--- Reads a Godot 3 or Godot 4 project: its layer names, and the filter of every body, area and tile physics
--- layer.

local Scenes = require "carom.projects.godot_scenes"
local files = require "carom.util.files"
local godot_changes = require "carom.projects.godot_changes"
local godot_text = require "carom.projects.godot_text"

local SETTINGS = "project.godot"
local parse_settings = godot_text.parser { "config_version", "config/name", "2d_physics/layer_" }

--- A RayCast2D or a ShapeCast2D.
---@class carom.projects.godot.Query
---@field name string
---@field mask integer
---@field origin? carom.projects.Spot

--- What the lints ask of an area, beside its filter.
---@class carom.projects.Object
---@field listens? boolean Whether the scene connects a signal for what enters or leaves it.
---@field takes_input? boolean Whether it connects one for the mouse.
---@field mask_may_change? boolean Whether a script may give it a mask.
---@field mask_animated? boolean

--- The properties of one node or resource, as they are copied into an object.
---@class carom.projects.godot.Reading
---@field folder carom.projects.Folder
---@field scenes carom.projects.godot.Scenes
---@field version integer 3 or 4.
---@field entries carom.projects.godot.Entry[]
---@field part? string
---@field values table<string, any>
---@field origins table<string, carom.projects.Spot>
local Reading = {}
Reading.__index = Reading

--- A property that is a whole number or a boolean, as `like` is, and where it was set. Nil if it never was.
---@param key string
---@param like integer | boolean
---@return any, carom.projects.Spot?
function Reading:get(key, like)
  for _, entry in ipairs(self.entries) do
    local written = entry.values[key]
    if written then
      local spot, word = self.folder:spot(entry.file.path, entry.lines[key]), written:match "^(%S*)%s*$"
      local value = math.tointeger(tonumber(word or "")) ---@type integer | boolean | nil
      if type(like) == "boolean" then value = ({ ["true"] = true, ["false"] = false })[word] end
      if value == nil then
        self.folder.broken(
          spot,
          ("%s must be %s"):format(key, type(like) == "boolean" and "true or false" or "a whole number")
        )
      end
      return value, spot
    end
  end
end

--- Copies a property to a slot, if it was set. Godot may write the highest bit as a sign.
---@param slot string
---@param key string
---@param like integer | boolean
function Reading:copy(slot, key, like)
  local value, spot = self:get(key, like)
  if math.type(value) then value = value & 0xffffffff end
  self.values[slot], self.origins[slot] = value, spot
end

--- Starts an object with the layer and mask of these entries.
---@param entries table[]
---@param prefix? string Of both keys.
---@return carom.projects.godot.Reading
function Reading:start(entries, prefix)
  local reading = {
    folder = self.folder,
    scenes = self.scenes,
    version = self.version,
    entries = entries,
    values = {},
    origins = {},
  }
  setmetatable(reading, Reading)
  reading:copy("category", (prefix or "") .. "collision_layer", 0)
  reading:copy("mask", (prefix or "") .. "collision_mask", 0)
  return reading
end

--- For each class: fills in the reading, and returns the node's filters if they are not just that one.
---@type table<string, fun(reading: carom.projects.godot.Reading): carom.projects.godot.Reading[]?>
local CLASSES = {}

function CLASSES.StaticBody2D(reading)
  reading.values.type = "static"
end

function CLASSES.AnimatableBody2D(reading)
  reading.values.type = "kinematic"
end

function CLASSES.CharacterBody2D(reading)
  local declared = reading.entries[#reading.entries]
  reading.values.character, reading.origins.character =
    true, reading.folder:spot(declared.file.path, declared.line)
end

function CLASSES.Area2D(reading)
  reading.values.sensor, reading.values.type = true, "static"
  reading:copy("monitoring", "monitoring", true)
  reading:copy("monitorable", "monitorable", true)
end

--- It is told of contacts only with a monitor and room for at least one.
function CLASSES.RigidBody2D(reading)
  local old = reading.version == 3
  local frozen = not old
    and reading:get("freeze", true)
    and (reading:get("freeze_mode", 0) == 1 and "kinematic" or "static")
  reading.values.type = old and ({ [1] = "static", [3] = "kinematic" })[reading:get("mode", 0)]
    or frozen
    or nil
  reading:copy("contact_monitor", "contact_monitor", true)
  if (reading:get(old and "contacts_reported" or "max_contacts_reported", 0) or 0) < 1 then
    reading.values.contact_monitor, reading.origins.contact_monitor = nil, nil
  end
end

--- Godot 3 keeps a tile map's filter on the node, and Godot 4 one for each physics layer on its tile set.
function CLASSES.TileMap(reading)
  local moves = reading:get("collision_use_kinematic", true)
    or reading:get("collision_animatable", true)
    or reading:get("use_kinematic_bodies", true)
  reading.values.type = moves and "kinematic" or "static"
  if reading.version == 3 then return reading:get("collision_use_parent", true) and {} or nil end
  local tile_set, file
  for _, entry in ipairs(reading.entries) do
    if entry.values.tile_set then
      tile_set, file = reading.scenes:resource(entry --[[@as carom.projects.godot.Entry]], "tile_set")
      break
    end
  end
  local count, filters, enabled, switch = 0, {}, reading:get("collision_enabled", true)
  for key in pairs(tile_set and tile_set.values or {}) do
    count = math.max(count, (tonumber(key:match "^physics_layer_(%d%d?%d?)/" or "") or -1) + 1)
  end
  for n = 1, tile_set and count or 0 do
    local filter = reading:start(
      { { values = tile_set.values, lines = tile_set.lines, file = file } },
      ("physics_layer_%d/"):format(n - 1)
    )
    filter.values.type = reading.values.type
    for _, slot in ipairs(enabled == false and { "category", "mask" } or {}) do
      filter.values[slot], filter.origins[slot] = 0, switch
    end
    filters[n], filter.part = filter, count > 1 and tostring(n - 1) or nil
  end
  return filters
end

CLASSES.KinematicBody2D, CLASSES.PhysicalBone2D, CLASSES.TileMapLayer =
  CLASSES.CharacterBody2D, CLASSES.RigidBody2D, CLASSES.TileMap

--- What a layer might be called after a node: its name, or that under the root of the scene that declared it.
---@param node carom.projects.godot.Node
---@param part? string
---@return string[]
local function names_of(node, part)
  local first, ending = node.entries[1], part and "[" .. part .. "]" or ""
  local scene = files.name(first.file.path):gsub("%.%a+$", "")
  local owner = first.node == "." and scene or first.file.nodes[1].name .. "/" .. first.name
  if first.name == node.type and first.node ~= "." then
    return { owner .. ending, scene .. "/" .. first.name .. ending }
  end
  return { (first.name == node.type and scene or first.name) .. ending, owner .. ending }
end

---@param base carom.projects.godot.Reading
---@param changes carom.projects.godot.Changes
---@param file carom.projects.godot.File
---@param path string
---@return carom.projects.Object[]
local function objects_at(base, changes, file, path)
  local node, objects = base.scenes:node(file, path), {}
  if not (node and CLASSES[node.type]) then return objects end
  local reading, first = base:start(node.entries), node.entries[1]
  for i, filter in ipairs(CLASSES[node.type](reading) or { reading }) do
    local object = base.folder:spot(first.file.path, first.line) --[[@as carom.projects.Object]]
    object.path, object.node, object.part, object.names =
      file.path, path, filter.part, names_of(node, filter.part)
    object.values, object.origins = filter.values, filter.origins
    if object.values.sensor then changes:describe(object, node) end
    objects[i] = object
  end
  return objects
end

---@param folder carom.projects.Folder
---@return carom.projects.Project
local function read_settings(folder)
  local project, version = { categories = {}, layers = {}, objects = {}, queries = {} }, nil
  for _, section in ipairs(parse_settings(folder:need(SETTINGS), folder:spot(SETTINGS).file)) do
    version = version or section.tag == "" and tonumber(section.values.config_version or "")
    project.name = project.name
      or section.tag == "application" and godot_text.string(section.values["config/name"])
      or nil
    for number = 1, section.tag == "layer_names" and 32 or 0 do
      local key = "2d_physics/layer_" .. number
      local category = folder:spot(SETTINGS, section.lines[key]) --[[@as carom.projects.Category]]
      category.name, category.bit = godot_text.string(section.values[key]) or "", 1 << number - 1
      if category.name ~= "" then table.insert(project.categories, category) end
    end
  end
  project.rules = version == 5 and "godot"
    or (version == 4 or version == 3) and "godot3"
    or folder.broken(folder:spot(SETTINGS, 1), "config_version must be 4 (Godot 3) or 5 (Godot 4)")
  return project
end

---@param project carom.projects.Project
---@param base carom.projects.godot.Reading
---@param changes carom.projects.godot.Changes
---@param entry carom.projects.godot.Entry
local function add_entry(project, base, changes, entry)
  local node = base.scenes:node(entry.file, entry.node)
  if node and (node.type == "RayCast2D" or node.type == "ShapeCast2D") then
    local mask, origin = base:start(node.entries):get("collision_mask", 0)
    table.insert(
      project.queries,
      { name = "the cast " .. node.entries[#node.entries].name, mask = mask or 1, origin = origin }
    )
  end
  for _, object in ipairs(objects_at(base, changes, entry.file, entry.node)) do
    base.folder:count()
    table.insert(project.objects, object)
  end
end

---@param folder carom.projects.Folder
---@return carom.projects.Project
return function(folder)
  local project = read_settings(folder)
  local found = folder:list({ "tscn", "escn", "scn", "tres", "gd", "cs" }, function(path)
    return not files.kind(folder:spot(path .. "/.gdignore").file)
  end)
  for _, path in ipairs(found.scn) do
    folder:note(folder:spot(path), "left out: it is binary; save it as .tscn")
  end
  local paths = table.move(found.escn, 1, #found.escn, #found.tscn + 1, found.tscn)
  local scenes = Scenes.read(folder, paths)
  local base =
    setmetatable({ folder = folder, scenes = scenes, version = project.rules == "godot" and 4 or 3 }, Reading)
  local changes = godot_changes(scenes, paths, table.move(found.cs, 1, #found.cs, #found.gd + 1, found.gd))
  -- A layer is named after its first object: so the roots of scenes come first, and instances last.
  local ranked = { {}, {}, {} }
  for _, path in ipairs(paths) do
    for _, entry in ipairs(scenes.files[path] and scenes.files[path].nodes or {}) do
      table.insert(ranked[entry.node == "." and 1 or entry.type and 2 or 3], entry)
    end
  end
  for _, entries in ipairs(ranked) do
    for _, entry in ipairs(entries) do
      folder:try(add_entry, project, base, changes, entry)
    end
  end
  project.scripted = { layers = changes.layers }
  function project.find(path, node)
    local file = scenes.resolved[scenes.files[path]] and scenes.files[path]
    if not file then return {} end
    return folder:try(
      objects_at,
      base,
      changes,
      file,
      node == file.nodes[1].name and not scenes:node(file, node) and "." or node
    ) or {}
  end
  return project
end
