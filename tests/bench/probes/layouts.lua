-- The same number of bodies, spread in ways that are hard for one kind of pair finder or another.
local carom = require "carom"
local parts = require "bench.probes.parts"
local random = require "bench.scenes.random"

local cases = {}

-- `describe(i, count)` gives the i-th body's place, and any other options.
local function layout(label, describe)
  local function prepare(count)
    local world = carom.world()
    for i = 1, count do
      local options = describe(i, count)
      options.circle, options.velocity = options.circle or 5, parts.drift(20)
      world:body(options)
    end
    return function()
      world:step(30)
    end
  end
  cases[#cases + 1] = { label = label, count = 3000, prepare = prepare }
end

layout("square", function(i, count)
  return { position = parts.grid(i, count, 20) }
end)

layout("tall", function(i)
  return { position = { i % 3 * 20, i // 3 * 20 } }
end)

layout("wide", function(i)
  return { position = { i // 3 * 20, i % 3 * 20 } }
end)

layout("a tall arm and a wide one", function(i)
  return { position = i % 2 == 0 and { 0, i * 10 } or { i * 10 + 10, 0 } }
end)

layout("clusters far apart", function(i, count)
  local cluster, place = parts.grid(i % 9 + 1, 9, 1e6), parts.grid(i // 9 + 1, count / 9, 20)
  return { position = { cluster[1] + place[1], cluster[2] + place[2] } }
end)

layout("mixed sizes, 0.5 to 200", function(i, count)
  local large = i % 500 == 0
  return { position = parts.grid(i, count, 20), circle = large and 200 or 0.5 + 8 * random(), sensor = large }
end)

layout("a group for each body", function(i, count)
  return { position = parts.grid(i, count, 20), filter = { group = i } }
end)

layout("one group, all in one place", function()
  return { position = parts.drift(10), filter = { group = 1 } }
end)

return cases
