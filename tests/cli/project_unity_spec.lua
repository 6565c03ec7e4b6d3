local filters = require "support.filters"
local projects = require "support.projects"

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

describe("a Unity project", function()
  it("has its own layers and their matrix, and one more layer for each set of overrides", function()
    local folder <close> = projects.folder(GAME)
    local matrix, solid = projects.matrix(folder), {}
    assert.same({ "Default", "Water", "Hero", "Foe", "007", "Unused", "Sword", "Twin/Sword" }, matrix.layers)
    for _, pair in ipairs(matrix.pairs) do
      if pair.solid and not pair.b:find "Sword" then solid[#solid + 1] = pair.a .. " " .. pair.b end
    end
    assert.same({ "Default Hero", "Default Foe", "Hero 007" }, solid)
    filters.holds(
      projects.why(folder, "Hero", "Foe").reason,
      "does not pair",
      "game/ProjectSettings/Physics2DSettings.asset:5"
    )
    projects.check_import(folder)
  end)

  it("gives a collider the nearest body above it, and the overrides of its instances", function()
    local folder <close> = projects.folder(GAME)
    assert.equal("static", projects.filter(folder, "Assets/Sword.prefab:.").type)
    local verdict = projects.why(folder, "Assets/Hero.prefab:Sword", "Foe")
    assert.same({ "both", "none", "dynamic" }, { verdict.told, verdict.pushes, verdict.a_filter.type })
    filters.holds(
      verdict.reason,
      "only Sword has overrides",
      "Sword.include_layers is set by game/Assets/Hero.prefab:31"
    )
    local nested = projects.filter(folder, "Assets/Level.unity:Twin/Sword")
    assert.same({ 10, 512, "kinematic" }, { nested.layer, nested.include_layers, nested.type })
  end)

  it("has the components that an instance adds, and not those that it removes", function()
    local folder <close> = projects.folder(GAME)
    local verdict = projects.why(folder, "Assets/Level.unity:Twin", "Default")
    assert.same({ nil, true, "kinematic" }, { verdict.parts, verdict.a_filter.sensor, verdict.a_filter.type })
    assert.same({ false, true }, {
      projects.filter(folder, "Assets/Level.unity:城[1]").sensor,
      projects.filter(folder, "Assets/Level.unity:城[2]").sensor,
    })
  end)

  it("takes mods that tick and clear the matrix, and reports one that undoes another", function()
    local folder <close> = projects.folder(GAME)
    folder:write("on.lua", 'return { collide = { Foe = "Hero" } }')
    folder:write("off.lua", 'return { ignore = { Hero = "Foe" } }')
    local verdict = projects.why(folder, "Assets/Hero.prefab:Hero", "Foe", "--mod", "on.lua")
    assert.equal("both", verdict.pushes)
    filters.holds(verdict.reason, "set by the mod on.lua:1")
    local said = folder:run({ "lint", "game", "--mod", "on.lua", "--mod", "off.lua" }).stdout
    assert.equal(1, select(2, said:gsub("mod%-conflict", "")), said)
  end)

  it("has a finding for a layer of its own that meets nothing", function()
    local folder <close> = projects.folder(GAME)
    assert.same({ "game/ProjectSettings/TagManager.asset:38 meets-nothing" }, (projects.lint(folder)))
  end)

  it("names a prefab that is binary or broken, and is refused if its settings are", function()
    local folder <close> = projects.folder(GAME, {
      ["Assets/Packed.prefab"] = "\0\0\1\2",
      ["Assets/Cut.prefab"] = START
        .. object(1, "Cut", 0)
        .. "--- !u!61 &5\nBoxCollider2D:\n  m_GameObject: {fileID: 1\n  m_IsTrigger: 0\n",
      ["Assets/Loop.prefab"] = START .. object(1, "Loop", 0, 2) .. component("BoxCollider2D", 3, 1),
    })
    local result = folder:run { "matrix", "game" }
    assert.equal(0, result.status)
    filters.holds(
      result.stderr,
      "Packed.prefab: left out: it is binary",
      "Cut.prefab:16: not valid YAML",
      "Loop.prefab:3: this object is its own ancestor"
    )
    folder:write("game/ProjectSettings/Physics2DSettings.asset", physics():gsub("0000\n", "\n"))
    filters.holds(
      folder:run({ "matrix", "game" }).stderr,
      "Physics2DSettings.asset:5: m_LayerCollisionMatrix must be 256"
    )
    folder:write("game/ProjectSettings/TagManager.asset", "\0\0\0\9")
    result = folder:run { "matrix", "game" }
    assert.equal(2, result.status)
    filters.holds(result.stderr, "TagManager.asset: it is binary", "Force Text")
  end)

  it("is refused for a circle of instances", function()
    local folder <close> =
      projects.folder(GAME, { ["Assets/Sword.prefab"] = START .. instance(1, "bbbb", 0, {}) })
    filters.holds(
      folder:run({ "import", "game" }).stderr,
      "a circle of instances: Assets/Hero.prefab -> Assets/Sword.prefab"
    )
  end)
end)
