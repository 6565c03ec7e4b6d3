-- One scene in two worlds, of which only the first may sleep.
local assert = require "luassert"
local carom = require "carom"
local core = require "carom.core"

local Twins = {}
Twins.__index = Twins

local SLOP = 0.1

local function describe_event(e)
  return table.concat({ e.step, e.event, e.a, e.b, e.a_shape_id, e.b_shape_id, e.reason }, " ")
end

local function log_of(world)
  local lines = {}
  for i, e in ipairs(world:events {}) do
    lines[i] = describe_event(e)
  end
  return lines
end

local function state_of(body)
  local x, y = body:position()
  local vx, vy = body:velocity()
  -- Each is a length: a speed counts by what it does in ten steps, and an angle at an arm of 10.
  return { x, y, body:angle() * 10, vx / 6, vy / 6, body:angular_velocity() * 10 / 6 }
end

local function touches_of(body)
  local names = {}
  for i, touch in ipairs(body:contacts()) do
    names[i] = ("%d %s"):format(touch.shape:id(), touch.solid)
  end
  table.sort(names)
  local ground = body:grounded()
  return table.concat(names, ", ") .. (ground and " on " .. ground:id() or "")
end

--- Calls fn(world, things) for each world. `things` is what the scene's builder returned.
function Twins:each(fn)
  for i, world in ipairs(self.worlds) do
    fn(world, self.things[i])
  end
end

function Twins:sleeping()
  return core.info(self.worlds[1]).sleeping
end

--- Steps both until this many bodies sleep in the first.
function Twins:settle(count)
  for _ = 1, 600 do
    if self:sleeping() >= count then break end
    self.worlds[1]:step()
    self.worlds[2]:step()
  end
  assert.equal(count, self:sleeping(), "bodies asleep")
  assert.equal(0, core.info(self.worlds[2]).sleeping)
end

--- The first difference between the two, in words, or nil. Poses may differ by the slop.
function Twins:difference()
  local ours, theirs = self.worlds[1]:bodies(), self.worlds[2]:bodies()
  if #ours ~= #theirs then return "they have other bodies" end
  for i, body in ipairs(ours) do
    local state, expected = state_of(body), state_of(theirs[i])
    for k, name in ipairs { "x", "y", "angle", "vx", "vy", "spin" } do
      if math.abs(state[k] - expected[k]) > SLOP then
        return ("%s of %s is %g, and not %g"):format(name, body, state[k], expected[k])
      end
    end
    local touches, wanted = touches_of(body), touches_of(theirs[i])
    if touches ~= wanted then return ("%s touches %s, and not %s"):format(body, touches, wanted) end
  end
  local log, expected = log_of(self.worlds[1]), log_of(self.worlds[2])
  for i = 1, math.max(#log, #expected) do
    if log[i] ~= expected[i] then return ("it logged %s, and not %s"):format(log[i], expected[i]) end
  end
end

--- Steps both, and requires them to agree after each step.
function Twins:agree(steps)
  for _ = 1, steps do
    self.worlds[1]:step()
    self.worlds[2]:step()
    local difference = self:difference()
    if difference then
      error(("with sleeping, in step %d: %s"):format(self.worlds[1]:steps(), difference), 2)
    end
  end
end

--- `build(world)` makes the scene. `options` are the worlds', by default with gravity.
return function(build, options)
  local twins = setmetatable({ worlds = {}, things = {} }, Twins)
  for i, sleep in ipairs { true, false } do
    local all = { gravity = { 0, -900 }, sleep = sleep }
    for key, value in pairs(options or {}) do
      all[key] = value
    end
    twins.worlds[i] = carom.world(all)
    twins.things[i] = build(twins.worlds[i])
  end
  return twins
end
