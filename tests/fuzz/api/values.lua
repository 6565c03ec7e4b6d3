-- Random arguments for one round of the API fuzzer: mostly plausible, at times extreme or plain wrong.
local Values = {}
Values.__index = Values

local random = math.random

local NAMES = { "red", "green", "blue", "", 'odd "\n\0\255' }
local LAYERS = { "red", "water", "earth" }
local SPEEDS = { 50, 300, 300, 5000 }
local EXTREMES = { 0, -0.0, 1e-6, -1e-6, 1e-3, 1e4, -1e6, 1e9, -1e9 }
local JUNK = {
  0 / 0,
  math.huge,
  -math.huge,
  1e300,
  1e-300,
  -1,
  math.mininteger,
  math.maxinteger,
  "",
  "12",
  "*",
  true,
  false,
  function() end,
  io.stdout,
}
local FILTER_FIELDS = {
  chipmunk = { "category", "mask" },
  chipmunk6 = { "layers" },
  box2d = { "category", "mask" },
  box2d3 = { "category", "mask" },
  cocos = { "category", "collision", "contact_test" },
  spritekit = { "category", "collision", "contact_test" },
  godot = { "layer", "mask" },
  godot3 = { "layer", "mask" },
  unity = {
    "mask",
    "include_layers",
    "exclude_layers",
    "force_send_layers",
    "force_receive_layers",
    "callback_layers",
  },
  defold = { "mask" },
  rapier = { "category", "mask", "solver_category", "solver_mask", "types" },
  matter = { "category", "mask" },
  pairs = {},
}
local BITS =
  { "all", "all", "all", "all", "all", "all", 0, 1, 2, 3, "0b11", "none", { except = 1 }, { 1, 2 } }
local FLAG, GROUP, RANK = { true, false }, { -2, -1, 0, 1, 2 }, { -1, 0, 1 }
-- The fields that are given only now and then, with the values that each takes.
local RARE_FIELDS = {
  chipmunk = { group = { 0, 1, 2 } },
  chipmunk6 = { group = { 0, 1, 2 } },
  godot = { monitoring = FLAG, monitorable = FLAG, contact_monitor = FLAG, character = FLAG },
  godot3 = { monitoring = FLAG, contact_monitor = FLAG, character = FLAG, infinite_inertia = FLAG },
  unity = { layer = { 0, 1, 31 }, layer_override_priority = RANK, use_full_kinematic_contacts = FLAG },
  defold = { group = LAYERS, event_collision = FLAG, event_contact = FLAG, event_trigger = FLAG },
  rapier = { events = FLAG, dominance = RANK },
  pairs = {},
}
local USUAL_RARE_FIELDS = { group = GROUP }

