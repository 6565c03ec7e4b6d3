-- Random arguments for one round of the API fuzzer: mostly plausible, at times extreme or plain wrong.
local Values = {}
Values.__index = Values

local random = math.random

local NAMES = { "red", "green", "blue", "", 'odd "\n\0\255' }
local LAYERS = { "red", "water", "earth" }
local GEOMETRIES = { "circle", "circle", "circle", "box", "box", "box", "polygon", "chain", "segment" }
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
  unity = { "mask", "include_layers", "exclude_layers", "force_receive_layers" },
  defold = { "mask" },
  rapier = { "category", "mask", "solver_mask", "types" },
  matter = { "category", "mask" },
  pairs = {},
}
local NO_GROUPS = { pairs = true, godot = true, godot3 = true, unity = true, defold = true, rapier = true }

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

function Values:velocity()
  return self:point(pick { 50, 300, 300, 5000 })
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
  local filter = {
    group = chance(0.3) and not NO_GROUPS[self.rules] and random(self.rules:find "chipmunk" and 0 or -2, 2)
      or nil,
  }
  for _, field in ipairs(FILTER_FIELDS[self.rules]) do
    filter[field] = pick { "all", "all", "all", 0, 1, 2, 3 }
  end
  return filter
end

--- Sets each optional key, given as name and value in turn, with some probability; then may spoil one key.
function Values:options(options, ...)
  local optional = table.pack(...)
  for i = 1, optional.n, 2 do
    if chance(0.25) then options[optional[i]] = optional[i + 1] end
  end
  if chance(self.wrongness) then
    options[chance(0.9) and optional[random(optional.n // 2) * 2 - 1] or "mistake"] = self:junk()
  end
  return options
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

function Values:shape()
  local kind = pick(GEOMETRIES)
  local options = { [kind] = self:spoil(self:geometry(kind)) }
  if self.rules == "pairs" or chance(0.3) then
    options.layer = Values.layer()
  else
    options.filter = self:filter()
  end
  -- stylua: ignore
  return self:options(options,
    "name", pick(NAMES), "offset", self:point(10), "rounding", kind ~= "circle" and self:length(0, 3) or nil,
    "density", self:number(0.001, 0.1), "friction", self:number(0, 1), "elasticity", self:number(0, 1),
    "rolling_resistance", self:number(0, 1),
    "surface_velocity", self:point(50), "sensor", true, "one_way", chance(0.5) and self:point(1) or nil)
end

function Values.body_type()
  return pick { "dynamic", "dynamic", "dynamic", "kinematic", "static" }
end

function Values:body()
  local options = chance(0.95) and self:shape() or {}
  options.position, options.type = self:point(50), Values.body_type()
  local moves = options.type ~= "static" or nil
  -- stylua: ignore
  return self:options(options,
    "angle", self:number(-4, 4), "velocity", moves and self:velocity(),
    "angular_velocity", moves and self:number(-20, 20), "mass", self:number(0.1, 10),
    "character", { step_height = self:length(0, 10) },
    "moment", self:length(10, 100), "fixed_rotation", true, "gravity_scale", self:number(-1, 2),
    "ignore", self:any "body", "data", {}, "center_of_mass", self:point(10), "enabled", chance(0.6),
    "linear_damping", self:number(0, 5), "angular_damping", self:number(0, 5),
    "ground_friction", self:length(0, 500))
end

function Values:joint()
  local anchor, small, large = self:point(10), self:number(0.1, 1), self:number(1, 3)
  local options = pick {
    { type = "pivot", at = self:point(50) },
    { type = "pivot", at = self:point(50), min = -small, max = large, rate = chance(0.5) and large or nil },
    { type = "prismatic", axis = anchor, min = self:length(-20, 0), rate = self:length(-50, 50) },
    { type = "wheel", axis = anchor, frequency = large, max = self:length(0, 20), rate = large },
    { type = "spring", frequency = large, damping_ratio = small },
    { type = "weld", at = self:point(50) },
    { type = "pin", anchor_a = anchor },
    { type = "slide", anchor_b = anchor, min = self:length(0, 10), max = self:length(10, 60) },
    { type = "spring", length = self:length(0, 40), stiffness = self:number(0, 100), damping = small },
    { type = "groove", groove = { anchor, self:point(40) } },
    { type = "rotary_spring", angle = small, stiffness = large, damping = small },
    { type = "rotary_limit", min = -small, max = large },
    { type = "ratchet", ratchet = small, phase = large },
    { type = "gear", ratio = large, phase = small },
    { type = "motor", rate = large },
  }
  options.a, options.b = self:spoil(self:any "body"), self:any "body"
  -- stylua: ignore
  return self:options(options,
    "collide", chance(0.5), "max_force", self:length(0, 1e4), "break_force", self:length(1, 1e4),
    "max_torque", self:length(0, 1e5), "break_torque", self:length(1, 1e5),
    "on_break", self.meddle, "name", pick(NAMES))
end

--- Adds a geometry to a table of options.
function Values:figure(options, ...)
  local kind = pick(GEOMETRIES)
  options[kind] = self:spoil(self:geometry(kind))
  return self:options(options, "offset", self:point(10), "rounding", self:length(0, 3), ...)
end

function Values:probe()
  if chance(0.5) then return self:any(pick { "body", "shape" }) or pick(NAMES) end
  return self:figure({ position = self:point(50) }, "angle", self:number(-4, 4))
end

function Values:query()
  -- stylua: ignore
  return self:options({},
    "only", self:selector(), "ignore", self:selector(), "sensors", true,
    "as", chance(0.5) and Values.layer() or self:filter())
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

return { new = new, pick = pick, chance = chance }
