local cli = require "support.cli"

-- An anvil lies on a crate, or across two. Prints the greatest speed and distance from the origin that any of
-- them reaches in five seconds, and the height at which the anvil ends.
local LOADED_CRATE = [[
  local world = require("carom").world { gravity = { 0, -900 } }
  world:body { name = "ground", type = "static", position = { 0, -50 }, box = { 20000, 100 }, friction = 0.6 }
  local crates = {
    world:body { name = "anvil", position = { 0, %g }, box = { 20, 20 }, friction = 0.6, mass = %g },
  }
  for i, x in ipairs { %s } do
    crates[i + 1] = world:body { name = "crate", position = { x, 10 }, box = { 20, 20 }, friction = 0.6 }
  end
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
  print(speed, distance, (select(2, crates[1]:position())))
]]

describe("a load on one crate", function()
  it("is borne whatever its mass, whether it is set down or dropped", function()
    for _, mass in ipairs { 1e3, 1e4, 1e6, 1e9 } do
      for _, height in ipairs { 30, 50 } do
        local result = cli.script(LOADED_CRATE:format(height, mass, "0"), "--quiet")
        assert.same({ 0, "" }, { result.status, result.stderr })
        assert.near(30, tonumber(result.stdout:match "(%S+)\n$"), 0.1)
      end
    end
  end)
end)

describe("a load across two crates", function()
  it("of a billion times their mass is reported once, by name, and does not explode", function()
    local result = cli.script(LOADED_CRATE:format(30, 1e9, "-10.5, 10.5"), "--quiet")
    assert.equal(0, result.status, result.stderr)
    assert.matches('^carom: step %d+: [^\n]*"anvil"[^\n]* could not be solved[^\n]*\n$', result.stderr)
    -- At worst the anvil falls freely through the crates, by 20, which gives it a speed of 190.
    local speed, distance = result.stdout:match "^(%S+)\t(%S+)"
    assert.is_true(tonumber(speed) <= 2 * 190, speed)
    assert.is_true(tonumber(distance) <= 100, distance)
  end)

  it("of a thousand times their mass is not reported", function()
    local result = cli.script(LOADED_CRATE:format(30, 1000, "-10.5, 10.5"), "--quiet")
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
