local defold = require "support.games.defold"
local filters = require "support.filters"
local projects = require "support.projects"

local GAME, collision, game_object = defold.files, defold.collision, defold.game_object

describe("a Defold project", function()
  it("has the collision objects of game objects and of their own files", function()
    local folder <close> = projects.folder(GAME)
    local verdict = projects.why(folder, "frog.go:#co", "fly.go:#hit")
    assert.same({ "a", "none" }, { verdict.told, verdict.pushes })
    assert.same({ "frog", { "fly", "bank" } }, { verdict.a_filter.group, verdict.a_filter.mask })
    filters.holds(
      verdict.reason,
      "frog.group is set by game/frog.go:6",
      "fly.event_trigger is set by game/fly.collisionobject:6"
    )
    assert.same({}, (projects.lint(folder)))
    projects.check_import(folder)
  end)

  it(
    "gives a tile map the groups of its tile source, and finds lines inside a collection's strings",
    function()
      local folder <close> = projects.folder(GAME)
      local parts = projects.why(folder, "frog", "main.collection:/level#co").parts
      assert.same(
        { "bank", "a", "röhricht", "none" },
        { parts[1].b_filter.group, parts[1].pushes, parts[2].b_filter.group, parts[2].pushes }
      )
      filters.holds(
        parts[1].reason,
        "level[bank].group is set by game/pond.tilesource:5",
        "level[bank].mask is set by game/main.collection:11"
      )
    end
  )

  it("names what is broken or missing, and is refused for a circle of collections", function()
    local folder <close> = projects.folder(
      GAME,
      { ["cut.go"] = game_object 'group: "a"\nmask {', ["pond.tilemap"] = 'tile_set: "/gone.tilesource"' }
    )
    filters.holds(
      folder:run({ "matrix", "game" }).stderr,
      "game/cut.go:5: ",
      "game/pond.tilemap:1: /gone.tilesource is not in this project"
    )
    folder:write("game/a.collection", 'collection_instances {\n  collection: "/a.collection"\n}')
    filters.holds(folder:run({ "matrix", "game" }).stderr, "game/a.collection:1: a circle of instances")
  end)
end)

describe("carom lint on a Defold project", function()
  local function lint(more)
    local folder <close> = projects.folder(GAME, more)
    return projects.lint(folder)
  end
  local function heron(group, masks)
    return game_object(collision("KINEMATIC", group, masks))
  end

  it("finds a misspelt name in a mask or a group, and a list typed as a group", function()
    local found, words = lint { ["heron.go"] = heron("fly", { "bank", "forg" }) }
    assert.same({ "game/heron.go:8 misspelt-group" }, found)
    filters.holds(words, 'heron masks "forg", a group that nothing has | write "frog"')
    assert.same({ "game/heron.go:6 misspelt-group" }, (lint { ["heron.go"] = heron("Fly", { "frog" }) }))
    assert.same(
      { "game/heron.go:6 misspelt-group" },
      (lint { ["heron.go"] = heron("fly, bird", { "frog" }) })
    )
  end)

  it("finds a mask that names a group which nothing has, unless a script gives it", function()
    local more = { ["heron.go"] = heron("fly", { "water" }) }
    assert.same({ "game/heron.go:7 empty-layer" }, (lint(more)))
    more["rain.script"] = 'physics.set_group("#co", hash("water"))'
    assert.same({}, (lint(more)))
  end)

  it("finds a world with over 16 names, but not two worlds that have that many between them", function()
    local function collection(prefix, files)
      local instances = {}
      for i = 1, 9 do
        local name = prefix .. ("x"):rep(3 * i)
        files[name .. ".go"], instances[i] =
          heron(name, { name }), ('instances {\n  prototype: "/%s.go"\n}\n'):format(name)
      end
      return table.concat(instances)
    end
    local files = {}
    files["one.collection"], files["two.collection"] = collection("a", files), collection("b", files)
    assert.same({}, (lint(files)))
    files["spawner.go"] = game_object('prototype: "/two.collection"', "collectionfactory")
    files["one.collection"] = files["one.collection"] .. 'instances {\n  prototype: "/spawner.go"\n}\n'
    local found, words = lint(files)
    assert.equal(1, #found)
    filters.holds(found[1], "too-many-groups")
    filters.holds(words, "one.collection uses 21 group names, and a world holds 16")
  end)
end)
