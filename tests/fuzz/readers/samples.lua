-- The good files that the readers' fuzzer starts from: those of the specs, and more for what they leave out.
local cli = require "support.cli"
local defold = require "support.games.defold"
local godot = require "support.games.godot"
local maps = require "support.maps"
local unity = require "support.games.unity"

local samples = {}

local function with(files, more)
  for name, text in pairs(files) do
    more[name] = text
  end
  return more
end

samples.godot = with(godot.files, {
  ["gun.gd"] = "func fire():\n\tset_collision_layer_value(3, true)\n\tcollision_mask = 4 # bait\n",
  ["trap.tscn"] = [=[
[gd_scene format=3]
[ext_resource type="Script" path="res://gun.gd" id="s"]
[sub_resource type="Animation" id="1"]
tracks/0/path = NodePath(".:collision_layer")
tracks/0/keys = {
"values": [0, 4]
}
[sub_resource type="GDScript" id="2"]
script/source = "func _ready():\n\tset_deferred(\"collision_layer\", 8)"
[node name="Trap" type="Area2D"]
collision_mask = 65
monitorable = false
script = ExtResource("s")
[node name="Eye" type="RayCast2D" parent="."]
collision_mask = 16
[node name="Lid" type="RigidBody2D" parent="."]
freeze = true
freeze_mode = 1
[node name="Later" parent="." instance_placeholder="res://knight.tscn"]
[connection signal="body_entered" from="." to="." method="snap"]
]=],
})

samples.godot3 = {
  ["project.godot"] = 'config_version=4\n[layer_names]\n2d_physics/layer_2="hero"\n',
  ["map.tscn"] = [[
[gd_scene load_steps=2 format=2]
[ext_resource path="res://hero.tscn" type="PackedScene" id=1]
[node name="Map" type="TileMap"]
collision_layer = -2147483646
collision_use_kinematic = true
[node name="Hero" parent="." instance=ExtResource( 1 )]
[node name="Door" type="RigidBody2D" parent="."]
mode = 3
contacts_reported = 1
]],
  ["hero.tscn"] = '[gd_scene format=2]\n[node name="Hero" type="KinematicBody2D"]\ncollision_mask = 0\n',
}

samples.unity = with(unity.files, {
  ["Assets/Ghost.prefab"] = unity.START
    .. unity.object(10, "Ghost", 9)
    .. unity.object(20, "Sheet", 4, 11)
    .. unity.component("Rigidbody2D", 12, 10, "  m_IsKinematic: 1\n  m_UseFullKinematicContacts: 1\n")
    .. unity.component(
      "PolygonCollider2D",
      22,
      20,
      "  m_ExcludeLayers:\n    m_Bits: 256\n  m_LayerOverridePriority: 2\n"
        .. "  m_CallbackLayers:\n    m_Bits: 1\n"
    ),
})

samples.defold = with(defold.files, {
  ["nest.go"] = defold.game_object('prototype: "/fly.go"\n', "factory")
    .. 'components {\n  id: "eggs"\n  component: "/eggs.factory"\n}\n',
  ["eggs.factory"] = 'prototype: "/frog.go"\n',
  ["world.collection"] = 'instances {\n  id: "nest"\n  prototype: "/nest.go"\n}\n'
    .. 'collection_instances {\n  id: "pond"\n  collection: "/main.collection"\n}\n',
  ["frog.script"] = 'physics.set_group("#co", "tadpole")\n',
})

samples.input = {
  ["run.input"] = "carom input 1\n# a run\n2 press left\n9 pointer 4 -2.5\n30 release left\n30 press space\n"
    .. "40 press pointer\n60 end\nworld 2\n",
}

local stored = cli.read "tests/stored/0.1.0/scene_spec.arena.golden"
samples.golden = { ["old.golden"] = stored, ["new.golden"] = stored:gsub("golden 1", "golden 2\nhz 60") }

local TILED_PROJECT = [[{"objectTypesFile":"","propertyTypes":[
  {"type":"class","name":"spawn","useAs":["object"],"members":[{"name":"mass","type":"float","value":2},
    {"name":"way","type":"list","value":[{"type":"class","propertytype":"point","value":{"x":1} }] }] },
  {"type":"class","name":"point","members":[{"name":"y","type":"int","value":3}] }] }]]

function samples.maps(...)
  local files = { ["cave.tiled-project"] = TILED_PROJECT }
  for _, name in ipairs { ... } do
    files[name] = cli.read(maps.folder .. name)
  end
  return files
end

local chunk = ('<chunk x="-2" y="2" width="2" height="2">%s</chunk>'):format(
  maps.packed({ 1, 2, 3, 4 }, "zlib")
)
local layer = ('<layer><data encoding="base64" compression="zlib">%s</data></layer>'):format(chunk)
samples.packed_map = {
  ["packed.tmx"] = maps.tmx('<tileset firstgid="1" source="cave.tsx"/>' .. layer, 'infinite="1"'),
  ["cave.tsx"] = cli.read(maps.folder .. "cave.tsx"),
}

return samples
