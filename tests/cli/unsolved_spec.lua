local cli = require "support.cli"

-- Prints the greatest speed and distance from the origin that either crate reaches in five seconds.
local LOADED_CRATE = [[
  local world = require("carom").world { gravity = { 0, -900 } }
  world:body { name = "ground", type = "static", position = { 0, -50 }, box = { 20000, 100 }, friction = 0.6 }
  local crates = {
    world:body { name = "crate", position = { 0, 10 }, box = { 20, 20 }, friction = 0.6 },
    world:body { name = "anvil", position = { 0, 30 }, box = { 20, 20 }, friction = 0.6, mass = %g },
  }
  world:body { name = "bystander", position = { 5000, 10 }, box = { 20, 20 } }
  local speed, distance = 0, 0
  world:run(5, function()
    for _, crate in ipairs(crates) do
      local x, y = crate:position()
      local vx, vy = crate:velocity()
      speed = math.max(speed, math.sqrt(vx * vx + vy * vy))
      distance = math.max(distance, math.sqrt(x * x + y * y))
    end
  end)
  print(speed, distance)
]]

describe("a load on a crate", function()
  it("of a billion times its mass is reported once, by name, and does not explode", function()
    local result = cli.script(LOADED_CRATE:format(1e9), "--quiet")
    assert.equal(0, result.status, result.stderr)
    assert.matches('^carom: step %d+: [^\n]*"anvil"[^\n]* could not be solved[^\n]*\n$', result.stderr)
    -- At worst the anvil falls freely through the crate, by 20, which gives it a speed of 190.
    local speed, distance = result.stdout:match "^(%S+)\t(%S+)\n$"
    assert.is_true(tonumber(speed) <= 2 * 190, speed)
    assert.is_true(tonumber(distance) <= 100, distance)
  end)

  it("of a thousand times its mass is not reported", function()
    local result = cli.script(LOADED_CRATE:format(1000), "--quiet")
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)
end)

it("a load that crushes a whole crowd is reported too", function()
  local source = [[
    local world = require("carom").world { gravity = { 0, -900 } }
    world:body { type = "static", chain = { { -400, 200 }, { -400, 0 }, { 400, 0 }, { 400, 200 } } }
    for i = 1, 40 do
      world:body { position = { 20 * i - 410, 10 }, box = { 20, 20 } }
    end
    world:body { name = "slab", position = { 0, 30 }, box = { 790, 20 }, mass = 1e12 }
    world:step(20)
  ]]
  assert.matches('"slab" could not be solved', cli.script(source, "--quiet").stderr, 1, true)
end)
