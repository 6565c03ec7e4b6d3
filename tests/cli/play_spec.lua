local cli = require "support.cli"
local start = require "support.play"

-- The walker covers `speed` units in each step in which "right" is down, and tells where it is.
local WALKER = [[
local carom = require "carom"
local speed = carom.param("speed", require "tuning", { min = 0, max = 9 })
local world = carom.world { hz = 10, filters = "filters.lua" }
local walker = world:body { name = "walker", layer = "walker", circle = 0.5 }
world:body { name = "gate", layer = "gate", type = "static", position = { 4, 0 }, box = { 1, 4 } }
world:on("step", function()
  walker:set_velocity(world:key "right" and 10 * speed or 0, 0)
end)
world:on("begin", function() print "gate" end)
while true do
  world:step()
  print(("%d at %.0f"):format(world:steps(), walker:position()))
end
]]
local FILTERS = 'return { name = "lane", layers = { "walker", "gate" }, sense = { walker = { "gate" } } }'

local function game(more)
  local folder = cli.folder { ["main.lua"] = WALKER, ["tuning.lua"] = "return 1", ["filters.lua"] = FILTERS }
  for name, content in pairs(more or {}) do
    folder:write(name, content)
  end
  return folder
end

local function last_line(play)
  return play.output:match "([^\n]*)\n$"
end

-- Six steps, with "right" down in steps 2 to 4.
local function walk(play)
  play:step(1):send { "key", "right", true }
  play:step(3):send { "key", "right", false }
  return play:step(2)
end

