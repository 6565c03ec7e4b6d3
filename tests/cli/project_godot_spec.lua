local filters = require "support.filters"
local godot = require "support.games.godot"
local projects = require "support.projects"

local GAME = godot.files

local function scene(body)
  return "[gd_scene format=3]\n" .. body
end

local function instance_of(path)
  return scene(([[
[ext_resource type="PackedScene" path="res://%s" id="1"]
[node name="R" type="Node2D"]
[node name="A" parent="." instance=ExtResource("1")]
[node name="B" parent="." instance=ExtResource("1")]
]]):format(path))
end

describe("a Godot project", function()
  it("takes omitted values from the instanced or inherited scene before the defaults", function()
    local folder <close> = projects.folder(GAME)
    local nose = projects.filter(folder, "levels/one.tscn:Crew/Boo/Nose")
    assert.same(
      { 0, 4, true, false, true },
      { nose.layer, nose.mask, nose.monitoring, nose.monitorable, nose.sensor }
    )
    local boo, knight =
      projects.filter(folder, "levels/one.tscn:Crew/Boo"), projects.filter(folder, "res://knight.tscn:.")
    assert.same({ 2, 0, 2, 1, true }, { boo.layer, boo.mask, knight.layer, knight.mask, knight.character })
    assert.is_false(projects.filter(folder, "levels/one.tscn:Deaf").contact_monitor)
  end)

  it("is explained by its own files and lines", function()
    local folder <close> = projects.folder(GAME)
    local verdict = projects.why(folder, "levels/one.tscn:Worm", "ghost.tscn:Nose")
    assert.same({ "b", "none" }, { verdict.told, verdict.pushes })
    filters.holds(
      verdict.reason,
      'Nose.mask 0x00000004 ("bait") accepts Worm.layer',
      "Nose.mask is set by game/knight.tscn:13",
      "Worm.layer is set by game/levels/one.tscn:22"
    )
    filters.holds(
      projects.why(folder, "Knight", "levels/one.tscn:Rocks").reason,
      "left at the default by game/knight.tscn:5"
    )
    filters.holds(folder:run({ "why", "game", "knight.tscn:Noes", "Knight" }).stderr, 'did you mean "Nose"')
  end)

  it("has a filter for each physics layer of a tile set", function()
    local folder <close> = projects.folder(GAME)
    local verdict = projects.why(folder, "knight.tscn:.", "levels/one.tscn:Ground")
    assert.same({ "a", "a", "none" }, { verdict.pushes, verdict.parts[1].pushes, verdict.parts[2].pushes })
    assert.equal(1 << 31, projects.filter(folder, "levels/one.tscn:Ground[1]").layer)
    local rocks = projects.filter(folder, "levels/one.tscn:Rocks")
    assert.same({ 1, 0, "static" }, { rocks.layer, rocks.mask, rocks.type })
  end)

  it("gives one layer to objects with equal filters, and imports to a file with the same matrix", function()
    local folder <close> = projects.folder(
      GAME,
      { ["squire.tscn"] = scene '[node name="Squire" type="CharacterBody2D"]\ncollision_layer = 2' }
    )
    assert.same(
      "Ghost Knight Sense Ground[0] Ground[1] Rocks Worm Deaf Nose Knight/Nose",
      table.concat(projects.matrix(folder).layers, " ")
    )
    filters.holds(
      folder:run({ "import", "game" }).stdout,
      "-- knight.tscn:., squire.tscn:.\n",
      'name = "Moat"'
    )
    projects.check_import(folder)
  end)

  it("reads the same with a byte order mark and CRLF", function()
    local saved = {}
    for name, content in pairs(GAME) do
      saved[name] = "\u{FEFF}" .. content:gsub("\n", "\r\n")
    end
    local clean <close>, windows = projects.folder(GAME), projects.folder(saved)
    local _ <close> = windows
    assert.same(clean:run { "import", "game" }, windows:run { "import", "game" })
  end)

  it("serves a script and a mod as a filter file does", function()
    local folder <close> = projects.folder(GAME)
    folder:write(
      "fall.lua",
      [[local world = require("carom").world { filters = "game", gravity = { 0, -100 } }
      world:body { layer = "Rocks", box = { 100, 10 }, position = { 0, -5 } }
      local ghost = world:body { layer = "Ghost", circle = 5, position = { 0, 20 } }
      world:run(2)
      print(select(2, ghost:position()) > 4)]]
    )
    folder:write("m.lua", 'return { target = "Moat", layers = { Ghost = { mask = { add = "land" } } } }')
    assert.equal("false\n", folder:run({ "run", "fall.lua", "--quiet" }).stdout)
    assert.equal("true\n", folder:run({ "run", "fall.lua", "--quiet", "--mod", "m.lua" }).stdout)
    local reason = projects.why(folder, "levels/one.tscn:Crew/Boo", "Rocks", "--mod", "m.lua").reason
    filters.holds(reason, "Boo.mask is set by the mod m.lua:1")
  end)

  it("may be of Godot 3", function()
    local folder <close> = projects.folder {
      ["project.godot"] = "config_version=4\n",
      ["a.tscn"] = [[
[gd_scene load_steps=2 format=2]
[ext_resource path="res://b.tscn" type="PackedScene" id=1]
[node name="Map" type="TileMap"]
collision_layer = -2147483646
[node name="Hero" parent="." groups=[
"x",
] instance=ExtResource( 1 )]
[node name="Door" type="RigidBody2D" parent="."]
mode = 3
]],
      ["b.tscn"] = '[gd_scene format=2]\n[node name="Hero" type="KinematicBody2D"]\ncollision_mask = 0\n',
    }
    assert.equal(0x80000002, projects.filter(folder, "a.tscn:.").layer)
    assert.equal("kinematic", projects.filter(folder, "a.tscn:Door").type)
    local verdict = projects.why(folder, "a.tscn:Hero", "a.tscn:.")
    assert.same({ "godot3", "a" }, { verdict.rules, verdict.pushes })
  end)

  it("names each file that is binary, broken or missing, and reads the rest", function()
    local folder <close> = projects.folder(GAME, {
      ["packed.scn"] = "RSRC\0\0",
      ["cut.tscn"] = scene '[node name="A" type="Area2D"]\ntext = "never closed\n',
      ["odd.tscn"] = scene '[node name="A" type="Area2D"]\ncollision_mask = many\n',
      ["lost.tscn"] = instance_of "../outside.tscn",
      ["../outside.tscn"] = scene '[node name="Outside" type="Area2D"]',
      ["notes/.gdignore"] = "",
      ["notes/draft.tscn"] = "not a scene",
    })
    local result = folder:run { "import", "game" }
    assert.equal(0, result.status)
    filters.holds(
      result.stderr,
      "game/packed.scn: left out: it is binary",
      "game/cut.tscn:3: ",
      "game/odd.tscn:3: collision_mask must be",
      "game/lost.tscn:4: ../outside.tscn is not"
    )
    assert.is_nil(result.stderr:find "draft" or result.stdout:find "Outside")
    filters.holds(result.stdout, "Knight = {")
    assert.same({ "game/cut.tscn:3 broken-file", "game/odd.tscn:3 broken-file" }, (projects.lint(folder)))
  end)

  it("is refused for a circle of instances, or for nesting past the limit", function()
    local circle <close> =
      projects.folder(GAME, { ["a.tscn"] = instance_of "b.tscn", ["b.tscn"] = instance_of "a.tscn" })
    local result = circle:run { "matrix", "game" }
    assert.same(
      { 2, "carom: game/b.tscn:4: a circle of instances: a.tscn -> b.tscn -> a.tscn\n" },
      { result.status, result.stderr }
    )

    local chain = { ["s0.tscn"] = GAME["parts/sense.tscn"] }
    for i = 1, 64 do
      chain["s" .. i .. ".tscn"] = instance_of("s" .. i - 1 .. ".tscn")
    end
    local deep <close> = projects.folder(GAME, chain)
    assert.equal(2, projects.filter(deep, "s64.tscn:" .. ("A/B"):rep(32, "/")).mask)
    deep:write("game/s65.tscn", instance_of "s64.tscn")
    filters.holds(deep:run({ "lint", "game" }).stderr, "s65.tscn: instances are nested over 64 deep")
  end)

  it("names a scene whose nodes are nested past the limit", function()
    local function nested(ancestors)
      local node = '[node name="R" type="Node2D"]\n[node name="A" type="Area2D" parent="%s"]'
      return scene(node:format(("a"):rep(ancestors - 1, "/")))
    end
    local folder <close> = projects.folder(GAME, { ["a.tscn"] = nested(256), ["b.tscn"] = nested(257) })
    assert.equal(
      "carom: game/b.tscn:3: this node has over 256 ancestors; what it holds is left out\n",
      folder:run({ "import", "game" }).stderr
    )
  end)

  it("with more filters than a world has layers can still be asked why", function()
    local nodes = { '[node name="R" type="Node2D"]' }
    for i = 1, 257 do
      nodes[i + 1] = ('[node name="N%d" type="RigidBody2D" parent="."]\ncollision_layer = %d'):format(i, i)
    end
    local folder <close> = projects.folder {
      ["project.godot"] = "config_version=5",
      ["a.tscn"] = scene(table.concat(nodes, "\n")),
    }
    assert.equal("both", projects.why(folder, "N257", "a.tscn:N1").pushes)
    filters.holds(folder:run({ "matrix", "game" }).stderr, "257 different filters", "at most 256")
  end)

  it("must be one", function()
    local folder <close> = projects.folder { ["readme.txt"] = "" }
    filters.holds(folder:run({ "import", "game" }).stderr, "no Godot, Unity or Defold project")
    folder:write("game/project.godot", "config_version=9")
    filters.holds(folder:run({ "import", "game" }).stderr, "game/project.godot:1: config_version must be")
  end)
end)

