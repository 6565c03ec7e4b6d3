-- Single figures: large worlds, long runs and the limits. features.lua says how each is run.
local carom = require "carom"
local core = require "carom.core"
local parts = require "bench.probes.parts"
local random = require "bench.scenes.random"

local cases = {}

local function case(name, prepare)
  cases[name] = { prepare = prepare }
end

local function refused(work)
  return function()
    local passed, message = pcall(work)
    assert(not passed and message:find "%d%d%d%d%d%d%d", message or "no limit was met")
  end
end

case("loose", function(count)
  return function()
    parts.loose(count):step(10)
  end
end)

case("contacts", function(count)
  local side = math.ceil(math.sqrt(count))
  local world = parts.flicker(side)
  return function()
    world:step()
    assert(core.info(world).events == side * side)
  end
end)

case("events", function(count)
  return select(2, parts.eventful(count))
end)

case("write_log", function(count)
  local world, run = parts.eventful(count)
  run()
  return function()
    core.write_log(world, assert(io.tmpfile()), "jsonl", 1)
  end
end)

case("worlds", function(count)
  return function()
    for _ = 1, count do
      parts.resting(2)
    end
  end
end)

case("short_lived", function(count)
  local world, sparks = carom.world { keep_log = false }, {}
  world:body { type = "static", box = { 4000, 20 }, sensor = true }
  return function()
    for _ = 1, math.ceil(count / 100) do
      for i = 1, 100 do
        if sparks[i] then sparks[i]:destroy() end
        sparks[i] = world:body { name = "spark", position = { i * 10, 0 }, circle = 2 }
      end
      world:step()
    end
  end
end)

case("getter_garbage", function(count)
  local crate = select(2, parts.resting(1))[1]
  local function read()
    return crate:position(), crate:velocity(), crate:angle(), crate:name(), crate:mass(), crate:grounded()
  end
  return function()
    collectgarbage "stop"
    read()
    local before = collectgarbage "count"
    for _ = 1, count do
      read()
    end
    return (collectgarbage "count" - before) * 1024 // count
  end
end)

case("tiles", parts.merged_cave)

-- Ten seconds, with a character for each 1,000 tiles. Each turns round once a second.
case("characters", function(count)
  local rows, world, walkers = parts.cave(count), carom.world { gravity = { 0, -900 } }, {}
  world:tiles { size = 16, rows = rows, legend = { ["#"] = {} } }
  while #walkers < count / 1000 do
    local column, row = math.floor(random() * #rows) + 1, math.floor(random() * #rows) + 1
    if rows[row]:sub(column, column) == "." then
      local position = { 16 * column - 8, 16 * (#rows - row) + 8 }
      walkers[#walkers + 1] =
        world:body { position = position, box = { 10, 14 }, character = { step_height = 16 } }
    end
  end
  world:step()
  return function()
    for second = 1, 10 do
      for i, walker in ipairs(walkers) do
        walker:walk((i + second) % 2 == 0 and 100 or -100)
      end
      world:run(1)
    end
  end
end)

local TMX = [[<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="SIDE" height="SIDE" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <tile id="0"><properties><property name="collidable" type="bool" value="true"/></properties></tile>
 </tileset>
 <layer id="1" name="cave" width="SIDE" height="SIDE"><data encoding="csv">CELLS</data></layer>
</map>]]

local function load_tmx(text)
  local world, name = carom.world(), os.tmpname()
  local path = name .. ".tmx"
  local file <close> = assert(io.open(path, "w"))
  assert(file:write(text):flush())
  return function()
    world:tiled(path)
    world:step()
    assert(os.remove(path) and os.remove(name) and world:find "*")
  end
end

case("tiled", function(count)
  local rows = parts.cave(count)
  local cells = table.concat(rows, "\n"):gsub("[#.]", { ["#"] = "1,", ["."] = "0," }):sub(1, -2)
  return load_tmx((TMX:gsub("%u%u%u%u+", { SIDE = #rows, CELLS = cells })))
end)

case("tiled_objects", function(count)
  local objects = {}
  for i = 1, count do
    local x, y = table.unpack(parts.grid(i, count, 20))
    objects[i] = ([[<object x="%g" y="%g"><properties><property name="friction" value="0.5"/></properties>
      <polygon points="0,0 9,0 9,9 5,4 0,9"/></object>]]):format(x, y)
  end
  local map = TMX:gsub("%u%u%u%u+", { SIDE = 1, CELLS = 0 }):gsub("</map>", "")
  return load_tmx(map .. "<objectgroup>" .. table.concat(objects) .. "</objectgroup></map>")
end)

case("too_many_bodies", function()
  local world, options = carom.world(), { type = "static" }
  return refused(function()
    while true do
      world:body(options)
    end
  end)
end)

case("too_many_contacts", function()
  local world = parts.flicker(10000)
  return refused(function()
    world:step()
  end)
end)

case("too_many_events", function()
  return refused(select(2, parts.eventful(1e9)))
end)

return cases
