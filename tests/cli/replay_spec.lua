-- What a replay holds and when it is written. tests/browser/ tests the page itself.
local cli = require "support.cli"
local json = require "dkjson"

local PILE = [[
  local world = require("carom").world { gravity = { 0, -900 } }
  world:body { name = "floor", type = "static", box = { 400, 10 }, friction = 0.6 }
  for i = 1, 40 do
    local position, filter = { math.random(-99, 99), i * 12 }, { group = i % 3 }
    world:body { name = "box", position = position, box = { 10, 10 }, filter = filter }
  end
  world:on("begin", "box", "floor", function(box) if box:id() % 4 == 0 then box:destroy() end end)
  world:run(3)
  print(world:digest(), math.random(1 << 30))
]]

local NOTHING = { notify = false, pushes = "none" }

local function block_of(page, id)
  return json.decode(
    page:match('<script type="application/json" id="' .. id:gsub("%-", "%%-") .. '">(.-)</script>')
  )
end

-- The page of a script's run, and the run's result.
local function replay_of(source)
  local folder <close> = cli.folder { ["main.lua"] = source }
  local result = folder:run { "run", "main.lua", "--replay", "out.html" }
  return assert(folder:read "out.html", result.stderr), result
end

describe("carom run --replay", function()
  it("changes no result, and writes the same page every time", function()
    local page, recorded = replay_of(PILE)
    assert.equal(0, recorded.status)
    assert.equal(cli.script(PILE).stdout, recorded.stdout)
    assert.is_true(page == replay_of(PILE))
  end)

  it("holds every world, closed or not", function()
    local page = replay_of [[
      for steps, name in ipairs { "first", "second" } do
        local world <close> = require("carom").world { name = name }
        world:body { name = name .. " ball", circle = 1 }
        world:step(steps)
      end
      require("carom").world():body { name = "unmoved", circle = 1 }
      collectgarbage()
    ]]
    assert.same(
      { { number = 1, name = "first" }, { number = 2, name = "second" }, { number = 3 } },
      block_of(page, "index").worlds
    )
    assert.same({ "second ball" }, block_of(page, "world-2").shapes.names)
    assert.equal(2, block_of(page, "world-2").steps)
    assert.same({ "unmoved" }, block_of(page, "world-3").shapes.names)
  end)

  it("opens at the last step of a script that fails, with its message", function()
    local page, result = replay_of(PILE .. "error 'out of luck'")
    assert.equal(1, result.status)
    assert.equal(180, block_of(page, "index").step)
    assert.matches("out of luck", block_of(page, "index").message)
  end)

  it("says that a world kept no log", function()
    local page = replay_of 'require("carom").world { keep_log = false }:step()'
    assert.matches("kept no log", block_of(page, "world-1").notices[1])
  end)

  it("thins long series, and says so", function()
    local page = replay_of [[
      local world = require("carom").world()
      world:watch("time", function() return world:time() end)
      world:step(300000)
    ]]
    assert.matches("Series are thinned", table.concat(block_of(page, "world-1").notices))
    assert.is_true(#block_of(page, "world-1").series[1].data < 800000)
  end)

  it("names a script outside the current folder from the top of its repository", function()
    local project <close> = cli.folder { [".git/HEAD"] = "", ["levels/one.lua"] = PILE .. "error 'lost'" }
    local folder <close> = cli.folder()
    folder:run { "run", project.path .. "/levels/one.lua", "--replay", "out.html" }
    local index = block_of(folder:read "out.html", "index")
    assert.equal("levels/one.lua", index.script)
    assert.matches("^levels/one.lua:%d+: lost", index.message)
  end)

  it("stores a verdict for each group, not for each pair of groups", function()
    local world = block_of(
      replay_of [[
      local world = require("carom").world()
      for i = 1, 500 do world:body { position = { i * 3, 0 }, circle = 1, filter = { group = i } } end
      world:step()
    ]],
      "world-1"
    )
    assert.equal(501, #world.filters.answers)
    assert.same({}, world.notices)
  end)

  it("says when there are too many filters to store every verdict", function()
    local world = block_of(
      replay_of [[
      local world = require("carom").world { rules = "box2d" }
      for i = 1, 290 do world:body { type = "static", circle = 1, filter = { mask = i } } end
      world:step()
    ]],
      "world-1"
    )
    assert.matches("too many different filters", world.notices[1])
  end)

  it("keeps one matrix for each step that follows a mod", function()
    local page = replay_of [[
      local world = require("carom").world { filters = { layers = { "a", "b" } } }
      for _, layer in ipairs { "a", "b" } do
        world:apply_mod { sense = { a = { layer } } }
        world:apply_mod { collide = { a = { layer } } }
        world:step(5)
      end
    ]]
    local eras = block_of(page, "world-1").filters.eras
    assert.same({ 2, 0, 6 }, { #eras, eras[1].from, eras[2].from })
    assert.same({ { 1, 1, NOTHING }, { 1, 2, NOTHING } }, eras[2].modded)
  end)
end)

describe("the README's picture", function()
  it("is what its example makes", function()
    local folder <close> = cli.folder()
    local result = folder:run { "run", cli.root .. "/scripts/examples/picture.lua", "made.svg" }
    assert.equal(0, result.status, result.stderr)
    local fix = "make it again: carom run scripts/examples/picture.lua docs/picture.svg"
    assert.is_true(cli.read "docs/picture.svg" == folder:read "made.svg", fix)
  end)
end)
