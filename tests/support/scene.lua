-- Small scenes and checks that the specs of the simulation share.
local assert = require "luassert"
local carom = require "carom"

local scene = {}

--- A world with gravity and a static ground whose top is y = 0.
function scene.ground(options)
  options = options or {}
  options.gravity = options.gravity or { 0, -900 }
  local world = carom.world(options)
  return world, world:body { name = "ground", type = "static", position = { 0, -10 }, box = { 2000, 20 } }
end

--- The same, with a crate that rests on the ground from the first step.
function scene.rest(options)
  local world, ground = scene.ground(options)
  return world, world:body { name = "crate", position = { 0, 9.95 }, box = { 20, 20 } }, ground
end

--- A world without gravity, where a ball at 300 px/s reaches a wall at about step 9.
function scene.throw(options)
  local world = carom.world(options or {})
  local wall = world:body { name = "wall", type = "static", position = { 52, 0 }, box = { 10, 100 } }
  return world, world:body { name = "ball", velocity = { 300, 0 }, circle = 6 }, wall
end

--- The log as lines such as "3 separate ground crate moved".
function scene.log(world, query)
  local lines = {}
  for i, e in ipairs(world:events(query or {})) do
    lines[i] = table.concat({ e.step, e.event, e.a, e.b, e.reason }, " ")
  end
  return lines
end

--- Returns a list that gains "kind a b" at each call of a handler of these kinds.
function scene.calls(world, kinds)
  local calls = {}
  for _, kind in ipairs(kinds) do
    world:on(kind, function(a, b)
      calls[#calls + 1] = ("%s %s %s"):format(kind, a:name(), b:name())
    end)
  end
  return calls
end

function scene.names(handles)
  local names = {}
  for i, handle in ipairs(handles) do
    names[i] = handle:name()
  end
  return names
end

function scene.near_vector(expected, actual, tolerance, label)
  assert.near(expected[1], actual[1], tolerance or 1e-9, "x " .. (label or ""))
  assert.near(expected[2], actual[2], tolerance or 1e-9, "y " .. (label or ""))
end

--- Checks that `fn` raises a message that starts with a line of the spec and holds every fragment.
function scene.refuses(fn, ...)
  local ok, message = pcall(fn)
  assert.is_false(ok, "expected an error that mentions " .. table.concat({ ... }, ", "))
  assert.matches("^[^\n]*_spec%.lua:%d+: ", message)
  for _, fragment in ipairs { ... } do
    assert.matches(fragment, message:match "_spec%.lua:%d+: (.*)", 1, true)
  end
end

function scene.between(low, high)
  return low + (high - low) * math.random()
end

return scene
