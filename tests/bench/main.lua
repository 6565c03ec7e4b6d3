-- The benchmark's command line. run.sh prepares what it needs, and runs it from the repository's root.
package.path = "tests/?.lua;tests/?/init.lua;" .. package.path
package.cpath = require("support.cli").carom:match "^.*/" .. "?.so;" .. package.cpath

local accuracy = require "bench.accuracy"
local argparse = require "argparse"
local engines = require "bench.engines"
local features = require "bench.features"
local harness = require "bench.harness"
local peers = require "bench.peers"

-- Adds an option that picks from a list by name, and defaults to all of it.
local function add_choice(command, option, list)
  local names, named = {}, {}
  for i, item in ipairs(list) do
    names[i], named[item.name] = item.name, item
  end
  local all = table.concat(names, ",")
  local function pick(value)
    local picked = {}
    for name in (value .. ","):gmatch "(.-)," do
      if not named[name] then return nil, ("%s takes any of %s, got '%s'"):format(option, all, name) end
      picked[#picked + 1] = named[name]
    end
    return picked
  end
  local help = ("Any of %s. By default, all."):format(table.concat(names, ", "))
  command:option(option, help, all):show_default(false):argname("A,B"):convert(pick)
end

local function among(list, picked)
  local kept, is_picked = {}, {}
  for _, item in ipairs(picked) do
    is_picked[item] = true
  end
  for _, item in ipairs(list) do
    kept[#kept + 1] = is_picked[item] and item or nil
  end
  return kept
end

local function above_zero(convert)
  return function(word)
    local number = convert(word)
    return number and number > 0 and number or nil
  end
end

local PARTS = [[
peers: the eight scenes, in each engine.
accuracy: how far each engine is from rigid motion.
features: every other figure, by section.
quick: carom's scenes, once and small.]]

local parser = argparse("tests/bench/run.sh", "Measures carom, and exits with 1 if a target is missed.")
parser:help_max_width(100)
parser:argument("part", PARTS, "peers"):choices { "peers", "accuracy", "features", "quick" }
add_choice(parser, "--scenes", peers.scenes)
add_choice(parser, "--engines", accuracy.engines)
add_choice(parser, "--sections", features)
parser
  :option("--size", "Multiply each count by this. May be repeated. Below 1, no target is judged.")
  :count("*")
  :convert(above_zero(tonumber))
parser:option("--repeats", "Runs of each command, for a median.", "3"):convert(above_zero(math.tointeger))
parser:flag("--list-engines", "Print the engines that this run needs, and stop."):hidden(true)
parser:epilog "Example:\n   tests/bench/run.sh --scenes swarm --engines carom,pymunk --size 1 --size 10"

local args = parser:parse()
local usable = ({ peers = peers.engines, accuracy = accuracy.engines })[args.part] or { engines.carom }
args.engines = among(usable, args.engines)
if #args.engines == 0 then parser:error(("%s runs in none of those engines"):format(args.part)) end
if args.part == "quick" then args.repeats = 1 end
if #args.size == 0 then args.size = { args.part == "quick" and 0.05 or 1 } end

if args.list_engines then
  for _, engine in ipairs(args.engines) do
    print(engine.name)
  end
  return
end

io.stdout:setvbuf "line"
local missed = 0
for _, size in ipairs(args.size) do
  local bench <close> = harness.new(size, args.repeats)
  if args.part ~= "accuracy" then print(("Size %g, median of %d"):format(size, args.repeats)) end
  if args.part == "accuracy" then
    accuracy.run(bench, args.engines)
  elseif args.part == "features" then
    for _, section in ipairs(args.sections) do
      print("\n" .. section.title)
      local finished, problem = pcall(section.run, bench)
      if not finished then
        io.stderr:write(problem, "\n")
        print "  FAILED, which counts as a missed target"
        missed = missed + 1
      end
    end
  else
    peers.run(bench, args.scenes, args.engines)
  end
  print()
  missed = missed + bench.missed
end
print("Targets missed: " .. missed)
os.exit(missed == 0)
