--- A setup for Unity: the layer names, the collision matrix, and a prefab with one collider for each layer,
--- which shows what the matrix cannot hold: triggers, body types and overrides.

local bits = require "carom.filters.bits"
local json = require "carom.util.json"
local layers = require "carom.filters.layers"

local START = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:"
local BODY_TYPES = { dynamic = 0, kinematic = 1, static = 2 }
local MASKS = {
  { "m_IncludeLayers", "include_layers" },
  { "m_ExcludeLayers", "exclude_layers" },
  { "m_ForceSendLayers", "force_send_layers" },
  { "m_ForceReceiveLayers", "force_receive_layers" },
  { "m_CallbackLayers", "callback_layers" },
}

---@alias carom.export.Add fun(wording: string, ...: any)

--- A YAML scalar. JSON's strings are YAML's too.
---@param name string
---@return string
local function scalar(name)
  return name:find "^[A-Za-z][A-Za-z0-9_ ]*[A-Za-z0-9]$" and name or json.string(name)
end

--- Layers that the setup does not have keep their names if Unity gave those, and collide with all, as in a
--- new project.
---@param setup carom.filters.Setup
---@param add carom.export.Add
local function add_settings(setup, add)
  local set, names, used, rows = setup.set, {}, 0, {}
  for name, index in pairs(set.built_in or {}) do
    names[index] = name
  end
  for _, layer in ipairs(setup.layers) do
    used = used | layer.category
  end
  add("# ==> ProjectSettings/TagManager.asset <==\n%s", START)
  add "--- !u!78 &1\nTagManager:\n  serializedVersion: 2\n  layers:"
  for index = 0, set.bits - 1 do
    local first = setup.layers[layers.first_in(setup, 1 << index)]
    local name = bits.names(setup, 1 << index)[1] or first and first.name or names[index]
    add("  - %s", name and scalar(name) or "")
    local row = first and first.mask | set.all & ~used or set.all
    rows[index + 1] = ("%02x%02x%02x%02x"):format(string.pack("<I4", row):byte(1, 4))
  end
  add("# ==> ProjectSettings/Physics2DSettings.asset <==\n%s\n--- !u!19 &1\nPhysics2DSettings:", START)
  add("  m_LayerCollisionMatrix: %s", table.concat(rows))
end

---@param setup carom.filters.Setup
---@param add carom.export.Add
local function add_prefab(setup, add)
  local function add_object(id, name, index, components)
    add("--- !u!1 &%d\nGameObject:\n  serializedVersion: 6\n  m_Component:", id)
    for n = 1, components do
      add("  - component: {fileID: %d}", id + n)
    end
    add("  m_Layer: %d\n  m_Name: %s\n  m_IsActive: 1", index, scalar(name))
    add("--- !u!4 &%d\nTransform:\n  m_GameObject: {fileID: %d}", id + 1, id)
  end
  add("# ==> Assets/CollisionLayers.prefab <==\n%s", START)
  add_object(10, "CollisionLayers", 0, 1)
  add "  m_Father: {fileID: 0}\n  m_Children:"
  for i in ipairs(setup.layers) do
    add("  - {fileID: %d}", 10 * i + 11)
  end
  for i, layer in ipairs(setup.layers) do
    local id = 10 * i + 10
    add_object(id, layer.name, bits.count(layer.category - 1), 3)
    add "  m_Father: {fileID: 11}"
    add("--- !u!50 &%d\nRigidbody2D:\n  serializedVersion: 4\n  m_GameObject: {fileID: %d}", id + 2, id)
    add(
      "  m_BodyType: %d\n  m_UseFullKinematicContacts: %d",
      BODY_TYPES[layer.type],
      layer.use_full_kinematic_contacts and 1 or 0
    )
    add("--- !u!61 &%d\nBoxCollider2D:\n  m_GameObject: {fileID: %d}\n  m_Enabled: 1", id + 3, id)
    add(
      "  m_IsTrigger: %d\n  m_LayerOverridePriority: %d",
      layer.sensor and 1 or 0,
      layer.layer_override_priority
    )
    for _, mask in ipairs(MASKS) do
      if layer[mask[2]] ~= setup.set.defaults[mask[2]] then
        add("  %s:\n    serializedVersion: 2\n    m_Bits: %d", mask[1], layer[mask[2]])
      end
    end
  end
end

---@type carom.export.Form
return {
  rules = function()
    return "unity"
  end,
  write = function(setup, heading)
    local lines = { "# " .. heading }
    local function add(wording, ...)
      lines[#lines + 1] = wording:format(...)
    end
    add_settings(setup, add)
    add_prefab(setup, add)
    return table.concat(lines, "\n") .. "\n"
  end,
}