describe("carom lint on a Godot project", function()
  local function lint(nodes, more)
    local folder <close> = projects.folder({
      ["project.godot"] = 'config_version=5\n[layer_names]\n2d_physics/layer_3="coins"\n'
        .. '2d_physics/layer_9="spare"',
      ["hero.tscn"] = scene '[node name="Hero" type="CharacterBody2D"]\ncollision_layer = 2',
      ["wall.tscn"] = scene '[node name="Wall" type="StaticBody2D"]\ncollision_mask = 64',
      ["x.tscn"] = scene(nodes),
    }, more or {})
    return projects.lint(folder)
  end
  local BODY = '[node name="X" type="RigidBody2D"]\ncollision_layer = 0\ncollision_mask = 5\n'
  local AREA = '[node name="X" type="Area2D"]\n'

  it("finds a mask that names a layer which nothing is on", function()
    local found, words = lint(BODY)
    assert.same({ "game/x.tscn:4 empty-layer" }, found)
    filters.holds(words, "X masks layer 3 (coins), which nothing is on")
    assert.same(
      { "game/x.tscn:3 empty-layer" },
      (lint '[node name="X" type="RayCast2D"]\ncollision_mask = 4')
    )
  end)

  it("does not where a script or an animation may put something there, or the mask means all", function()
    assert.same({}, (lint(BODY, { ["c.gd"] = "func _ready():\n\tset_collision_layer_value(3, true)" })))
    assert.same({}, (lint(BODY, { ["c.cs"] = "CollisionLayer = Layers.Coin;" })))
    assert.equal(
      1,
      #lint(BODY, { ["c.gd"] = "set_collision_layer_value(3, false)\nf(set_collision_layer(2))" })
    )
    assert.equal(1, #lint(BODY, { ["c.gd"] = "collision_layer = 0 # collision_layer = 4" }))
    local animation =
      '[sub_resource type="Animation" id="1"]\ntracks/0/path = NodePath(".:collision_layer")\n'
    assert.same({}, (lint(animation .. 'tracks/0/keys = {\n"values": [0, 4]\n}\n' .. BODY)))
    assert.same({}, (lint '[node name="X" type="RigidBody2D"]\ncollision_mask = 4294967295'))
  end)

  it("finds an unmonitorable area that waits for static bodies", function()
    local found, words = lint(AREA .. "collision_mask = 3\nmonitorable = false")
    assert.same({ "game/x.tscn:4 misses-static" }, found)
    filters.holds(words, "X masks layer 1, which only static bodies are on", "| turn monitorable on")
    assert.same({}, (lint(AREA .. "collision_mask = 2\nmonitorable = false")))
  end)

  it("finds an area that can see nothing, unless it is there to be seen or a script sets masks", function()
    local blind = AREA .. "collision_layer = 8\ncollision_mask = 0\n"
    local seer = { ["y.tscn"] = scene '[node name="Y" type="Area2D"]\ncollision_mask = 8' }
    assert.same({ "game/x.tscn:4 sees-nothing" }, (lint(blind)))
    assert.same({}, (lint(blind, seer)))
    assert.same(
      { "game/x.tscn:4 sees-nothing" },
      (lint(blind .. '[connection signal="body_entered" from="." to="." method="m"]', seer))
    )
    assert.same({}, (lint(blind, { ["gun.gd"] = "shot.collision_mask = enemies" })))
    assert.same({}, (lint(blind .. "monitoring = false")))
  end)
end)
