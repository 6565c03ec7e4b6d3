local carom = require "carom"
local convert = require "carom.filters.convert"
local document = require "carom.filters.document"
local filters = require "support.filters"
local rule_sets = require("carom.filters.rules").sets
local setups = require "carom.filters.setup"

local function all_or_nothing(verdict)
  return verdict.pushes == (verdict.notify and "both" or "none")
end
local function two_sided(verdict)
  return verdict.pushes == "both" or verdict.pushes == "none"
end

-- Which verdicts each rule set can give.
local CAN_GIVE = {
  chipmunk = all_or_nothing,
  chipmunk6 = all_or_nothing,
  box2d = all_or_nothing,
  box2d3 = all_or_nothing,
  cocos = two_sided,
  spritekit = function()
    return true
  end,
  pairs = function(verdict)
    return all_or_nothing(verdict) or not verdict.solid
  end,
}

local function check(data, names, target)
  local world <close> = carom.world { filters = data }
  local source, _, lost = convert(setups.build(document.given(data)), rule_sets[target])
  local converted <close> = source and carom.world { filters = load(source)() }
  local impossible, named = {}, {}
  for i, a in ipairs(names) do
    for _, b in ipairs { table.unpack(names, i) } do
      local verdict = world:verdict(a, b)
      if not CAN_GIVE[target](verdict) then impossible[#impossible + 1] = a .. " " .. b end
      local kept = converted and converted:verdict(a, b) or verdict
      if kept.notify ~= verdict.notify or kept.pushes ~= verdict.pushes then
        error(a .. " " .. b .. source)
      end
    end
  end
  for i, pair in ipairs(lost or {}) do
    named[i] = pair.a .. " " .. pair.b
  end
  assert.same(impossible, named)
  assert.equal(#impossible == 0, source ~= nil)
  if converted then filters.holds(converted:verdict("l1", "l1").reason, "rule set " .. target .. ":") end
end

describe(
  "converting a random setup keeps every verdict, or names just the pairs that cannot be kept,",
  function()
    for seed, rules in ipairs(filters.RULES) do
      it("from " .. rules, function()
        math.randomseed(seed)
        for round = 1, 14 do
          local data, names = filters.random_setup(rules, round % 7 + 1)
          for _, target in ipairs(filters.RULES) do
            check(data, names, target)
          end
        end
      end)
    end
  end
)
