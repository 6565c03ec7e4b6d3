--- Unity's prefabs and scenes, and what their objects are once prefab instances and their overrides are
--- resolved.

local documents_of = require "carom.projects.unity_text"
local files = require "carom.util.files"

--- The commonest assets, whose .meta files need not be read to find an instance's source.
local NEVER_INSTANCED =
  { cs = true, png = true, anim = true, mat = true, asset = true, wav = true, ogg = true }

--- The classes that decide a collider's filter, beside the colliders themselves.
local KEPT = {
  GameObject = true,
  Transform = true,
  RectTransform = true,
  Rigidbody2D = true,
  PrefabInstance = true,
  Prefab = true,
}

---@class carom.projects.unity.File
---@field path string
---@field by_id table<integer, carom.projects.unity.Document>
---@field physics carom.projects.unity.Document[] Its own colliders and rigid bodies.
---@field instances carom.projects.unity.Instance[]
---@field instance_by_id table<integer, carom.projects.unity.Instance>
---@field has_physics? boolean Whether it or any instance in it has those.

---@class carom.projects.unity.Instance
---@field document carom.projects.unity.Document
---@field line integer
---@field guid? string Nil where Unity itself has lost the prefab.
---@field path? string That of its prefab, if that was read.
---@field overrides table<string, string> The path of the value of each modification, by target and property.
---@field removed table<integer, true> These two are read when they are first needed.

--- A file, either as itself or as an instance within another view.
---@class carom.projects.unity.View
---@field prefabs carom.projects.unity.Prefabs
---@field file carom.projects.unity.File
---@field outer carom.projects.unity.View Nil for a file as itself, as is the next.
---@field instance carom.projects.unity.Instance
---@field inner table<carom.projects.unity.Instance, carom.projects.unity.View>
---@field things table<integer, carom.projects.unity.Thing | false>
local View = {}
View.__index = View

--- An object as one view has it.
---@class carom.projects.unity.Thing
---@field view carom.projects.unity.View
---@field document carom.projects.unity.Document
local Thing = {}
Thing.__index = Thing

---@class carom.projects.unity.Prefabs
---@field folder carom.projects.Folder
---@field files table<string, carom.projects.unity.File>
local Prefabs = {}
Prefabs.__index = Prefabs

---@param document carom.projects.unity.Document
---@param path string
---@return integer
local function id_at(document, path)
  return math.tointeger(tonumber(document:get(path .. ".fileID") or "")) or 0
end

--- The id that an object of a prefab has in a file which holds this instance of it. It works both ways.
---@param instance carom.projects.unity.Instance
---@param id integer
---@return integer
local function across(instance, id)
  return (id ~ instance.document.id) & math.maxinteger
end

---@param instance carom.projects.unity.Instance
local function read_modifications(instance)
  local document, overrides, removed = instance.document, {}, {}
  local function each(list, visit)
    local n = 1
    while document:get(("m_Modification.%s.%d"):format(list, n)) do
      visit(("m_Modification.%s.%d"):format(list, n))
      n = n + 1
    end
  end
  each("m_Modifications", function(item)
    local property = document:get(item .. ".propertyPath") or ""
    overrides[id_at(document, item .. ".target") .. " " .. property] = item .. ".value"
  end)
  for _, list in ipairs { "m_RemovedComponents", "m_RemovedGameObjects" } do
    each(list, function(item)
      removed[id_at(document, item)] = true
    end)
  end
  instance.overrides, instance.removed = overrides, removed
end

--- Calls `visit` for each instance that this object is inside, from the nearest, with its id in that one's
--- prefab.
---@param visit fun(instance: carom.projects.unity.Instance, id: integer)
function Thing:each_instance(visit)
  local view, id = self.view, self.document.id
  while view.instance do
    if not view.instance.overrides then read_modifications(view.instance) end
    visit(view.instance, id)
    view, id =
      view.outer, --[[@as carom.projects.unity.View]]
      across(view.instance, id)
  end
end

--- A property, as the outermost instance to override it has it, and where that is written.
---@param path string
---@return string?, carom.projects.Spot?
function Thing:get(path)
  local document, where = self.document, path
  self:each_instance(function(instance, id)
    local override = instance.overrides[id .. " " .. path]
    if override then
      document, where = instance.document, override
    end
  end)
  return document:get(where)
end

---@return boolean
function Thing:is_removed()
  local removed = false
  self:each_instance(function(instance, id)
    removed = removed or instance.removed[id] == true
  end)
  return removed
end

--- The object that a property refers to.
---@param path string
---@return carom.projects.unity.Thing?
function Thing:follow(path)
  return self.view:thing(id_at(self.document, path))
end

--- The game object above this one. An instance's root hangs where the instance says.
---@return carom.projects.unity.Thing?
function Thing:parent()
  -- Its first component is its transform. Before Unity 5.5 the key was the number of the class.
  local transform = self:follow "m_Component.1.component"
    or self:follow "m_Component.1.4"
    or self:follow "m_Component.1.224"
  local father, view = transform and transform:follow "m_Father", self.view
  while not father and view.outer do
    father, view =
      view.outer:thing(id_at(view.instance.document, "m_Modification.m_TransformParent")), view.outer
  end
  return father and father:follow "m_GameObject"
end

--- The view of one of this file's instances.
---@param instance carom.projects.unity.Instance
---@return carom.projects.unity.View
function View:enter(instance)
  if not self.inner[instance] then
    self.prefabs.folder:count()
    self.inner[instance] = self.prefabs:view(instance.path or "")
    self.inner[instance].outer, self.inner[instance].instance = self, instance
  end
  return self.inner[instance]
