local carom = require "carom"

local function key(event)
  return ("%d %s %d %d"):format(
    event.step,
    event.event,
    math.min(event.a_id, event.b_id),
    math.max(event.a_id, event.b_id)
  )
end

describe("a log that is searched many times", function()
  it("gives what a plain scan does, also as it grows", function()
    local world, bodies = carom.world(), {}
    for i = 1, 40 do
      local velocity = { math.random(-60, 60), math.random(-60, 60) }
      bodies[i] = world:body {
        name = "b" .. i % 15,
        position = { math.random(60), math.random(60) },
        velocity = velocity,
      }
      bodies[i]:shape { name = "s" .. i % 7, circle = 6, sensor = true }
    end
    local function pick()
      local body = bodies[math.random(#bodies)]
      local shape = body:shapes()[1]
      local terms = { body, shape, body:name(), shape:name() }
      local values = { [body] = "b" .. body:id(), [shape] = "s" .. shape:id() }
      local term = terms[math.random(4)]
      return term, values[term] and values[term] .. "#" or term
    end
    local function has(event, side, wanted)
      local own = { event[side], event[side .. "_shape"], ("b%d#"):format(event[side .. "_id"]) }
      own[4] = ("s%d#"):format(event[side .. "_shape_id"])
      return own[1] == wanted or own[2] == wanted or own[3] == wanted or own[4] == wanted
    end
    local matched = 0
    for _ = 1, 4 do
      world:step(10)
      local all = world:events()
      for _ = 1, 100 do
        local a, a_key = pick()
        local b, b_key = pick()
        local c, c_key = pick()
        local expected, found = {}, {}
        for _, event in ipairs(all) do
          local forth = has(event, "a", a_key) and (has(event, "b", b_key) or has(event, "b", c_key))
          local back = has(event, "b", a_key) and (has(event, "a", b_key) or has(event, "a", c_key))
          if forth or back then expected[#expected + 1] = key(event) end
        end
        for i, event in ipairs(world:events { a = a, b = { b, c } }) do
          found[i] = key(event)
        end
        assert.same(expected, found)
        matched = matched + #found
      end
    end
    assert.is_true(matched > 100)
  end)
end)
