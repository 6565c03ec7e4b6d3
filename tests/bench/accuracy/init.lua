-- The accuracy table: each scene of rows.lua in each engine, at its usual settings.
--
-- A driver takes a file and a number of steps. After each step it prints a line with every body's x and y.
-- Gravity is 900, the rate is 60 Hz, and the friction of every pair is 0.36. The file has these lines:
--
--   box X Y WIDTH HEIGHT MASS GHOST UPRIGHT   A mass of 0 is static. Two ghosts (1) do not collide, and an
--                                             upright box (1) cannot turn.
--   pivot A B X Y                             joins two boxes, counted from 0, at a point
--   rod A B                                   keeps their centres as far apart as they are
local engines = require "bench.engines"
local harness = require "bench.harness"
local rows = require "bench.accuracy.rows"

local FOLDER = "tests/bench/accuracy"
local SLOP = 0.1
local COLLAPSE = 15

local accuracy = { engines = { engines.carom, engines.love, engines.pymunk, engines.box2d } }

local function describe(row)
  local lines, boxes, scene = {}, 0, {}
  local function add(...)
    lines[#lines + 1] = table.concat({ ... }, " ") .. "\n"
  end
  function scene.box(box)
    add("box", box.x, box.y, box.width, box.height, box.mass, box.ghost and 1 or 0, box.upright and 1 or 0)
    boxes = boxes + 1
    return boxes - 1
  end
  function scene.pivot(a, b, x, y)
    add("pivot", a, b, x, y)
  end
  function scene.rod(a, b)
    add("rod", a, b)
  end
  row.build(scene)
  return table.concat(lines)
end

local function error_of(bench, engine, row, path)
  local steps = math.floor(row.seconds * 60)
  return bench.stream(engine.command(bench, FOLDER, path, steps), function(next_line)
    local samples = {}
    for step = 1, steps do
      samples[step] = harness.positions(next_line())
    end
    return row.error(samples)
  end)
end

local function cell_of(row, length)
  if row.collapse and length > COLLAPSE then return row.collapse end
  if not row.of then return ("%.2f"):format(length) end
  local percent = 100 * length / row.of
  return (percent < 10 and "%.2f%%" or "%.0f%%"):format(percent)
end

-- carom misses a row, which is shown in bold, if its error is more than the slop above the best peer's.
function accuracy.run(bench, chosen)
  harness.print_header("Scene", engines.titles(chosen))
  for _, row in ipairs(rows) do
    local path, errors, cells, best = bench.write("scene.txt", describe(row)), {}, {}, math.huge
    for i, engine in ipairs(chosen) do
      errors[i] = error_of(bench, engine, row, path)
      if engine.is_peer then best = math.min(best, errors[i]) end
    end
    for i, engine in ipairs(chosen) do
      local missed = not engine.is_peer and bench.misses(errors[i], { at_most = best + SLOP })
      cells[i] = (missed and "**%s**" or "%s"):format(cell_of(row, errors[i]))
    end
    harness.print_row(row.title, cells)
  end
end

return accuracy
