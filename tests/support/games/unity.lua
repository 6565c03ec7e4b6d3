-- The files of a small Unity project, and what writes more of them.

local START = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
local NAMES = { [0] = "Default", [4] = "Water", [8] = "Hero", [9] = "Foe", [10] = "007", [31] = "Unused" }

local function tags()
  local lines = {}
  for index = 0, 31 do
    lines[index + 1] = "  - " .. (NAMES[index] or "")
  end
  return START .. "--- !u!78 &1\nTagManager:\n  tags: []\n  layers:\n" .. table.concat(lines, "\n") .. "\n"
end

-- Default meets Hero and Foe, and Hero meets 007. Every digit is decimal, so the whole looks like a number.
local ROWS = { [0] = "00030000", [8] = "01040000", [9] = "01000000", [10] = "00010000" }
local function physics()
  local rows = {}
  for index = 0, 31 do
    rows[index + 1] = ROWS[index] or "00000000"
  end
  return START .. "--- !u!19 &1\nPhysics2DSettings:\n  m_LayerCollisionMatrix: " .. table.concat(rows) .. "\n"
end

-- A game object with the id given, and its transform with the next.
local function object(id, name, layer, father)
  return ([[
--- !u!1 &%d
GameObject:
  m_Component:
  - component: {fileID: %d}
  m_Layer: %d
  m_Name: %s
--- !u!4 &%d
Transform:
  m_GameObject: {fileID: %d}
  m_Father: {fileID: %d}
]]):format(id, id + 1, layer, name, id + 1, id, father or 0)
end

local function component(class, id, owner, more)
  return ("--- !u!0 &%d\n%s:\n  m_GameObject: {fileID: %d}\n%s"):format(id, class, owner, more or "")
end

local CHANGE = [[
    - target: {fileID: %d, guid: %s,
        type: 3}
      propertyPath: %s
      value: %s
]]

-- An instance of the prefab with a guid. Each change is { id, property, value }.
local function instance(id, guid, parent, changes, more)
  local lines = {}
  for i, change in ipairs(changes) do
    lines[i] = CHANGE:format(change[1], guid, change[2], change[3])
  end
  return ([[
--- !u!1001 &%d
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: %d}
    m_Modifications:
%s  m_SourcePrefab: {fileID: 100100000, guid: %s, type: 3}
]]):format(id, parent, table.concat(lines) .. (more or ""), guid)
end

local GAME = {
  ["ProjectSettings/TagManager.asset"] = tags(),
  ["ProjectSettings/Physics2DSettings.asset"] = physics(),
  ["Assets/Sword.prefab"] = START
    .. object(10, "Sword", 8)
    .. component("BoxCollider2D", 12, 10, "  m_IsTrigger: 1\n"),
  ["Assets/Sword.prefab.meta"] = "fileFormatVersion: 2\nguid: aaaa\n",
  ["Assets/Hero.prefab"] = START
    .. object(20, "Hero", 8)
    .. component("Rigidbody2D", 22, 20, "  m_BodyType: 0\n")
    .. component("CapsuleCollider2D", 23, 20, "  m_IsTrigger: 0\n  m_IncludeLayers:\n    m_Bits: 0\n")
    .. instance(64, "aaaa", 21, { { 12, "m_IncludeLayers.m_Bits", 512 } }),
  ["Assets/Hero.prefab.meta"] = "guid: bbbb\n",
  ["Assets/Level.unity"] = START
    .. object(30, '"\\u57CE"', 0)
    .. component("EdgeCollider2D", 32, 30)
    .. component("BoxCollider2D", 33, 30, "  m_IsTrigger: 1\n")
    .. instance(
      128,
      "bbbb",
      0,
      { { 20, "m_Name", "Twin" }, { 22, "m_BodyType", 1 }, { 10 ~ 64, "m_Layer", 10 } },
      "    m_RemovedComponents:\n    - {fileID: 23, guid: bbbb, type: 3}\n"
    )
    .. "--- !u!1 &555 stripped\nGameObject:\n"
    .. "  m_CorrespondingSourceObject: {fileID: 20, guid: bbbb, type: 3}\n  m_PrefabInstance: {fileID: 128}\n"
    .. component("CircleCollider2D", 556, 555, "  m_IsTrigger: 1\n"),
}

return {
  files = GAME,
  START = START,
  physics = physics,
  object = object,
  component = component,
  instance = instance,
}
