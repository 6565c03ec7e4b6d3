-- One round of the API fuzzer: a world, a number of random calls in and out of handlers, and the checks.
local calls = require "calls"
local carom = require "carom"
local checks = require "checks"
local values = require "values"

local pick, chance = values.pick, values.chance

local RULES = require("carom.filters.rules").names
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

local function invoke(receiver, method, ...)
  -- No tail call, so that errors have a line of this file to name.
  return table.unpack(table.pack(receiver[method](receiver, ...)))
end

function Round:call(receiver, method, ...)
  if not receiver then return end
  local v, arguments = self.values, table.pack(...)
  if arguments.n > 0 then
    local i = math.random(arguments.n)
    arguments[i] = v:spoil(arguments[i])
  end
  self.left = self.left - 1
  local ok, result =
    self:note(method, pcall(invoke, receiver, method, table.unpack(arguments, 1, arguments.n)))
  if ok and receiver == v.world or method == "shape" and ok then
    if RESULT_KINDS[method] then v:keep(RESULT_KINDS[method], result) end
    if method == "body" and not v.world:closed() then self:welcome(result) end
  end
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
  self:meddle()
  return not chance(0.1)
end

function Round:open(seed)
  local function meddle()
    self:meddle()
  end
  local v = values.new(RULES[seed % #RULES + 1], meddle)
  self.values, self.zeal = v, pick { 0.02, 0.2, 1 }
  v.stranger = carom.world():body {}
  v.react = function(...)
    return self:react(...)
  end
  v.world = carom.world {
    filters = v:setup(),
    gravity = { 0, pick { 0, -900 } * v.unit },
    continuous = chance(0.8),
    hz = pick { 60, 60, 15, 240 },
  }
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
  return v.world
end

--- With every body destroyed, each begin must have had its separate.
function Round:finish(world)
  self.left = 0
  self:note("digest", true, tonumber(world:digest():sub(1, 12), 16))
  local open, events = checks.log(world)
  self.events = events
  -- A world that has diverged can only be read.
  if not pcall(world.step, world, 0) then return end
  checks.contacts(world, open)
  for _, body in ipairs(world:bodies()) do
    body:destroy()
  end
  assert(not next((checks.log(world))), "a begin in the log has no separate")
  assert(not next(self.told), "a begin given to a handler has no separate")
  assert(not next(self.entered), "an enter has no exit")
end

--- Options: `seed`, `calls`, `eager` (collect in full, often), `finalizers` (call from __gc), `trace`.
--- Returns the round, with its `transcript` and its counts of `refused` calls and `events`.
return function(options)
  local self =
    setmetatable({ transcript = {}, told = {}, entered = {}, depth = 0, refused = 0, events = 0 }, Round)
  self.left, self.eager, self.trace = options.calls, options.eager, options.trace
  math.randomseed(options.seed)
  local world = self:open(options.seed)
  local finalizer = { __gc = self.values.meddle }
  while self.left > 0 and not self.fault do
    if options.finalizers then setmetatable({}, finalizer) end
    self:meddle()
  end
  if not self.fault and not world:closed() then self:finish(world) end
  assert(not self.fault, self.fault)
  if chance(0.5) then world:close() end
  return self
end
