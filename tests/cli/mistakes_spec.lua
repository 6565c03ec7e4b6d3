-- The slips of a first hour: each gets a message that names the way out, or does no harm.
local cli = require "support.cli"

local SCENE = [[
local carom = require "carom"
local world = carom.world {}
local ball = world:body { name = "ball", circle = 1 }
]]

local function says(mistake, message)
  local result = cli.script(SCENE .. mistake)
  assert.same({ 1, "carom: main.lua:4: " .. message .. "\n" }, { result.status, result.stderr })
end

describe("a script's slip:", function()
  it("seconds for steps", function()
    says("world:step(0.5)", "world: step takes a number of steps, got 0.5; world:run takes seconds")
  end)

  it("a global that hides one of Lua's", function()
    local result = cli.script(SCENE .. [[
      table, type, pairs = world:body { name = "table", type = "static", circle = 1 }, "pool", 2
      world:after(0, function() end)
      world:step()
      carom.expect(world):sequence { { "begin", "ball", "table" } }
    ]])
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)

  it("a dot for a colon, and a colon for a dot", function()
    for name in ("verdict apply_mod tiles tiled picture after every task wait wait_for"):gmatch "%S+" do
      says(
        ("world.%s(1)"):format(name),
        ("expected a world; call it with a colon, as world:%s(...)"):format(name)
      )
    end
    for _, name in ipairs { "remove", "done" } do
      local message = ("expected a timer or a task; call it with a colon, as task:%s()"):format(name)
      says(("world:after(1, print).%s()"):format(name), message)
    end
    says("carom:world {}", "call it with a dot, as carom.world(...)")
    says("carom:expect(world)", "call it with a dot, as carom.expect(...)")
  end)

  it("a method spelt as in another engine, or read as a field", function()
    local missing = "attempt to call a nil value (method '%s')"
    says("ball:setVelocity(1, 2)", missing:format "setVelocity" .. "; carom has body:set_velocity()")
    says("ball:getMass()", missing:format "getMass" .. "; carom has body:mass()")
    says("ball:explode()", missing:format "explode")
    says(
      "print(ball.position.x)",
      "attempt to index a function value (field 'position'); carom has body:position()"
    )
    says("carom.expect(world):noContact()", 'expect: unknown method "noContact"; did you mean "no_contact"?')
  end)

  it("the same in a handler under carom test", function()
    local body = 'it("a", function() world:on("step", function() ball:getMass() end)\nworld:step() end)'
    local folder <close> = cli.folder { ["a_spec.lua"] = SCENE .. body }
    local ending = "; carom has body:mass()\n    called from a_spec.lua:5\n"
    assert.matches(ending, folder:run({ "test" }).stdout, 1, true)
  end)

  it("a wait for something that is no contact event", function()
    for _, kind in ipairs { "step", "ball" } do
      local result = cli.script(SCENE .. ("world:task(function() world:wait_for %q end)"):format(kind))
      assert.matches(
        '^carom: main.lua:4: wait_for: the kind must be "begin", .*, got ' .. kind,
        result.stderr
      )
    end
  end)

  it("a picture named as another format", function()
    says(
      'world:picture "a.PNG"',
      'picture: a picture is SVG, so "a.PNG" would not open; end its name in .svg'
    )
  end)

  it("resuming a waiting task does not cut its wait short, and closing one ends it", function()
    local result = cli.script(SCENE .. [[
      local threads = {}
      local function wait_twice()
        threads[#threads + 1] = coroutine.running()
        world:wait(0.1)
        print(world:steps())
        world:wait(0.05)
        print(world:steps())
      end
      local resumed, closed = world:task(wait_twice), world:task(wait_twice)
      coroutine.resume(threads[1])
      coroutine.close(threads[2])
      world:run(1)
      print(resumed:done(), closed:done())
    ]])
    assert.same({ status = 0, stdout = "6\n9\ntrue\ttrue\n", stderr = "" }, result)
  end)

  it("a module required with its ending, or saved as UTF-16", function()
    local folder <close> = cli.folder {
      ["a.lua"] = 'require "wide.lua"',
      ["b.lua"] = 'require "wide"',
      ["wide.lua"] = "\xff\xfep\0",
    }
    assert.matches('leave out the ".lua"', folder:run({ "run", "a.lua" }).stderr, 1, true)
    local refusal = "carom: b.lua:1: cannot read wide.lua: it is UTF-16; save it as UTF-8\n"
    assert.equal(refusal, folder:run({ "run", "b.lua" }).stderr)
  end)
end)

it("writing a file sets no global, and leaves a script its own lfs", function()
  local source = SCENE
    .. [[
    setmetatable(_G, { __newindex = function(_, name) error(name) end })
    world:picture "a.svg"
    setmetatable(_G, nil)
    print(lfs)
    require "lfs"
    print(type(lfs))
  ]]
  local wanted = { status = 0, stdout = "nil\ntable\n", stderr = "" }
  assert.same(wanted, cli.stock_script(source))
  assert.same(wanted, cli.script(source, "--log", "log.jsonl"))
end)

describe("a slip on the command line:", function()
  local folder

  setup(function()
    folder = cli.folder { ["scenario.lua"] = "carom.world {}", ["bare.lua"] = "layers = {}" }
    folder:run { "init", "game" }
    folder:write("masks.lua", "return { layers = { shot = { mask = 1 } } }")
  end)

  teardown(function()
    folder:remove()
  end)

  it("a project's specs are run from outside it, or from among them", function()
    for _, command in ipairs {
      '"$CAROM" test game',
      '"$CAROM" test "$PWD/game/spec"',
      'cd game/spec && "$CAROM" test',
    } do
      assert.matches("\n1 passed, 0 failed\n$", folder:shell(command).stdout)
    end
  end)

  it("a file is given to the wrong command, or to none", function()
    for words, hint in pairs {
      ["run game/spec/scenario_spec.lua"] = "run a spec with `carom test`",
      ["run game/filters.lua"] = "game/filters.lua made no world, and returned a value",
      ["lint bare.lua"] = "Write `return { ... }`",
      ["run scenario.lua"] = 'start with: local carom = require "carom"',
      ["lint masks.lua"] = "a mod needs the setup that it changes",
      ["game/scenario.lua"] = "Did you mean 'carom run game/scenario.lua'?",
    } do
      assert.matches(hint, folder:shell('"$CAROM" ' .. words).stderr, 1, true)
    end
  end)

  it("an output is given the name of an input", function()
    local inputs =
      { ["game/filters.lua"] = folder:read "game/filters.lua", ["f.json"] = "{}", ["a.TMX"] = "<map/>" }
    for path, content in pairs(inputs) do
      folder:write(path, content)
      for _, words in ipairs {
        "run game/scenario.lua --log",
        "run game/scenario.lua --replay",
        "test game --junit",
      } do
        local result = folder:shell(('"$CAROM" %s %s'):format(words, path))
        assert.matches(path .. " would overwrite", result.stderr, 1, true)
        assert.same({ 2, content }, { result.status, folder:read(path) })
      end
    end
    for _ = 1, 2 do
      assert.equal(0, folder:run({ "run", "game/scenario.lua", "--log", "log.json" }).status)
    end
  end)

  it("help is asked for as a command", function()
    assert.same(cli.run { "--help" }, cli.run { "help" })
    assert.same(cli.run { "run", "--help" }, cli.run { "help", "run" })
  end)
end)
