--- Reads a Unity project: its layers, the 2D collision matrix, and every 2D collider with its overrides.

local Prefabs = require "carom.projects.unity_prefabs"
local documents_of = require "carom.projects.unity_text"

local TAGS, PHYSICS = "ProjectSettings/TagManager.asset", "ProjectSettings/Physics2DSettings.asset"
local LAYERS, ALL = 32, 0xffffffff
local MAX_ANCESTORS = 256
local BODY_TYPES = { [0] = "dynamic", "kinematic", "static" }

---@param folder carom.projects.Folder
---@param path string
---@param class string
---@return carom.projects.unity.Document
local function settings(folder, path, class)
  local text, problem = folder:load(path)
  if not text then
    local advice = problem and problem:find "binary" and ' (set Asset Serialization to "Force Text")' or ""
    return folder.fail(("cannot read %s: %s%s"):format(folder:spot(path).file, problem, advice))
  end
  for _, document in ipairs(documents_of(text, folder:spot(path).file)) do
    if document.class == class then return document end
  end
  return folder.broken(folder:spot(path, 1), "it has no " .. class)
end

--- The matrix's rows from 0, and its line. It is 32 little-endian words in hexadecimal.
---@param folder carom.projects.Folder
---@return table<integer, integer>, carom.projects.Spot
local function read_matrix(folder)
  local digits, spot = settings(folder, PHYSICS, "Physics2DSettings"):get "m_LayerCollisionMatrix"
  if not (digits and spot and #digits == 8 * LAYERS and not digits:find "%X") then
    folder.broken(spot or folder:spot(PHYSICS, 1), "m_LayerCollisionMatrix must be 256 hexadecimal digits")
  end
  ---@cast digits string
  ---@cast spot carom.projects.Spot
  local rows = {}
  for index = 0, LAYERS - 1 do
    rows[index] =
      string.unpack("<I4", string.pack(">I4", tonumber(digits:sub(8 * index + 1, 8 * index + 8), 16)))
  end
  return rows, spot
end

--- A property that is a whole number, and where it was set; nil if the thing has none.
---@param folder carom.projects.Folder
---@param thing? carom.projects.unity.Thing
---@param path string
---@return integer?, carom.projects.Spot?
local function number(folder, thing, path)
  if not thing then return nil end
  local written, spot = thing:get(path)
  if not (written and spot) then return nil end
  return math.tointeger(tonumber(written)) or folder.broken(spot, path .. " must be a whole number"), spot
end

--- Copies the overrides that are not the defaults. A rigid body's add to its colliders'.
---@param folder carom.projects.Folder
---@param object carom.projects.Object
---@param collider carom.projects.unity.Thing
---@param body? carom.projects.unity.Thing
local function copy_overrides(folder, object, collider, body)
  local values, origins = object.values, object.origins
  local function join(slot, thing, key, default)
    local bits, spot = number(folder, thing, key .. ".m_Bits")
    if not bits or bits & ALL == default then return end
    local old = values[slot] or default
    values[slot], origins[slot] = (default == 0 and old | bits or old & bits) & ALL, origins[slot] or spot
  end
  for _, thing in ipairs { collider, body } do
    join("include_layers", thing, "m_IncludeLayers", 0)
    join("exclude_layers", thing, "m_ExcludeLayers", 0)
  end
  join("force_send_layers", collider, "m_ForceSendLayers", ALL)
  join("force_receive_layers", collider, "m_ForceReceiveLayers", ALL)
  join("callback_layers", collider, "m_CallbackLayers", ALL)
  -- A contact that is not captured gives no callback.
  join("callback_layers", collider, "m_ContactCaptureLayers", ALL)
  local priority, spot = number(folder, collider, "m_LayerOverridePriority")
  if priority and priority ~= 0 and (values.include_layers or values.exclude_layers) then
    values.layer_override_priority, origins.layer_override_priority =
      math.max(-1 << 31, math.min(priority, ALL >> 1)), spot or object
  end
end

--- A game object's path from the top of its file, and the nearest rigid body at or above it. Nil if it was
--- removed.
---@param folder carom.projects.Folder
---@param owner carom.projects.unity.Thing
---@param bodies table<carom.projects.unity.Thing, carom.projects.unity.Thing> By game object.
---@return string?, carom.projects.unity.Thing?
local function climb(folder, owner, bodies)
  local path, body, thing = nil, nil, owner
  for _ = 1, MAX_ANCESTORS do
    if thing:is_removed() then return nil end
    path, body = (thing:get "m_Name" or "") .. (path and "/" .. path or ""), body or bodies[thing]
    local parent = thing:parent()
    if not parent then return path, body end
    thing = parent
  end
  local spot = { file = owner.document.file, line = owner.document.line }
  folder.broken(spot, ("this object is its own ancestor, or has over %d"):format(MAX_ANCESTORS))
end

--- Nil for a collider that is not there after all, or whose game object is in a prefab that is not in the
--- project.
---@param folder carom.projects.Folder
---@param collider carom.projects.unity.Thing
---@param bodies table<carom.projects.unity.Thing, carom.projects.unity.Thing>
---@return carom.projects.Object?
local function object_of(folder, collider, bodies)
  local object, owner =
    { file = collider.document.file, line = collider.document.line }, collider:follow "m_GameObject"
  if not owner then
    return folder:note(
      object,
      "a collider is left out: its game object is in a prefab that could not be read"
    )
  end
  local node, body = climb(folder, owner, bodies)
  if not node then return nil end
  local index, spot = number(folder, owner, "m_Layer")
  if not (index and index >= 0 and index < LAYERS) then
    folder.broken(spot or object, "m_Layer must be from 0 to 31")
  end
  object.node, object.names, object.values, object.origins =
    node, { owner:get "m_Name" or "", node }, { category = 1 << index }, { category = spot }
  copy_overrides(folder, object, collider, body)
  local kind = body
    and BODY_TYPES[number(folder, body, "m_BodyType") or number(folder, body, "m_IsKinematic") or 0]
  object.own = {
    type = kind or "static",
    sensor = number(folder, collider, "m_IsTrigger") == 1,
    use_full_kinematic_contacts = number(folder, body, "m_UseFullKinematicContacts") == 1,
  }
  return object
end

--- Adds the colliders of one file. Those that share a path are numbered from 1.
---@param folder carom.projects.Folder
---@param view carom.projects.unity.View
---@param objects carom.projects.Object[]
local function add_colliders(folder, view, objects)
  local colliders, bodies, namesakes = {}, {}, {}
  for _, thing in ipairs(view:physics {}) do
    if thing.document.class ~= "Rigidbody2D" then
      colliders[#colliders + 1] = not thing:is_removed() and thing or nil
    elseif not thing:is_removed() then
      bodies[thing:follow "m_GameObject" or thing] = thing
    end
  end
  for _, collider in ipairs(colliders) do
    local object = object_of(folder, collider, bodies)
    if object then
      folder:count()
      local alike = namesakes[object.node] or {}
      objects[#objects + 1], alike[#alike + 1], namesakes[object.node], object.path =
        object, object, alike, view.file.path
      if alike[2] then
        alike[1].part, object.part = "1", tostring(#alike)
      end
    end
  end
end

--- Adds each layer that has a name or a collider, and gives every object its layer's row. Unity saves what it
--- likes for the other layers, so their bits are taken to be on, as in a new project.
---@param folder carom.projects.Folder
---@param project carom.projects.Project
local function add_layers(folder, project)
  local tags, rows, matrix_spot = settings(folder, TAGS, "TagManager"), read_matrix(folder)
  if not tags:get "layers.1" then folder.broken(folder:spot(TAGS, tags.line), "it has no list of layers") end
  local used, row_of = 0, {}
  for _, object in ipairs(project.objects) do
    used = used | object.values.category
  end
  for index = 0, LAYERS - 1 do
    local name, spot = tags:get("layers." .. index + 1)
    local bit, named = 1 << index, (name or "") ~= ""
    spot = spot or folder:spot(TAGS, tags.line)
    if named or used & bit ~= 0 then
      name, used, row_of[bit] = named and name or "Layer " .. index, used | bit, rows[index]
      table.insert(project.categories, { name = name, bit = bit, file = spot.file, line = spot.line })
      table.insert(project.layers, {
        file = spot.file,
        line = spot.line,
        names = { name },
        values = { category = bit },
        origins = { category = spot },
      })
    end
  end
  for _, list in ipairs { project.layers, project.objects } do
    for _, object in ipairs(list) do
      object.values.mask, object.origins.mask = row_of[object.values.category] | ALL & ~used, matrix_spot
    end
  end
end

---@param folder carom.projects.Folder
---@return carom.projects.Project
return function(folder)
  local project = { rules = "unity", categories = {}, layers = {}, objects = {}, scripted = {} }
  settings(folder, TAGS, "TagManager")
  local found = folder:list({ "prefab", "unity", "meta" }, function(path)
    return (path:find "^Assets" or path:find "^Packages") ~= nil and not path:find "~$"
  end)
  local paths = table.move(found.unity, 1, #found.unity, #found.prefab + 1, found.prefab)
  local prefabs = Prefabs.read(folder, paths, found.meta)
  for _, path in ipairs(paths) do
    if prefabs.files[path] then folder:try(add_colliders, folder, prefabs:view(path), project.objects) end
  end
  add_layers(folder, project)
  local find = folder.finder(project.objects)
  function project.find(path, node)
    -- Unity saves a name that is not ASCII in quotes, with escapes, and it may be copied so.
    if node ~= "." then return find(path, node:find '^".*"$' and require("dkjson").decode(node) or node) end
    local roots = {}
    for _, object in ipairs(project.objects) do
      if object.path == path and not object.node:find("/", 1, true) then roots[#roots + 1] = object end
    end
    return roots
  end
  return project
end