end

---@param id integer
---@return carom.projects.unity.Thing?
function View:search(id)
  local document = self.file.by_id[id]
  if document and not document.stripped then
    return setmetatable({ view = self, document = document }, Thing)
  end
  if document then
    -- Before Unity 2018.3 the two references had other names.
    local instance =
      self.file.instance_by_id[id_at(document, "m_PrefabInstance") | id_at(document, "m_PrefabInternal")]
    local source = id_at(document, "m_CorrespondingSourceObject") | id_at(document, "m_PrefabParentObject")
    return instance and instance.path and self:enter(instance):thing(source)
  end
  for _, instance in ipairs(self.file.instances) do
    local thing = instance.path and self:enter(instance):thing(across(instance, id))
    if thing then return thing end
  end
end

--- The object with an id of this file, which may lie in one of its instances. It is the same table each time.
---@param id integer
---@return carom.projects.unity.Thing?
function View:thing(id)
  if self.things[id] == nil then self.things[id] = id ~= 0 and self:search(id) or false end
  return self.things[id] or nil
end

--- Adds the colliders and rigid bodies of this view, and of the instances in it, to a list.
---@param things carom.projects.unity.Thing[]
---@return carom.projects.unity.Thing[]
function View:physics(things)
  for _, document in ipairs(self.file.physics) do
    things[#things + 1] = self:thing(document.id)
  end
  for _, instance in ipairs(self.file.instances) do
    if instance.path and self.prefabs:has_physics(instance.path) then self:enter(instance):physics(things) end
  end
  return things
end

---@param path string
---@return carom.projects.unity.View
function Prefabs:view(path)
  return setmetatable({ prefabs = self, file = self.files[path], inner = {}, things = {} }, View)
end

---@param path string
---@return boolean
function Prefabs:has_physics(path)
  local file = self.files[path]
  if file.has_physics == nil then
    file.has_physics = file.physics[1] ~= nil
    for _, instance in ipairs(file.instances) do
      file.has_physics = file.has_physics or instance.path ~= nil and self:has_physics(instance.path)
    end
  end
  return file.has_physics
end

---@param path string
---@param documents carom.projects.unity.Document[]
---@return carom.projects.unity.File
local function file_of(path, documents)
  local file = { path = path, by_id = {}, physics = {}, instances = {}, instance_by_id = {} }
  for _, document in ipairs(documents) do
    local is_physics = document.class == "Rigidbody2D" or document.class:find "Collider2D$"
    if is_physics or KEPT[document.class] then file.by_id[document.id] = document end
    if is_physics and not document.stripped then table.insert(file.physics, document) end
    -- Most instances are never looked into, so the one thing needed of all of them is found without parsing.
    local source = document.class:find "^Prefab"
      and (
        document.text:match "\n  m_SourcePrefab:([^}]*)" or document.text:match "\n  m_ParentPrefab:([^}]*)"
      )
    local guid = source and source:match "guid:%s*(%x+)" or nil
    if guid or document.class == "PrefabInstance" and not document.stripped then
      file.instance_by_id[document.id] = { document = document, line = document.line, guid = guid }
      table.insert(file.instances, file.instance_by_id[document.id])
    end
  end
  return file
end

--- The guid in an asset's .meta file.
---@param folder carom.projects.Folder
---@param meta string
---@return string?
local function guid_in(folder, meta)
  return folder.has[meta] and (folder:read(meta) or ""):match "guid:%s*(%x+)" or nil
end

--- Notes each of these instances whose source is not in the project at all. The others are of a model or the
--- like, or of a prefab that has been noted as unreadable.
---@param folder carom.projects.Folder
---@param instances carom.projects.unity.Instance[]
---@param metas string[]
local function note_missing(folder, instances, metas)
  local present = {}
  for _, meta in ipairs(metas) do
    local asset = meta:sub(1, -#".meta" - 1)
    if not NEVER_INSTANCED[asset:match "%.(%w+)$"] and files.kind(folder:spot(asset).file) == "file" then
      present[guid_in(folder, meta) or ""] = true
    end
  end
  for _, instance in ipairs(instances) do
    if not present[instance.guid] then
      local prefab = instance.guid and "the prefab with guid " .. instance.guid or "this instance's prefab"
      folder:note(
        { file = instance.document.file, line = instance.line },
        prefab .. " is not in Assets or Packages with its .meta file, so what it holds is left out"
      )
    end
  end
end

--- Reads these prefabs and scenes, and links each instance to its prefab.
---@param folder carom.projects.Folder
---@param paths string[]
---@param metas string[] All the project's .meta files.
---@return carom.projects.unity.Prefabs
function Prefabs.read(folder, paths, metas)
  local self, by_guid, read, unlinked = setmetatable({ folder = folder, files = {} }, Prefabs), {}, {}, {}
  for _, path in ipairs(paths) do
    local text = folder:read(path)
    local documents = text and folder:try(documents_of, text, folder:spot(path).file)
    if documents then
      read[#read + 1], self.files[path] = path, file_of(path, documents)
      by_guid[path:find "%.prefab$" and guid_in(folder, path .. ".meta") or ""] = path
    end
  end
  folder:check_instances(read, function(path)
    for _, instance in ipairs(self.files[path].instances) do
      instance.path = by_guid[instance.guid]
      if not instance.path then table.insert(unlinked, instance) end
    end
    return self.files[path].instances
  end)
  if unlinked[1] then note_missing(folder, unlinked, metas) end
  return self
end

return Prefabs
