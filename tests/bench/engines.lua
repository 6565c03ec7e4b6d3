-- The engines that are compared. `command` runs the engine's driver in a folder, with these arguments.
local engines = {
  carom = {
    name = "carom",
    title = "carom",
    command = function(bench, folder, ...)
      return { bench.carom, "run", "--quiet", folder .. "/with_carom.lua", ... }
    end,
  },
  love = {
    name = "love",
    title = "LÖVE",
    is_peer = true,
    command = function(_, folder, ...)
      return { "love", folder, ... }
    end,
  },
  pymunk = {
    name = "pymunk",
    title = "pymunk",
    is_peer = true,
    command = function(_, folder, ...)
      return { os.getenv "PYTHON" or "python3", folder .. "/with_pymunk.py", ... }
    end,
  },
  box2d = {
    name = "box2d",
    title = "Box2D",
    is_peer = true,
    command = function(bench, _, ...)
      return { bench.build .. "bench_box2d", ... }
    end,
  },
}

function engines.titles(chosen)
  local titles = {}
  for i, engine in ipairs(chosen) do
    titles[i] = engine.title
  end
  return titles
end

return engines
