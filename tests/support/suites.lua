-- Pieces of the suites that the specs of `carom test` and `carom diff` run.
local lfs = require "lfs"

local suites = {}

suites.FILTERS = [[
return {
  layers = { "ground", "ball", "ghost", "coin" },
  collide = { ground = { "ball" } },
}
]]

-- `drop()` gives a world whose ball falls past a ghost onto the ground. As one line, this moves no others.
suites.PRELUDE = ([[
local carom = require "carom"
local function drop(name, height)
  local world = carom.world { gravity = { 0, -900 }, filters = "filters.lua" }
  world:body { name = "ground", layer = "ground", type = "static", position = { 0, -10 }, box = { 200, 20 } }
  world:body { name = "ghost", layer = "ghost", type = "static", position = { 0, 50 }, box = { 40, 10 } }
  world:body { name = name or "ball", layer = "ball", position = { 0, height or 100 }, circle = 5 }
  return world
end
]]):gsub("\n", " ")

-- A folder's files: the filters, and each spec with the prelude before it.
function suites.with(specs, others)
  local contents = others or {}
  contents["filters.lua"] = suites.FILTERS
  for name, source in pairs(specs) do
    contents[name] = suites.PRELUDE .. source
  end
  return contents
end

-- The sorted names in a folder that match a pattern.
function suites.names(folder, pattern)
  local names = {}
  for name in lfs.dir(folder) do
    if name:find(pattern) then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

function suites.last_line(result)
  return ("\n" .. result.stdout):match "\n([^\n]*)\n$"
end

function suites.holds(whole, part)
  if not whole:find(part, 1, true) then error(("expected %q in:\n%s"):format(part, whole), 2) end
end

return suites