local function pick(list)
  return list[random(list[1] == nil and 1 or #list)]
end

local function chance(probability)
  return random() < probability
end

--- `meddle` makes some call of its own, for tables that act while they are being read.
local function new(rules, meddle)
  return setmetatable({
    rules = rules,
    meddle = meddle,
    unit = pick { 1, 1, 1 / 32 },
    wildness = pick { 0, 0, 0.002, 0.02 },
    wrongness = pick { 0, 0.01, 0.1 },
    made = { body = {}, shape = {}, joint = {}, handler = {}, contact = {}, task = {} },
  }, Values)
end

--- Remembers a handle. Each list is short, so that old handles are dropped for the collector to find.
function Values:keep(kind, handle)
  local list = self.made[kind]
  list[#list < 24 and #list + 1 or random(#list)] = handle
  return handle
end

function Values:any(kind)
  return pick(self.made[kind])
end

function Values:junk()
  local roll = random(6)
  if roll == 1 then return self:any(pick { "body", "shape", "joint", "handler", "contact" }) end
  if roll == 2 then return pick { {}, { {} }, { pick(JUNK), pick(JUNK) }, { x = 1 }, self.stranger } end
  if roll == 3 then return setmetatable({}, { __index = self.meddle, __len = self.meddle }) end
  return JUNK[random(#JUNK + 1)]
end

--- The value, or now and then something wrong in its place.
function Values:spoil(value)
  if chance(self.wrongness) then return self:junk() end
  return value
end

function Values:number(low, high)
  if chance(self.wildness) then return pick(EXTREMES) end
  local value = low + (high - low) * random()
  -- Whole numbers make shapes coincide and edges line up.
  return chance(0.4) and (value + 5) // 10 * 10 + (low > 0 and low or 0) or value
end

function Values:length(low, high)
  return self:number(low, high) * self.unit
end

function Values:point(range)
  return { self:length(-range, range), self:length(-range, range) }
end

function Values:xy(range)
  return self:length(-range, range), self:length(-range, range)
end

function Values:speed()
  local range = pick(SPEEDS)
  return self:length(-range, range)
end

function Values:velocity()
  return self:point(pick(SPEEDS))
end

function Values.name()
  return pick(NAMES)
end

function Values.flag()
  return chance(0.5)
end

function Values.one_of(_, ...)
  return (select(random(select("#", ...)), ...))
end

--- One of the round's own fields, such as its `meddle`.
function Values:own(field)
  return self[field]
end

--- What `maker` gives, or with the remaining probability nothing.
function Values:maybe(probability, maker)
  if chance(probability) then return maker(self) end
end

--- The values that these makers give, in a list. What is no function stands for itself. One may be spoilt.
function Values:list(...)
  local list = { ... }
  for i, maker in ipairs(list) do
    if type(maker) == "function" then list[i] = maker(self) end
  end
  if chance(self.wrongness / 2) then list[random(#list + 1)] = self:junk() end
  return list
end

function Values.layer()
  return pick(LAYERS)
end

function Values:selector()
  local roll = random(8)
  if roll <= 3 then return "*" end
  if roll == 4 then return { self:selector(), self:selector() } end
  return roll <= 6 and pick(NAMES) or self:any(pick { "body", "shape" }) or "*"
end

function Values:filter()
  local filter = {}
  for _, field in ipairs(FILTER_FIELDS[self.rules]) do
    filter[field] = pick(BITS)
  end
  for field, choices in pairs(RARE_FIELDS[self.rules] or USUAL_RARE_FIELDS) do
    if chance(0.3) then filter[field] = pick(choices) end
  end
  return filter
end

function Values:outline()
  local points, count = {}, random(3, 9)
  for i = 1, count do
    local angle, reach = i * 2 * math.pi / count, self:length(4, 40)
    points[i] = chance(0.05) and self:point(20) or { reach * math.cos(angle), reach * math.sin(angle) }
  end
  return points
end

function Values:geometry(kind)
  if kind == "circle" then return self:length(1, 20) end
  if kind == "box" then return { self:length(1, pick { 40, 200 }), self:length(1, 40) } end
  if kind == "segment" then return { self:point(40), self:point(40) } end
  return self:outline()
end

function Values.body_type()
  return pick { "dynamic", "dynamic", "dynamic", "kinematic", "static" }
end

function Values:setup()
  if self.rules == "pairs" then
    return { layers = LAYERS, collide = { earth = LAYERS, red = { "red" } }, sense = { water = { "red" } } }
  end
  local layers = { red = self:filter(), water = self:filter(), earth = self:filter() }
  return { rules = self.rules, layers = layers }
end

function Values:mod()
  if self.rules ~= "pairs" then return { layers = { [Values.layer()] = self:filter() } } end
  return { [pick { "collide", "sense", "ignore" }] = { [Values.layer()] = { Values.layer() } } }
end

--- `draw.number(0, 1)` is a maker: a function that draws such a number from a round's values.
local draw = {}
for name, method in pairs(Values) do
  draw[name] = function(...)
    local arguments = { ... }
    return function(v)
      return method(v, table.unpack(arguments))
    end
  end
end

return { new = new, pick = pick, chance = chance, draw = draw }
