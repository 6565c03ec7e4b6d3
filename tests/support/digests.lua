-- Runs a script, and prints the digest of each world that it made.
--
--   carom run digests.lua SCRIPT [eager]
local script = require "carom.script"
local session = require "carom.util.session"

local path = arg[1]
if arg[2] then collectgarbage("generational", 1, 10) end

local worlds, digests = {}, {}
session.watch(function(world)
  worlds[#worlds + 1] = world
end)
session.on_close(function(world)
  digests[world] = world:digest()
end)

local silenced = setmetatable({ print = function() end }, { __index = _G })
local problem = script.call(assert(loadfile(path, "t", silenced)), path, {})
assert(not problem, problem)
for _, world in ipairs(worlds) do
  print(digests[world] or world:digest())
end
