-- Importing a project of 2,000 scenes from each engine. Each scene has one body and one area among its
-- sprites, and in Godot and Unity it holds an instance of an earlier scene.

local function repeated(count, piece)
  local pieces = {}
  for i = 1, count do
    pieces[i] = piece:gsub("@", i)
  end
  return table.concat(pieces)
end

local GODOT_SPRITES = repeated(
  20,
  '\n[node name="Sprite@" type="Sprite2D" parent="."]\nposition = Vector2(@, -12.5)\n'
    .. 'modulate = Color(1, 0.5, 0.5, 1)\nmetadata/frames = {\n"idle": [0, 1, 2],\n"run": [3, 4, 5]\n}\n'
)

local function godot(write, count)
  write("project.godot", "config_version=5\n")
  for i = 1, count do
    local scene = ([[
[gd_scene format=3]
[ext_resource type="PackedScene" path="res://scenes/%d.tscn" id="1"]
[node name="Actor%d" type="CharacterBody2D"]
collision_layer = %d
[node name="Hurt" type="Area2D" parent="."]
collision_mask = %d
]]):format(i // 2, i, 1 << i % 8, i % 64)
    local instance = '[node name="Inner" parent="." instance=ExtResource("1")]\ncollision_mask = 3\n'
    write(("scenes/%d.tscn"):format(i), scene .. (i > 1 and instance or "") .. GODOT_SPRITES)
  end
end

local UNITY_START = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
local UNITY_OBJECT = [[
--- !u!1 &@0
GameObject:
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
  m_Component:
  - component: {fileID: @1}
  m_Layer: @
  m_Name: Part@
  m_IsActive: 1
--- !u!4 &@1
Transform:
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
  m_GameObject: {fileID: @0}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Father: {fileID: 11}
]]
local UNITY_PREFAB = repeated(20, UNITY_OBJECT):gsub("m_Father: {fileID: 11}", "m_Father: {fileID: 0}", 1)
  .. "--- !u!50 &12\nRigidbody2D:\n  m_GameObject: {fileID: 10}\n  m_BodyType: 0\n"
  .. repeated(2, "--- !u!61 &@3\nBoxCollider2D:\n  m_GameObject: {fileID: @0}\n  m_Size: {x: 1, y: 1}\n")
local UNITY_INSTANCE = [[
--- !u!1001 &4096
PrefabInstance:
  m_Modification:
    m_TransformParent: {fileID: 11}
    m_Modifications:
    - target: {fileID: 10}
      propertyPath: m_Layer
      value: 3
  m_SourcePrefab: {fileID: 100100000, guid: %032x, type: 3}
]]

local function unity(write, count)
  local tags = "--- !u!78 &1\nTagManager:\n  layers:\n" .. repeated(32, "  - Layer@\n")
  local matrix = "--- !u!19 &1\nPhysics2DSettings:\n  m_LayerCollisionMatrix: " .. ("f"):rep(256)
  write("ProjectSettings/TagManager.asset", UNITY_START .. tags)
  write("ProjectSettings/Physics2DSettings.asset", UNITY_START .. matrix)
  for i = 1, count do
    local instance = i > 20 and UNITY_INSTANCE:format(i % 20 + 1) or ""
    write(("Assets/%d.prefab"):format(i), UNITY_START .. UNITY_PREFAB .. instance)
    write(("Assets/%d.prefab.meta"):format(i), ("guid: %032x\n"):format(i))
  end
end

local DEFOLD_SPRITES = repeated(
  20,
  'embedded_components {\n  id: "sprite@"\n  type: "sprite"\n  data: "default_animation: \\"idle\\"\\n"\n'
    .. '  ""\n  position {\n    x: @.0\n  }\n}\n'
)
local DEFOLD_OBJECT = [[
embedded_components {
  id: "%s"
  type: "collisionobject"
  data: "type: COLLISION_OBJECT_TYPE_%s\n"
  "group: \"group%d\"\n"
  "mask: \"group%d\"\n"
}
]]

local function defold(write, count)
  write("game.project", "")
  for i = 1, count do
    local body = DEFOLD_OBJECT:format("body", "DYNAMIC", i % 8, i % 7)
    local area = DEFOLD_OBJECT:format("hurt", "TRIGGER", i % 5, i % 8)
    write(("objects/%d.go"):format(i), body .. area .. DEFOLD_SPRITES)
  end
end

return function(bench)
  for _, engine in ipairs { { "Godot", godot }, { "Unity", unity }, { "Defold", defold } } do
    engine[2](function(path, text)
      bench.write(engine[1] .. "/" .. path, text)
    end, bench.sized(2000))
    local result = bench.median { bench.carom, "import", bench.path(engine[1]) }
    bench.report("import, 2,000 scenes of " .. engine[1], result.seconds, "s", { at_most = 2 })
  end
end
