-- A script's code can run in the middle of a call to the API: as a metamethod, a handler or a finalizer. Each
-- script here does its worst at that moment, in a process of its own, and must end without a crash.
local cli = require "support.cli"

local SCENE = [[
  local carom = require "carom"
  local function scene()
    local world = carom.world { gravity = { 0, -900 } }
    local ground = world:body { name = "ground", type = "static", position = { 0, -10 }, box = { 900, 20 } }
    local crate = world:body { name = "crate", position = { 0, 9.95 }, box = { 20, 20 } }
    world:step()
    return world, crate, ground
  end
]]

local function output(source)
  local result = cli.script(SCENE .. source, "--quiet")
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

describe("a world that a finalizer brings back", function()
  -- The other finalizers keep the world's own waiting, so that it falls due while the world is in use.
  local REVIVED = [[
    collectgarbage("incremental", 100, 100, 1)
    local world
    do
      local dropped = scene()
      for _ = 1, 300 do dropped:body { position = { 0, 10 }, circle = 1, sensor = true } end
      dropped:step()
      collectgarbage()
      collectgarbage "stop"
      for _ = 1, 100 do setmetatable({}, { __gc = type }) end
      setmetatable({ dropped }, { __gc = function(holder) world = holder[1] end })
    end
    repeat collectgarbage "step" until world
  ]]

  it("is not closed in the middle of a step", function()
    local source = "world:on('pre_solve', function() collectgarbage() end) world:step(3) print(world:steps())"
    assert.equal("5\n", output(REVIVED .. source))
  end)

  it("is not closed while its log is read", function()
    local begins = 1 + 301 * 300 // 2 -- the ground and the crate, and each pair among it and the sensors
    assert.equal(begins .. "\n", output(REVIVED .. "collectgarbage 'restart' print(#world:events())"))
  end)
end)

describe("a metamethod that closes the world makes an error of", function()
  for _, call in ipairs {
    "world:body(trap { circle = 1 })",
    "world:body { polygon = { { 0, 0 }, { 1, 0 }, point } }",
    "crate:shape { circle = 1, offset = point }",
    "world:joint { type = 'groove', a = crate, b = ground, groove = { { 0, 0 }, point } }",
    "world:raycast(0, 50, 0, -50, trap {})",
    "world:shapecast(crate, 0, -50, trap {})",
    "world:query_shape { polygon = { { 0, 0 }, { 1, 0 }, point } }",
    "world:distance(crate, ground, trap {})",
    "world:query_point(0, 0, trap { only = crate })",
    "world:events(trap { a = 'crate' })",
    "world:tiles { size = 16, origin = point, rows = { '#' }, legend = { ['#'] = {} } }",
  } do
    it(call, function()
      local source = [[
        local world, crate, ground = scene()
        local function trap(options, fields)
          return setmetatable(options, { __index = function(_, key)
            world:close()
            collectgarbage()
            return fields and fields[key]
          end })
        end
        local point = trap({}, { x = 1, y = 1 })
        print(pcall(function() return %s end))
      ]]
      assert.matches("^false\t.*the world is closed", output(source:format(call)))
    end)
  end
end)

it("a destroyed body that a finalizer takes out of a selector lasts until the call is over", function()
  local source = [[
    local world = scene()
    local list, names = { world:body {} }, {}
    local seen = setmetatable({ list[1] }, { __mode = "v" })
    list[1]:destroy()
    for i = 1, 200000 do names[i] = "crate" end -- so many that each copy of them starts a collection
    collectgarbage("incremental", 200, 1000, 40)
    collectgarbage()
    setmetatable({}, { __gc = function() list[1] = nil end })
    world:on("begin", list, names, print)
    print(#list, seen[1])
  ]]
  assert.equal("0\tbody#3\n", output(source))
end)

it("a handler may exit and close the Lua state in the middle of a step", function()
  assert.equal(
    "",
    output "local world = scene() world:on('pre_solve', function() os.exit(0, true) end) world:step()"
  )
end)

it("worlds that step one another without end overflow the stack as an error", function()
  local source = [[
    local function nest()
      local world = scene()
      world:on("pre_solve", function() coroutine.wrap(nest)() end)
      world:step()
    end
    print(pcall(nest))
  ]]
  assert.matches("^false\t.*stack overflow", output(source))
end)

it("a world stepped with Lua's stack all but full stays usable", function()
  local source = [[
    local world, crate = scene()
    world:on("post_solve", function(_, _, contact) return crate:contacts(), contact.point end)
    local filler, refused = {}, 0
    local function step(...) world:step() world:events() end
    for room = 0, 120, 6 do
      local ok = pcall(function() step(table.unpack(filler, 1, 999950 - room)) end)
      refused = refused + (ok and 0 or 1)
    end
    world:step()
    print(refused > 0, crate:grounded():name())
  ]]
  assert.equal("true\tground\n", output(source))
end)
