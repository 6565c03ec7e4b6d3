-- What the readers' fuzzer tries. Each format has the `files` of a good sample, and `read`, which takes their
-- folder, uses the result as the commands do, and returns a list of refusals and warnings.
local carom = require "carom"
local difference = require "carom.golden.difference"
local document = require "carom.filters.document"
local explain = require "carom.filters.explain"
local golden_log = require "carom.golden.log"
local input_file = require "carom.input.file"
local layers = require "carom.filters.layers"
local lint = require "carom.filters.tools.lint"
local place = require "carom.filters.place"
local project = require "carom.filters.project"
local samples = require "readers.samples"
local session = require "carom.util.session"
local setups = require "carom.filters.setup"
local source_of = require "carom.filters.tools.source"
local writer = require "carom.filters.tools.writer"

--- What `lint`, `why` and `import` do. The imported file must load.
local function use_project(setup)
  lint(setup)
  local objects = setup.project.objects
  local sides = objects[1] and project.sides(setup, project.label(objects[math.random(#objects)]))
  if sides then explain(setup, sides[1], setup.layers[math.random(#setup.layers)], nil, "a", "b") end
  if #setup.layers > layers.MAX then return end
  local parts = source_of(setup, function(layer)
    return project.members(setup, layer)
  end)
  local imported = math.random(2) == 1 and { writer.json(parts), "out.json" }
    or { writer.lua("", parts), "out.lua" }
  local again, problem = place.catch(function()
    return setups.build(document.parse(table.unpack(imported)))
  end)
  assert(#setup.layers == 0 or #assert(again, problem).layers == #setup.layers, "the import has other layers")
end

local function read_project(folder)
  local complaints = {}
  function session.warn(message)
    complaints[#complaints + 1] = message
  end
  local setup, problem = place.catch(project.read, folder)
  if setup then use_project(setup) end
  complaints[#complaints + 1] = problem
  return complaints
end

local function read_input(folder)
  local recording, problem = input_file.read(folder .. "/run.input")
  if not recording then return { problem } end
  local text = input_file.format(recording)
  assert(input_file.format(assert(input_file.parse(text, "again"))) == text, "it is written back otherwise")
  if next(recording, next(recording)) then return {} end
  local world <close> = carom.world {}
  local taken, refusal = pcall(world.input, world, folder .. "/run.input")
  world:step(40)
  return { not taken and refusal or nil }
end

local function read_golden(folder)
  local old, problem = golden_log.read(folder .. "/old.golden")
  local new, other_problem = golden_log.read(folder .. "/new.golden")
  if not (old and new) then return { problem or other_problem } end
  new.hz = new.hz or 60
  local found = difference.between(old, new, math.random(2) == 1 and 0.1 or nil)
  for _, describe in ipairs(found and { "step", "summary", "lines", "notes" } or {}) do
    difference[describe](found)
  end
  return {}
end

local function map_reader(name)
  return function(folder)
    local world <close> = carom.world { gravity = { 0, -900 } }
    local loaded, problem = pcall(world.tiled, world, folder .. "/" .. name)
    assert(loaded or not world:bodies()[1], "a map that is refused leaves bodies")
    if #world:bodies() < 100 then world:step(2) end
    return { not loaded and problem or nil }
  end
end

return {
  { name = "godot", files = samples.godot, read = read_project },
  { name = "godot3", files = samples.godot3, read = read_project },
  { name = "unity", files = samples.unity, read = read_project },
  { name = "defold", files = samples.defold, read = read_project },
  { name = "input", files = samples.input, read = read_input },
  { name = "golden", files = samples.golden, read = read_golden },
  { name = "tmx", files = samples.maps("cave.tmx", "cave.tsx", "crate.tx"), read = map_reader "cave.tmx" },
  { name = "tmj", files = samples.maps("cave.tmj", "cave.tsx", "crate.tx"), read = map_reader "cave.tmj" },
  { name = "lua map", files = samples.maps "cave.lua", read = map_reader "cave.lua" },
  { name = "packed tmx", files = samples.packed_map, read = map_reader "packed.tmx" },
}
