-- What a replay of 1,000 moving bodies for 1,000 steps costs: its size, the time that recording and writing
-- it adds to the run, and the time that Chromium takes to open it.

local BIN = [[
  local bodies, steps = tonumber(arg[1]), tonumber(arg[2])
  local world = require("carom").world { gravity = { 0, %d } }
  local walls = { { 0, 0 }, { %d, 0 }, { %d, 1000 }, { 0, 1000 }, { 0, 0 } }
  world:body { name = "bin", type = "static", chain = walls, rounding = 5, friction = %s }
  for i = 0, bodies - 1 do
    local position = { 15 + i %% 40 * %s + math.random(), 20 + i // 40 * %s }
    local velocity = { math.random(-100, 100), math.random(-100, 100) }
    world:body { name = "ball", position = position, velocity = velocity, %s }
  end
  world:step(steps)
]]

-- A pile makes the most contacts. In a gas every body keeps moving, and the run itself is cheap.
local SCENES = {
  { name = "pile", source = BIN:format(-900, 470, 470, 0.6, 11, 12, "circle = 5") },
  { name = "gas", source = BIN:format(0, 1000, 1000, 0, 24, 38, "circle = 3, elasticity = 1") },
}

local function report_opening(bench, label, page)
  if bench.skip_without_browser(label) then return end
  local milliseconds = tonumber(bench.run({ "node", "tests/browser/open_time.js", page }).output)
  bench.report(label, milliseconds / 1000, "s", { at_most = 2 })
end

return function(bench)
  for _, scene in ipairs(SCENES) do
    local script, page = bench.write(scene.name .. ".lua", scene.source), bench.path(scene.name .. ".html")
    local plain = { bench.carom, "run", "--quiet", script, bench.sized(1000), bench.sized(1000) }
    local without, with =
      bench.compare(plain, table.move(plain, 1, #plain, 1, { [7] = "--replay", [8] = page }))
    local file <close> = assert(io.open(page))
    local label = "replay of a " .. scene.name
    bench.report(label .. ": page", file:seek "end" / 1e6, "MB", { at_most = 10 })
    bench.report(label .. ": time added", (with.seconds / without.seconds - 1) * 100, "%", { at_most = 15 })
    if bench.scale == 1 then report_opening(bench, label .. ": opens in", page) end
  end
end
