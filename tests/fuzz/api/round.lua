-- One round of the API fuzzer: a world, a number of random calls in and out of handlers, and the checks.
local calls = require "api.calls"
local carom = require "carom"
local checks = require "api.checks"
local options = require "api.options"
local values = require "api.values"

local pick, chance = values.pick, values.chance

local RULES = require("carom.filters.rules").names
local CONTACT_FIELDS =
  { "point", "normal", "speed", "depth", "friction", "elasticity", "surface_velocity", "reason" }
-- These write to the path in their first argument, so junk must not take its place.
local WRITERS = { picture = true, plot = true }
local RESULT_KINDS = {
  body = "body",
  shape = "shape",
  joint = "joint",
  on = "handler",
  after = "task",
  every = "task",
  task = "task",
}
local MOST_BODIES = 24

local Round = {}
Round.__index = Round

--- Adds a call's outcome to the transcript that two runs must agree on.
function Round:note(method, ok, ...)
  local words = { method }
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    assert(value == value or method == "data", method .. " returned NaN")
    words[i + 1] = math.type(value) and ("%a"):format(value) or type(value)
  end
  if not ok then
    checks.error_message(...)
    words[2] = (...):match "[^\n]*"
    self.refused = self.refused + 1
  end
  self.transcript[#self.transcript + 1] = table.concat(words, " ")
  if self.trace then print(self.transcript[#self.transcript]) end
  return ok, ...
end

local function pass_on(...)
  return ...
end

--- A receiver that is a function is the call itself.
local function invoke(receiver, method, ...)
  -- No tail call, so that errors have a line of this file to name.
  if type(receiver) == "function" then return pass_on(receiver(...)) end
  return pass_on(receiver[method](receiver, ...))
end

function Round:call(receiver, method, ...)
  if not receiver then return false, nil end
  local v, arguments = self.values, table.pack(...)
  if arguments.n > 0 then
    local i = math.random(arguments.n)
    if i > 1 or not WRITERS[method] then arguments[i] = v:spoil(arguments[i]) end
  end
  self.left = self.left - 1
  local ok, result =
    self:note(method, pcall(invoke, receiver, method, table.unpack(arguments, 1, arguments.n)))
  if self.coverage then self.coverage:note(receiver, method, arguments, ok, result) end
  if ok and receiver == v.world or method == "shape" and ok then
    if RESULT_KINDS[method] then v:keep(RESULT_KINDS[method], result) end
    if method == "body" and not v.world:closed() then self:welcome(result) end
  end
  return ok, ok and result
end

--- Keeps a new body's shape, and the world small.
function Round:welcome(body)
  local shape = body:shapes()[1]
  if shape then self.values:keep("shape", shape) end
  local bodies = self.values.world:bodies()
  if #bodies > MOST_BODIES then self:call(pick(bodies), "destroy") end
end

--- One random call. A failed check is kept, since the caller may be a handler whose errors are expected.
function Round:meddle()
  if self.left <= 0 or self.depth >= 8 then return end
  self.depth = self.depth + 1
  local ok, fault = pcall(function()
    self:call(pick(calls)(self.values))
  end)
  self.depth = self.depth - 1
  self.fault = self.fault or not ok and fault
  if self.eager and self.left % 25 == 0 then collectgarbage() end
end

function Round:react(a, b, contact)
  local v = self.values
  if self.left <= 0 or not chance(self.zeal) then return end
  v:keep("contact", contact)
  v:keep("body", pick { a, b })
  local roll = math.random(20)
  if roll == 1 then error "a handler's own error" end
  if roll == 2 then self:call(pick { a, b, contact:shapes() }, "destroy") end
  if roll == 3 then contact[pick { "friction", "elasticity" }] = v:spoil(v:number(0, 1)) end
  if roll == 4 then self:call(pick { a, b }, "set_type", v.body_type()) end
  if roll == 5 then contact.surface_velocity = v:spoil(v:point(50)) end
  if roll == 6 then self:note("contact", true, contact[pick(CONTACT_FIELDS)]) end
  self:meddle()
  return not chance(0.1)
end

function Round:open(seed, scratch)
  local function meddle()
    self:meddle()
  end
  local v = values.new(RULES[seed % #RULES + 1], meddle)
  self.values, self.zeal = v, pick { 0.02, 0.2, 1 }
  v.stranger = carom.world():body {}
  v.react = function(...)
    return self:react(...)
  end
  v.round, v.scratch = self, scratch
  local settings = options.world(v)
  v.world = carom.world(settings)
  self.keeps_log = settings.keep_log ~= false
  if self.coverage then self.coverage:note(carom.world, "world", { settings }, true) end
  for _, kind in ipairs { "begin", "separate" } do
    v.world:on(kind, function(_, _, contact)
      local ok, fault = pcall(checks.take_turns, self.told, contact, "handlers")
      self.fault = self.fault or not ok and fault
    end)
  end
  for kind, inside in pairs { enter = true, exit = false } do
    v.world:on(kind, function(a, b)
      local key = math.min(a:id(), b:id()) .. "-" .. math.max(a:id(), b:id())
      self.fault = self.fault
        or inside == not not self.entered[key] and ("a stray %s of bodies %s"):format(kind, key)
      self.entered[key] = inside or nil
    end)
  end
  -- With something to land on, bodies pile up and sleep.
  if chance(0.3) then self:call(v.world, "body", options.floor(v)) end
  return v.world
end

--- With every body destroyed, each begin must have had its separate.
function Round:finish(world)
  self.left = 0
  self:note("digest", true, tonumber(world:digest():sub(1, 12), 16))
  local open
  if self.keeps_log then
    open, self.events = checks.log(world)
  end
  -- A world that has diverged can only be read.
  if not pcall(world.step, world, 0) then return end
  if open then checks.contacts(world, open) end
  for _, body in ipairs(world:bodies()) do
    body:destroy()
  end
  assert(not (open and next((checks.log(world)))), "a begin in the log has no separate")
  assert(not next(self.told), "a begin given to a handler has no separate")
  assert(not next(self.entered), "an enter has no exit")
end

--- The plan has `seed`, `calls`, `eager` (collect in full, often), `finalizers` (call from __gc), `trace`,
--- `scratch` (a file that may be written), `coverage` (told of each call).
--- Returns the round, with its `transcript` and its counts of `refused` calls and `events`.
return function(plan)
  local self =
    setmetatable({ transcript = {}, told = {}, entered = {}, depth = 0, refused = 0, events = 0 }, Round)
  self.left, self.eager, self.trace, self.coverage = plan.calls, plan.eager, plan.trace, plan.coverage
  math.randomseed(plan.seed)
  local world = self:open(plan.seed, plan.scratch)
  local finalizer = { __gc = self.values.meddle }
  while self.left > 0 and not self.fault do
    if plan.finalizers then setmetatable({}, finalizer) end
    self:meddle()
  end
  if not self.fault and not world:closed() then self:finish(world) end
  assert(not self.fault, self.fault)
  if chance(0.5) then world:close() end
  return self
end
