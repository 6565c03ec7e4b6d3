local filters = require "support.filters"
local projects = require "support.projects"
local unity = require "support.games.unity"

local GAME, START, physics = unity.files, unity.START, unity.physics
local object, component, instance = unity.object, unity.component, unity.instance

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

  it("names an instance whose prefab is missing, but not one of a model", function()
    local folder <close> = projects.folder(GAME, {
      ["Assets/Tree.fbx"] = "\0",
      ["Assets/Tree.fbx.meta"] = "guid: cccc\n",
      ["Assets/Deleted.prefab.meta"] = "guid: dddd\n",
      ["Assets/Wood.unity"] = START
        .. instance(1, "cccc", 0, {})
        .. instance(2, "dddd", 0, {})
        .. instance(3, "eeee", 0, {})
        .. "--- !u!1001 &4\nPrefabInstance:\n  m_SourcePrefab: {fileID: 0}\n",
    })
    local result, lines = folder:run { "matrix", "game" }, {}
    for i, start in ipairs {
      "9: the prefab with guid dddd",
      "15: the prefab with guid eeee",
      "21: this instance's prefab",
    } do
      lines[i] = ("carom: game/Assets/Wood.unity:%s is not in Assets or Packages"):format(start)
        .. " with its .meta file, so what it holds is left out\n"
    end
    assert.same({ 0, table.concat(lines) }, { result.status, result.stderr })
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
