--- `carom.expect(world)`: assertions on a world's log and state.

local core = require "carom.core"
local new_call = require "carom.expect.evidence"
local words = require "carom.expect.words"

local contact = require "carom.expect.contact"
local present = require "carom.expect.present"
local sequence = require "carom.expect.sequence"

--- Most scripts check neither motion nor golden files, and start sooner without their modules.
---@param module string
---@param name string
---@return fun(call: carom.expect.Call, ...): any
local function lazy(module, name)
  return function(...)
    return require(module)[name](...)
  end
end

---@type table<string, fun(call: carom.expect.Call, ...): any>
local METHODS = {
  contact = contact.contact,
  no_contact = contact.no_contact,
  sequence = sequence.sequence,
  before = sequence.before,
  always = lazy("carom.expect.bounds", "always"),
  eventually = lazy("carom.expect.bounds", "eventually"),
  inside = lazy("carom.expect.motion", "inside"),
  at_rest = lazy("carom.expect.motion", "at_rest"),
  only = require "carom.expect.only",
  touching = present.touching,
  apart = present.apart,
  near = present.near,
  golden = lazy("carom.expect.golden", "golden"),
}

--- An argument that is dropped in silence would weaken the check, as options given to `apart` would.
--- A method that is not listed takes two.
local ARGUMENTS = { contact = 3, no_contact = 3, sequence = 1, only = 1, near = 3 }

local methods = setmetatable({}, {
  __index = function(_, name)
    if type(name) ~= "string" then return nil end
    local input = require "carom.import.input"
    local _, problem = pcall(input.refuse_unknown, "method", name, input.keys(METHODS))
    core.raise("expect: " .. problem)
  end,
})
local Expect = { __index = methods, __name = "carom.Expect" }

for name, method in pairs(METHODS) do
  methods[name] = function(self, ...)
    if getmetatable(self) ~= Expect then
      core.raise(("expect:%s: call it with a colon, on what carom.expect(world) returns"):format(name))
    end
    local call = new_call(self.world, name)
    local extra = (ARGUMENTS[name] or 2) + 1
    if select(extra, ...) ~= nil then call:refuse("argument %d is one too many", extra) end
    return method(call, ...)
  end
end

---@param world carom.World
---@return carom.Expect
return function(world)
  if core.type(world) ~= "world" then
    core.raise("carom.expect: expected a world, got " .. words.exact(world))
  end
  return setmetatable({ world = world }, Expect)
end
