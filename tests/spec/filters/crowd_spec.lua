-- The pair finder sorts shapes by filter to skip whole classes of pairs. It must skip no allowed pair.
local carom = require "carom"
local filters = require "support.filters"

local BODIES = 48

-- Large circles, which all overlap for as long as the test runs.
local function crowd(world, layers)
  local bodies = {}
  for i = 1, BODIES do
    bodies[i] = world:body {
      type = filters.pick { "dynamic", "dynamic", "kinematic", "static" },
      position = { i % 7, i // 7 },
      circle = 100,
      sensor = math.random(4) == 1,
      layer = filters.pick(layers),
      ignore = bodies[math.random(2 * BODIES)],
    }
  end
  return bodies
end

local function words(record)
  return record.pushes .. (record.notify and " notify" or "")
end

local function open_contacts(world)
  local open = {}
  for _, event in ipairs(world:events {}) do
    open[event.a_id .. " " .. event.b_id] = event.event == "begin" and words(event) or nil
  end
  return open
end

local function allowed_contacts(world, bodies)
  local allowed = {}
  for i, a in ipairs(bodies) do
    for _, b in ipairs { table.unpack(bodies, i + 1) } do
      local verdict = world:verdict(a, b)
      allowed[a:id() .. " " .. b:id()] = (verdict.notify or verdict.solid) and words(verdict) or nil
    end
  end
  return allowed
end

local function gather(bodies)
  for i, body in ipairs(bodies) do
    body:set_position(i % 7, i // 7)
  end
end

describe("in a crowd, the open contacts are those that the verdicts allow,", function()
  for seed, rules in ipairs(filters.RULES) do
    it("under " .. rules, function()
      math.randomseed(seed)
      local setup, layers = filters.random_setup(rules, 10)
      local world = carom.world { filters = setup, hz = 6000 }
      local bodies = crowd(world, layers)
      -- Cocos holds its first verdicts, so it gets no changes.
      for _ = 1, rules == "cocos" and 1 or 3 do
        world:step()
        assert.is_not_nil(next(open_contacts(world)))
        assert.same(allowed_contacts(world, bodies), open_contacts(world))
        for _ = 1, 10 do
          filters.pick(bodies):set_layer(filters.pick(layers))
          if rules ~= "pairs" then filters.pick(bodies):set_filter(filters.random_filter(rules)) end
        end
        gather(bodies)
      end
    end)
  end
end)
