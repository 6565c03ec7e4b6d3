-- Random filter setups and two-shape scenes, for the tests of the rule sets.
local assert = require "luassert"

local filters = {}

-- stylua: ignore
filters.RULES = {
  "chipmunk", "chipmunk6", "box2d", "box2d3", "cocos", "spritekit", "pairs",
  "godot", "godot3", "unity", "defold", "rapier", "matter",
}

local MASKS, TWO_MASKS = { "category", "mask" }, { "category", "collision", "contact_test" }
local BIT_FIELDS = {
  chipmunk6 = { "layers" },
  cocos = TWO_MASKS,
  spritekit = TWO_MASKS,
  godot = { "layer", "mask" },
  godot3 = { "layer", "mask" },
  unity = { "mask", "include_layers", "exclude_layers", "force_receive_layers", "callback_layers" },
  defold = {},
  rapier = { "category", "mask", "solver_mask" },
}
local WIDTHS = { box2d = 16, box2d3 = 64, rapier = 16 }

-- The values to choose from, for each field that is no bit value.
local UNSIGNED, SIGNED, FLAG = { group = { 0, 0, 1, 2 } }, { group = { 0, 0, 1, -1 } }, { true, true, false }
local GODOT =
  { monitoring = FLAG, monitorable = FLAG, contact_monitor = FLAG, character = { false, false, true } }
local CHOICES = {
  chipmunk = UNSIGNED,
  chipmunk6 = UNSIGNED,
  godot = GODOT,
  godot3 = GODOT,
  unity = {
    layer = { 0, 1, 31 },
    layer_override_priority = { -1, 0, 1 },
    use_full_kinematic_contacts = FLAG,
  },
  defold = {
    group = { "x", "y" },
    mask = { "x", "y", { "x", "y" } },
    event_collision = { true, false },
    event_contact = FLAG,
  },
  rapier = { events = FLAG, types = { 0xf, 0xf, 0x1, 0xee2f }, dominance = { 0, 0, 0, -1 } },
}

function filters.pick(list)
  return list[math.random(#list)]
end

-- Few bits, the highest among them, so that masks often meet and often miss.
local function random_bits(rules)
  local value = 0
  for _, bit in ipairs { 0, 1, (WIDTHS[rules] or 32) - 1 } do
    value = value | math.random(0, 1) << bit
  end
  return math.random(6) == 1 and ~value or value
end

function filters.random_filter(rules)
  local filter, choices, fields = {}, CHOICES[rules] or SIGNED, {}
  for field in pairs(choices) do
    fields[#fields + 1] = field
  end
  table.sort(fields)
  for _, field in ipairs(fields) do
    filter[field] = filters.pick(choices[field])
  end
  for _, field in ipairs(BIT_FIELDS[rules] or MASKS) do
    filter[field] = math.random(8) > 1 and random_bits(rules) or nil
  end
  return filter
end

-- Returns a setup, and its layers' names: "l1", "l2" and so on.
function filters.random_setup(rules, count)
  local names, layers, relations = {}, {}, { collide = {}, sense = {}, ignore = {} }
  for i = 1, count do
    names[i] = "l" .. i
    if rules == "pairs" then
      for j = 1, i do
        local lists = relations[filters.pick { "collide", "sense", "ignore" }]
        lists[names[i]] = lists[names[i]] or {}
        table.insert(lists[names[i]], names[j])
      end
    else
      layers[names[i]] = filters.random_filter(rules)
    end
  end
  relations.layers = names
  return rules == "pairs" and relations or { rules = rules, layers = layers }, names
end

local function pushes(a, b)
  return a and b and "both" or a and "a" or b and "b" or "none"
end

-- Adds two circles of radius 1, 1.5 apart, named "a" and "b". A side has `type`, `sensor`, and `layer` or
-- `filter`. A link is "none", "same_body", "ignore", "joint_collide", "joint_no_collide" or "joint_default".
function filters.pair(world, a, b, link)
  local function add(body, name, side, x)
    body:shape {
      name = name,
      circle = 1,
      offset = { x, 0 },
      sensor = side.sensor,
      layer = side.layer,
      filter = side.filter,
    }
    return body
  end
  local body_a = add(world:body { type = a.type }, "a", a, 0)
  if link == "same_body" then return body_a, add(body_a, "b", b, 1.5) end
  local body_b = add(
    world:body { type = b.type, position = { 1.5, 0 }, ignore = link == "ignore" and body_a or nil },
    "b",
    b,
    0
  )
  if link and link:find "^joint" then
    local collide = ({ joint_collide = true, joint_no_collide = false })[link]
    return body_a,
      body_b,
      world:joint { type = "slide", a = body_a, b = body_b, min = 0, max = 100, collide = collide }
  end
  return body_a, body_b
end

-- What three steps do to such a pair: whether a handler heard of it, and which bodies moved. Checks that the
-- log says the same.
function filters.observe(world, body_a, body_b)
  local notify, start_a, start_b = false, body_a:position(), body_b:position()
  world:on("begin", function()
    notify = true
  end)
  world:step(3)
  local seen =
    { notify = notify, pushes = pushes(body_a:position() ~= start_a, body_b:position() ~= start_b) }
  local begun = world:events { event = "begin", a = "a", b = "b" }
  assert.equal((seen.notify or seen.pushes ~= "none") and 1 or 0, #begun)
  if begun[1] then assert.same(seen, filters.outcome(begun[1])) end
  return seen
end

-- The two fields that verdicts, log records and the JSON of `matrix` share.
function filters.outcome(record)
  return { notify = record.notify, pushes = record.pushes }
end

-- Checks that a text holds each of some plain pieces.
function filters.holds(text, ...)
  for _, piece in ipairs { ... } do
    assert.is_true(
      tostring(text):find(piece, 1, true) ~= nil,
      ("%q is not in %q"):format(piece, tostring(text))
    )
  end
end

-- Checks that a call raises an error with each of some plain pieces.
function filters.refused(call, ...)
  local ok, message = pcall(call)
  assert.is_false(ok, "expected an error with " .. tostring((...)))
  filters.holds(message, ...)
end

return filters
