-- The files of a small Godot project.

local GAME = {
  ["project.godot"] = [[
; A comment with an "open quote
config_version=5

[application]
config/name="Moat"
config/description="Two lines,
[layer_names] in the second"

[layer_names]
2d_physics/layer_1="land"
2d_physics/layer_2="knight"
2d_physics/layer_3="\"bait\""
2d_render/layer_4="not physics"
]],
  ["knight.tscn"] = [[
[gd_scene load_steps=2 format=3 uid="uid://knight"]

[ext_resource type="PackedScene" path="res://parts/sense.tscn" id="1_a"]

[node name="Knight" type="CharacterBody2D" groups=["a]", "b"] ]
collision_layer = 2
metadata/note = {
"text": "collision_mask = 8
[node name=\"Fake\" type=\"Area2D\" parent=\".\"]"
}

[node name="Nose" parent="." instance=ExtResource("1_a")]
collision_mask = 4
]],
  ["parts/sense.tscn"] = [[
[gd_scene format=3]

[node name="Sense" type="Area2D"]
collision_layer = 0
collision_mask = 2
]],
  ["ghost.tscn"] = [[
[gd_scene format=3]

[ext_resource type="PackedScene" uid="uid://knight" path="res://moved/knight.tscn" id="k"]

[node name="Ghost" instance=ExtResource("k")]
collision_mask = 0

[node name="Nose" parent="." index="0"]
monitorable = false
]],
  ["levels/one.tscn"] = [[
[gd_scene format=3]

[ext_resource type="PackedScene" path="../ghost.tscn" id="g"]
[ext_resource type="TileSet" path="res://levels/tiles.tres" id="t"]

[sub_resource type="TileSet" id="TileSet_x"]
physics_layer_0/collision_mask = 0

[node name="One" type="Node2D"]

[node name="Crew" type="Node2D" parent="."]

[node name="Boo" parent="Crew" instance=ExtResource("g")]

[node name="Ground" type="TileMapLayer" parent="."]
tile_set = ExtResource("t")

[node name="Rocks" type="TileMap" parent="."]
tile_set = SubResource("TileSet_x")

[node name="Worm" type="RigidBody2D" parent="."]
collision_layer = 4
contact_monitor = true
max_contacts_reported = 2

[node name="Deaf" type="RigidBody2D" parent="."]
contact_monitor = true
]],
  ["levels/tiles.tres"] = [[
[gd_resource type="TileSet" format=3]

[resource]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 2147483648
]],
}

return { files = GAME }
