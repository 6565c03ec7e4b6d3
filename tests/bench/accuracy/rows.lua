-- The rows of the accuracy table. In each, rigid bodies would give an error of 0.
--
-- `build` describes the scene. `error` takes a list of samples, one for each step, of every body's { x, y },
-- and returns a length. It is shown as a share of `of`, or as `collapse` if it is most of a box.
local distance = require("bench.harness").distance

local HOOK = { x = 0, y = 0 }

local function last(list)
  return list[#list]
end

local function add_floor(scene)
  scene.box { x = 0, y = -50, width = 4000, height = 100, mass = 0 }
end

local function add_hook(scene)
  return scene.box { x = 0, y = 0, width = 2, height = 2, mass = 0, ghost = true }
end

local function rope(title, end_mass)
  local row = { title = title, seconds = 10, of = 195 }
  function row.build(scene)
    local previous = add_hook(scene)
    for i = 1, 20 do
      local mass = i == 20 and end_mass or 1
      local link = scene.box { x = i * 10 - 5, y = 0, width = 10, height = 2, mass = mass, ghost = true }
      scene.pivot(previous, link, i * 10 - 10, 0)
      previous = link
    end
  end
  function row.error(samples)
    local reach = 195
    for _, bodies in ipairs(samples) do
      reach = math.max(reach, distance(last(bodies), HOOK))
    end
    return reach - 195
  end
  return row
end

-- Boxes of 20 with these masses, one on another. The error is how much too low the top one ends.
local function stack(title, masses, stagger, seconds, collapse)
  local row = { title = title, seconds = seconds, collapse = collapse }
  function row.build(scene)
    add_floor(scene)
    for i, mass in ipairs(masses) do
      scene.box { x = i % 2 * stagger, y = i * 20 - 10, width = 20, height = 20, mass = mass }
    end
  end
  function row.error(samples)
    return math.max(0, #masses * 20 - 10 - last(last(samples)).y)
  end
  return row
end

local function tower()
  local masses = {}
  for i = 1, 20 do
    masses[i] = 1
  end
  return stack("Tower of 20: the top sinks", masses, 0.1, 20, "falls")
end

-- A swing takes 1.95 s, so the last 2 s hold a highest point.
local pendulum = { title = "Pendulum: height lost in 10 s", seconds = 10, of = 250 }

function pendulum.build(scene)
  scene.rod(add_hook(scene), scene.box { x = 250, y = 0, width = 16, height = 16, mass = 1 })
end

function pendulum.error(samples)
  local highest = -math.huge
  for step = #samples - 119, #samples do
    highest = math.max(highest, last(samples[step]).y)
  end
  return math.abs(highest)
end

local landing = { title = "Landing: sinks", seconds = 1.5 }

function landing.build(scene)
  add_floor(scene)
  for drop = 20, 115, 5 do
    scene.box { x = drop * 10, y = 18 + drop, width = 18, height = 36, mass = 1, upright = true }
  end
end

function landing.error(samples)
  local deepest = 0
  for _, bodies in ipairs(samples) do
    for i = 2, #bodies do
      deepest = math.max(deepest, 18 - bodies[i].y)
    end
  end
  return deepest
end

return {
  rope("Rope of 20 links: stretch", 1),
  rope("The same, with a 100:1 end load", 100),
  tower(),
  stack("100:1 load at rest: sinks", { 1, 100 }, 0, 5, "to the floor"),
  stack("1,000:1 load at rest: sinks", { 1, 1000 }, 0, 5, "to the floor"),
  pendulum,
  landing,
}
