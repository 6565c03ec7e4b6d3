local carom = require "carom"
local convert = require "carom.filters.tools.convert"
local document = require "carom.filters.document"
local filters = require "support.filters"
local rule_sets = require("carom.filters.rules").sets
local setups = require "carom.filters.setup"

-- Each of these takes the verdict of two dynamic layers, and whether either of them is free to be a sensor.
local function all_or_sensed(verdict, spare)
  return verdict.pushes == (verdict.notify and "both" or "none") or spare and not verdict.solid
end

-- Which verdicts a rule set can give, where that does not depend on the layers' other pairs.
local CAN_GIVE = {
  chipmunk = all_or_sensed,
  chipmunk6 = all_or_sensed,
  box2d = all_or_sensed,
  box2d3 = all_or_sensed,
  matter = all_or_sensed,
  cocos = function(verdict)
    return verdict.pushes == "both" or verdict.pushes == "none"
  end,
  spritekit = function()
    return true
  end,
  unity = function()
    return true
  end,
  pairs = function(verdict)
    return all_or_sensed(verdict, true)
  end,
}

local function converted(data, target)
  return convert(setups.build(document.given(data)), rule_sets[target])
end

local function check(data, names, target)
  local world <close> = carom.world { filters = data }
  local result, _, lost = converted(data, target)
  local other <close> = result and carom.world { filters = load(result.text)() }
  local impossible, named, pushy, plain = {}, {}, {}, true
  for _, a in ipairs(names) do
    plain = plain and not (data.layers[a] and (data.layers[a].type or data.layers[a].sensor))
    for _, b in ipairs(names) do
      pushy[a] = pushy[a] or world:verdict(a, b).solid
    end
  end
  for i, a in ipairs(names) do
    for _, b in ipairs { table.unpack(names, i) } do
      local verdict = world:verdict(a, b)
      if CAN_GIVE[target] and not CAN_GIVE[target](verdict, not (pushy[a] and pushy[b])) then
        impossible[#impossible + 1] = a .. " " .. b
      end
      if other then
        assert.same(filters.outcome(verdict), filters.outcome(other:verdict(a, b)), result.text)
      end
    end
  end
  for i, pair in ipairs(lost or {}) do
    named[i] = pair.a .. " " .. pair.b
  end
  assert.equal(result == nil, #named > 0)
  if CAN_GIVE[target] and plain then assert.same(impossible, named, target) end
  if other then filters.holds(other:verdict("l1", "l1").reason, "rule set " .. target .. ":") end
end

describe(
  "converting a random setup keeps every verdict, or names just the pairs that cannot be kept,",
  function()
    for seed, rules in ipairs(filters.RULES) do
      it("from " .. rules, function()
        math.randomseed(seed)
        for round = 1, 10 do
          local data, names = filters.random_setup(rules, round % 5 + 1)
          for _, name in ipairs(round > 6 and rules ~= "pairs" and names or {}) do
            data.layers[name].type, data.layers[name].sensor =
              filters.pick { "dynamic", "kinematic", "static" }, math.random(3) == 1
          end
          for _, target in ipairs(filters.RULES) do
            check(data, names, target)
          end
        end
      end)
    end
  end
)

describe("a pair table with `sense`", function()
  local function game(sense)
    return {
      layers = { "coin", "hero", "zone", wall = { type = "static" } },
      collide = { hero = { "wall", "hero" } },
      sense = sense,
    }
  end

  it("goes to every rule set, with sensors where those are the engine's way", function()
    for _, target in ipairs(filters.RULES) do
      local data = game { hero = { "coin", "zone" } }
      local result, message = converted(data, target)
      assert(result, message)
      local world = carom.world { filters = load(result.text)() }
      local a, b = filters.pair(world, { layer = "hero" }, { layer = "coin" })
      assert.same({ notify = true, pushes = "none" }, filters.observe(world, a, b))
      local native = target == "cocos" or target == "spritekit" or target == "pairs"
      assert.same({ false, not native }, { a:shapes()[1]:sensor(), b:shapes()[1]:sensor() }, target)
    end
  end)

  it(
    "is refused where two layers that both push must sense each other, unless the engine has a way",
    function()
      local data = { layers = { "a", "b", "floor" }, collide = { floor = { "a", "b" } }, sense = { a = "b" } }
      local result, _, lost = converted(data, "box2d")
      assert.same({ nil, 1, "a", "b" }, { result, #lost, lost[1].a, lost[1].b })
      filters.holds(converted(data, "rapier").text, 'solver_mask = { "floor" }')
      filters.holds(converted(data, "unity").text, 'force_receive_layers = { except = { "b" } }')
    end
  )
end)
