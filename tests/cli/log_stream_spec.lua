local cli = require "support.cli"
local dkjson = require "dkjson"

-- Checks that every line is whole, and returns them decoded.
local function decode(text)
  assert.equal("\n", text:sub(-1))
  local records = {}
  for line in text:gmatch "(.-)\n" do
    local record, rest = dkjson.decode(line)
    assert.equal(#line + 1, rest, line)
    records[#records + 1] = record
  end
  return records
end

local function succeeds(run)
  assert.equal(0, run.status, run.stderr)
  return run.stdout
end

-- A ball crosses a gate in steps 5 to 7, and a zone in steps 12 to 14.
local CROSSING = [[
  local world = require("carom").world { hz = 10, name = "lane" }
  local ball = world:body { name = NAME or "ball", velocity = { 10, 0 }, circle = 1 }
  world:body { name = "gate", type = "static", position = { 6, 0 }, circle = 0.5, sensor = true }
  world:body({ type = "static", position = { 13, 0 } }):shape { name = "zone", circle = 0.5, sensor = true }
]]

-- `count` events in each step.
local function flicker(count)
  return ([[
    local world = require("carom").world()
    local ball = world:body { circle = 1 }
    for _ = 1, %d do world:body { type = "static", circle = 2, sensor = true } end
    world:on("step", function(step) ball:set_position(step %% 2 == 1 and 1 or 50, 0) end)
  ]]):format(count)
end

describe("the text log", function()
  it("has one line an event, in columns", function()
    assert.equal(
      "step    5   0.500s  begin     ball         gate         "
        .. "no push         speed 10      at (5.75, 0)        normal (1, 0)\n"
        .. "step    8   0.800s  separate  ball         gate         moved\n"
        .. "step   12   1.200s  begin     ball         body#3.zone  "
        .. "no push         speed 10      at (12.75, 0)       normal (1, 0)\n",
      succeeds(cli.script(CROSSING .. "world:step(12)"))
    )
  end)

  it("counts a wide character as two columns", function()
    local text = succeeds(cli.script('NAME = "木箱"' .. CROSSING .. "world:step(5)"))
    assert.matches("begin     木箱         gate ", text, 1, true)
  end)

  it("spells out what could steer a terminal", function()
    local text = succeeds(cli.script([[NAME = "a\27[2J\n\xff"]] .. CROSSING .. "world:step(5)"))
    assert.matches([[a\x1b[2J\n\xff]], text, 1, true)
    assert.matches("^[ -~]*\n$", text)
  end)

  it("marks a one-sided push, and a contact that does not notify", function()
    local text = succeeds(cli.script [[
      local world = require("carom").world { rules = "spritekit" }
      world:body { circle = 1, filter = { collision = 0 } }
      world:body { circle = 1, position = { 1.9, 0 } }
      world:step()
    ]])
    assert.matches("impulse .*  pushes only b  silent\n$", text)
  end)

  it("names each world after the first", function()
    local text = succeeds(cli.script((CROSSING .. "world:step(5)\n"):rep(2)))
    assert.matches("^step    5 [^\n]*\nworld 2  step    5 [^\n]*\n$", text)
  end)

  it("keeps its place among the script's own output", function()
    local text = succeeds(cli.script(CROSSING .. [[
      world:on("begin", function() io.write "handled\n" end)
      io.write "before\n"
      world:step(9)
      print "between"
      world:step(3)
      ball:destroy()
      io.write "after\n"
    ]]))
    local words = text:gsub("step[%s%d.]+s  (%a+)[^\n]*", "%1"):gsub("\n", " ")
    assert.equal("before begin handled separate between begin handled separate after ", words)
  end)
end)

describe("the JSON Lines log", function()
  it("has a header and then the events, with keys in a fixed order", function()
    local sides = '"a":"ball","b":"gate","a_id":1,"b_id":2,"a_shape_id":1,"b_shape_id":2,'
      .. '"notify":true,"pushes":"none","solid":false,'
    assert.equal(
      '{"carom":1,"world":1,"name":"lane","rules":"chipmunk","hz":10,"gravity":[0,0]}\n'
        .. ('{"world":1,"step":5,"time":0.5,"event":"begin",' .. sides)
        .. '"point":[5.75,0],"normal":[1,0],"speed":10,"impulse":0}\n'
        .. ('{"world":1,"step":8,"time":0.8,"event":"separate",' .. sides .. '"reason":"moved"}\n'),
      succeeds(cli.script(CROSSING .. "world:step(8)", "--format", "jsonl"))
    )
  end)

  it("reads back as exactly what world:events() lists, streamed or written afterwards", function()
    local folder <close> = cli.folder {
      ["main.lua"] = [[
        local world = require("carom").world {
          gravity = { 0, -900 },
          filters = { layers = { "rock", "ball" }, collide = { ball = { "rock", "ball" } } },
        }
        local ground = world:body { type = "static" }
        ground:shape { name = "floor", box = { 400, 20 }, layer = "rock", elasticity = 0.5 }
        for i = 1, 40 do
          local position = { math.random() * 30, 12 * i + 9 }
          world:body { name = "ball", position = position, circle = 5, layer = "ball" }
        end
        world:run(2)
        world:find("ball"):destroy()
        require("carom.core").write_log(world, io.open("kept.jsonl", "w"), "jsonl", 1)
        print(require("carom.util.json").encode(world:events()))
      ]],
    }
    local listed = dkjson.decode(succeeds(folder:run { "run", "main.lua", "--quiet", "--log", "log.jsonl" }))
    assert.is_true(#listed > 100)
    for _, event in ipairs(listed) do
      event.world = 1
    end
    assert.same(listed, { table.unpack(decode(folder:read "log.jsonl"), 2) })
    assert.equal(folder:read "log.jsonl", folder:read "kept.jsonl")
    assert.not_matches("%-0[],}]", folder:read "log.jsonl")
  end)

  it("holds any name as a string", function()
    local name = [[NAME = ('"\\\0\n\u{2028}é'):rep(5000) .. "\xff"]]
    local text = succeeds(cli.script(name .. CROSSING .. "world:step(5)", "--format", "jsonl"))
    assert.equal(('"\\\0\n\u{2028}é'):rep(5000) .. "\u{FFFD}", decode(text)[2].a)
  end)

  it("numbers the lines of worlds that take turns", function()
    local script = CROSSING
      .. "local first = world\n"
      .. CROSSING
      .. "world:step(5) first:step(5) world:step(3)"
    local seen = {}
    for i, record in ipairs(decode(succeeds(cli.script(script, "--format", "jsonl")))) do
      seen[i] = record.world .. " " .. (record.event or "header")
    end
    assert.same({ "1 header", "2 header", "2 begin", "1 begin", "2 separate" }, seen)
  end)

  it("is in the file when a step returns, however large the step", function()
    local folder <close> = cli.folder {
      ["main.lua"] = flicker(1000) .. 'for _ = 1, 2 do world:step() os.execute "wc -l < log.jsonl" end',
    }
    assert.equal("1001\n2001\n", succeeds(folder:run { "run", "main.lua", "--quiet", "--log", "log.jsonl" }))
  end)

  it("holds the events of a step that a handler's error ended", function()
    local folder <close> = cli.folder { ["main.lua"] = CROSSING .. 'world:on("begin", error) world:step(9)' }
    assert.equal(1, folder:run({ "run", "main.lua", "--log", "log.jsonl" }).status)
    assert.equal("begin", decode(folder:read "log.jsonl")[2].event)
  end)
end)

describe("a stream's file", function()
  it("stays open while its world lives, and is an error once a script has closed it", function()
    local folder <close> = cli.folder {
      ["main.lua"] = CROSSING .. [[
        local core, closed = require "carom.core", io.open("closed.txt", "w")
        core.stream(world, io.open("dropped.txt", "w"), "text", 1)
        core.stream(world, closed, "text", 1)
        closed:close()
        collectgarbage()
        world:step(5)
      ]],
    }
    assert.matches("cannot write the log: Bad file", folder:run({ "run", "main.lua", "--quiet" }).stderr)
    assert.matches("^step    5 ", folder:read "dropped.txt")
  end)
end)

describe("a disk that fills up", function()
  local function run_with_little_room(folder, words)
    return folder:shell("trap '' XFSZ; ulimit -f 20; \"$CAROM\" run main.lua " .. words)
  end

  for _, words in ipairs { "--quiet --log log.jsonl", "--format jsonl > log.jsonl" } do
    it("is an error that leaves whole lines, with " .. words, function()
      local folder <close> = cli.folder { ["main.lua"] = flicker(7) .. "world:step(100)" }
      local run = run_with_little_room(folder, words)
      assert.not_equal(0, run.status)
      assert.matches("main.lua:5: .*cannot write the log: File too large", run.stderr)
      assert.is_true(#decode(folder:read "log.jsonl") > 30)
    end)
  end

  it("fails each later step too, so that the log has no gap", function()
    local folder <close> = cli.folder {
      ["main.lua"] = flicker(100) .. "for _ = 1, 2 do print((pcall(world.step, world))) end",
    }
    assert.equal("false\nfalse\n", run_with_little_room(folder, "--quiet --log log.jsonl").stdout)
  end)

  it("is an error from the header on", function()
    local run = cli.script(CROSSING, "--log", "/dev/full")
    assert.not_equal(0, run.status)
    assert.matches("cannot write the log: No space left on device", run.stderr)
  end)
end)