describe("carom play", function()
  it("gives the script keys and the pointer by step", function()
    local folder <close> = game {
      ["main.lua"] = [[
        local world = require("carom").world()
        world:on("step", function(step) print(step, world:pressed "a", world:key "a", world:pointer()) end)
        world:step(3)]],
    }
    local play <close> = start(folder, "main.lua")
    play:send({ "key", "a", true }, { "pointer", 1.5, -2 })
    play:step(2):send({ "key", "a", false }, { "key", "pointer", true })
    assert.equal(
      "1\ttrue\ttrue\t1.5\t-2.0\tfalse\n2\tfalse\ttrue\t1.5\t-2.0\tfalse\n3\tfalse\tfalse\t1.5\t-2.0\ttrue\n",
      play:step(1).output
    )
    assert.same({ "a", "pointer" }, play.status.keys)
    assert.is_true(play.status.ended)
  end)

  it("holds a tap between two steps for one step, and runs no faster than real time", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    local began = os.time()
    play:send({ "running", true }, { "key", "right", true }, { "key", "right", false })
    play:await_text("output", "^1 at 1\n2 at 1\n3 at 1\n")
    assert.is_true(play.cursor.step <= 10 * (os.time() - began + 1) + 1)
  end)

  it("goes on while no page is looking", function()
    local folder <close> =
      game { ["main.lua"] = 'require("carom").world():run(0.2) io.open("done", "w"):close()' }
    local play <close> = start(folder, "main.lua")
    play:send { "running", true }
    assert.equal(
      0,
      folder:shell("for _ in $(seq 600); do [ -e done ] && exit; sleep 0.1; done; exit 1").status
    )
  end)

  it("runs again to the present when a module is saved, in place or by renaming", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    assert.equal("6 at 3", last_line(walk(play)))
    play:rerun(function()
      folder:write("tuning.lua", "return 2")
    end)
    assert.equal("6 at 6", last_line(play))
    play:rerun(function()
      folder:shell "echo 'return 3' >new && mv tuning.lua tuning.lua~ && mv new tuning.lua"
    end)
    assert.equal("7 at 9", last_line(play:step(1)))
  end)

  it("watches the script, its filter file, its mods, its maps and the files that it reads", function()
    local map = cli.read "scripts/examples/shooter/arena.tmx"
    local folder <close> = game {
      ["main.lua"] = 'package.path = "lib/?.lua" require "far" dofile "data.lua"\n'
        .. 'require("carom").world { filters = "shooter.lua" }:tiled "arena.tmx"',
      ["shooter.lua"] = cli.read "scripts/filters/shooter.lua",
      ["lib/far.lua"] = "",
      ["data.lua"] = "",
      ["mod.lua"] = "return {}",
      ["arena.tmx"] = map,
    }
    local play <close> = start(folder, "main.lua", "--mod", "mod.lua")
    for _, name in ipairs { "main.lua", "shooter.lua", "mod.lua", "arena.tmx", "lib/far.lua", "data.lua" } do
      play:rerun(function()
        folder:write(name, folder:read(name) .. "\n")
      end)
      assert.is_nil(play.status.message)
    end
  end)

  it("does not run again for a file that the script itself writes", function()
    local folder <close> = game {
      ["main.lua"] = [[
        io.open "score"
        local world = require("carom").world()
        world:on("step", function() io.open("score", "w"):close() end)
        world:run(0.3)]],
    }
    local play <close> = start(folder, "main.lua")
    play:send { "running", true }
    assert.equal(1, play:await_step(18).cursor.run)
  end)

  it("keeps the last good run while the script is broken, and its input for the mended one", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    local run = walk(play).cursor.run
    folder:write("main.lua", WALKER .. "oops oops")
    play:await_text("message", "^main.lua:14: syntax error")
    folder:write("main.lua", (WALKER:gsub("print%(%(", 'assert(world:steps() < 3, "early") %0')))
    play:await_text("message", "^main.lua:12: early")
    assert.same({ run, "7 at 3" }, { play:step(1).cursor.run, last_line(play) })
    play:rerun(function()
      folder:write("main.lua", (WALKER:gsub("10 %* speed", "20 * speed")))
    end)
    assert.same({ "7 at 6" }, { last_line(play), play.status.message })
  end)

  it("starts on a broken script, and waits for a module that is missing", function()
    local folder <close> = game()
    os.remove(folder.path .. "/tuning.lua")
    local play <close> = start(folder, "main.lua")
    assert.matches("module 'tuning' not found", play.status.message)
    folder:write("tuning.lua", "return 1")
    assert.is_nil(play:await_step(0).status.message)
  end)

  it("keeps the input that an edit left unplayed", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    walk(play):rerun(function()
      folder:write("main.lua", (WALKER:gsub("while true", "for _ = 1, 2")))
    end)
    assert.same({ true, "2 at 1" }, { play.status.ended, last_line(play) })
    play:rerun(function()
      folder:write("main.lua", WALKER)
    end)
    assert.equal("6 at 3", last_line(play))
  end)

  for cause, code in pairs {
    ["time limit of 2 s reached"] = "while true do end",
    ["memory limit of 50 MB reached"] = 'local _ = ("x"):rep(1e8)',
  } do
    it("reports a " .. cause .. ", and goes on once it is mended", function()
      local folder <close> =
        game { ["main.lua"] = WALKER:gsub("  print%(%(", "if world:steps() == 7 then " .. code .. " end %0") }
      local play <close> =
        start(folder, "main.lua", "--timeout", cause:find "time" and 2 or 60, "--max-memory", 50)
      walk(play):rerun(function()
        play:send { "step", 1 }
      end)
      assert.matches("main.lua:12: " .. cause, play.status.message, 1, true)
      assert.equal("6 at 3", last_line(play))
      play:rerun(function()
        folder:write("main.lua", WALKER)
      end)
      assert.same({ "7 at 3" }, { last_line(play:step(1)), play.status.message })
    end)
  end

  it("plays a script whose globals have the names of Lua's own", function()
    local folder <close> = game {
      ["main.lua"] = WALKER:gsub(
        "while true",
        "load, next, table, type, pairs, input, io = 1, 2, 3, 4, 5, 6, 7 %0"
      ),
    }
    local play <close> = start(folder, "main.lua")
    assert.equal("6 at 3", last_line(walk(play)))
  end)

  it("shows a world that has diverged, and lives on after the script's process is killed", function()
    local folder <close> = game {
      ["main.lua"] = [[
        local world = require("carom").world { gravity = { 0, 1e9 }, hz = 1 }
        world:body { circle = 1 }
        world:step(1000)]],
    }
    local play <close> = start(folder, "main.lua")
    play:send { "step", 100 }
    play:await_text("message", "diverged")
    folder:write("main.lua", 'os.execute "kill -KILL $PPID"')
    play:await_text("message", "^the script's process ended: Killed")
    assert.is_true(play.cursor.step > 0)
  end)

  it("keeps only the end of a flood of output", function()
    local folder <close> = game { ["main.lua"] = "for i = 1, 100000 do print(i) end" }
    local play <close> = start(folder, "main.lua")
    assert.equal("100000", last_line(play))
    assert.is_true(#play.output < 20000)
  end)

  it("lists the parameters, and runs again when one is set", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua", "--set", "speed=2", "--set", "sped=1")
    assert.same({ { name = "speed", default = 1, min = 0, max = 9, given = "2" } }, play.status.params)
    assert.matches('no script asked for the parameter "sped"', play.status.notes[1])
    assert.equal("6 at 6", last_line(walk(play)))
    for value, line in pairs { [5] = "6 at 15", [require("dkjson").null] = "6 at 3" } do
      play:rerun(function()
        play:send { "param", "speed", value }
      end)
      assert.equal(line, last_line(play))
    end
  end)

  it("takes over from an earlier step, with the keys as they are now", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    walk(play):rerun(function()
      play:send { "rewind", 2 }
    end)
    assert.equal("2 at 1", last_line(play))
    assert.equal("5 at 1", last_line(play:step(3)))
    play:rerun(function()
      play:send { "restart" }
    end)
    assert.equal("3 at 0", last_line(play:step(3)))
  end)

  it("starts at the end of --input", function()
    local folder <close> = game { ["a.input"] = "carom input 1\n1 press right\n3 release right\n9 end" }
    local play <close> = start(folder, "main.lua", "--input", "a.input")
    assert.equal("9 at 2", last_line(play))
  end)

  it("plays one world after another, but not one that a handler looks ahead in", function()
    local folder <close> = game {
      ["main.lua"] = [[
        local carom = require "carom"
        for level = 1, 2 do
          local world <close> = carom.world { keep_log = false }
          world:on("step", function(step)
            carom.world():step(100)
            print(level, step, world:key "a")
          end)
          world:step(2)
        end]],
    }
    local play <close> = start(folder, "main.lua")
    play:step(1):send({ "key", "a", true }, { "step", 1 })
    play:await_step(0, 4):step(2)
    local played = "1\t1\tfalse\n1\t2\ttrue\n2\t1\ttrue\n2\t2\ttrue\n"
    assert.equal(played, play.output)
    play:rerun(function()
      folder:write("main.lua", folder:read "main.lua" .. "\n")
    end)
    assert.equal(played, play.output)
    local source = folder:read "main.lua"
    for _, edited in ipairs { source:gsub("step%(2%)", "step(3)") .. "", source } do
      play:rerun(function()
        folder:write("main.lua", edited)
      end)
    end
    assert.equal(played, play.output)
    play:send { "save" }
    play:await_text("notice", "^Saved [^\n]*$")
    assert.equal(played, folder:run({ "run", "main.lua", "--input", "main_1.input" }).stdout)
    assert.equal(0, folder:run({ "test", "main_1_spec.lua" }).status)
  end)
end)

describe("saving in carom play", function()
  it("writes input that gives the same digest, and a spec that holds the game to its log", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua", "--set", "speed=2")
    walk(play):send { "save" }
    local digest =
      play:await_text("notice", "^Saved main_1.input and main_1_spec.lua, up to step 6, .* (%x+)%.$")
    assert.equal(
      "carom input 1\n2     press   right\n5     release right\n6     end\n",
      folder:read "main_1.input"
    )
    assert.matches("begin +gate walker", folder:read "main_1_spec.world1.golden")
    assert.matches(
      digest,
      folder:run({ "run", "main.lua", "--input", "main_1.input", "--set", "speed=2" }).stderr
    )
    play:stop()
    assert.equal(0, folder:run({ "test", "." }).status)
    folder:write("main.lua", (WALKER:gsub("{ 4, 0 }", "{ 6, 0 }")))
    assert.equal(1, folder:run({ "test", "." }).status)
  end)

  it("never takes the name of a file that is there", function()
    local kept = { ["main_1.input"] = "a", ["main_2_spec.world1.golden"] = "b" }
    local folder <close> = game(kept)
    local play <close> = start(folder, "main.lua")
    walk(play):send { "save" }
    play:await_text("notice", "^Saved main_3.input [^\n]*$")
    play:send { "save" }
    play:await_text("notice", "^Saved main_4.input [^\n]*$")
    for name, content in pairs(kept) do
      assert.equal(content, folder:read(name))
    end
  end)

  it("keeps the arguments, the seed, the mods and the matrix, for a spec that runs from anywhere", function()
    local folder <close> = cli.folder {
      ["game/main.lua"] = WALKER:gsub("{ 4, 0 }", "{ math.random(2, 200) %% 7 + ..., 0 }")
        :gsub('layer = "gate"', 'layer = "door"'),
      ["game/tuning.lua"] = "return 4",
      ["game/filters.lua"] = FILTERS,
      ["mods/door.lua"] = 'return { add_layers = { "door" } }',
    }
    local play <close> = start(folder, "game/main.lua", "3", "--seed", "5", "--mod", "mods/door.lua")
    walk(play):rerun(function()
      play:send { "pair", 3, 1 }
    end)
    assert.matches("gate", play.output)
    play:send { "save" }
    play:await_text("notice", "^Saved game/main_1.input [^\n]*$")
    local spec = folder:read "game/main_1_spec.lua"
    assert.matches(
      'args = { "3" },\n  seed = 5,\n  mods = { "../mods/door.lua", "main_1_mod.lua" }',
      spec,
      1,
      true
    )
    local step = play.output:match "gate\n(%d+) at"
    assert.matches("\n" .. step .. " +begin ", folder:read "game/main_1_spec.world1.golden")
    assert.equal(0, cli.run({ "test", folder.path .. "/game", cwd = "/" }).status)
  end)

  it("says so when the spec fails, and keeps the input", function()
    local folder <close> = game { ["main.lua"] = 'require("carom").world():step() error "no luck"' }
    local play <close> = start(folder, "main.lua")
    play:step(1):send { "save" }
    play:await_text("notice", "The spec fails:.*no luck")
    assert.equal("carom input 1\n1     end\n", folder:read "main_1.input")
  end)

  it("writes the changes to the matrix as a mod", function()
    local folder <close> = game()
    local play <close> = start(folder, "main.lua")
    play:rerun(function()
      play:send { "pair", 1, 2 }
    end)
    play:send { "save_mod" }
    play:await_text("notice", "^Saved main_1_mod.lua")
    assert.matches(
      "never meet",
      folder:run({ "why", "filters.lua", "walker", "gate", "--mod", "main_1_mod.lua" }).stdout
    )
  end)
end)

for _, name in ipairs { "platformer", "shooter", "car" } do
  it("the " .. name .. " answers to the arrow keys in carom play, and its run can be kept", function()
    local folder <close> = cli.folder()
    folder:shell("cp -r " .. cli.quote(cli.root .. "/scripts") .. " .")
    local play <close> = start(folder, "scripts/examples/" .. name .. "/main.lua")
    local function digest_after(number, ...)
      play:send(...)
      play:step(60):send { "save" }
      return play:await_text("notice", "^Saved [^\n]*main_" .. number .. "[^\n]* (%x+)%.$")
    end
    local untouched = digest_after(1)
    play:rerun(function()
      play:send { "restart" }
    end)
    assert.are_not.equal(untouched, digest_after(2, { "key", "left", true }))
    assert.equal(0, folder:run({ "test", "scripts/examples/" .. name .. "/main_2_spec.lua" }).status)
  end)
end
