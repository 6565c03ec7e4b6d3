--- `carom matrix`
local draw = require "carom.filters.tools.matrix"
local exit = require "carom.terminal.exit"
local filter_file = require "carom.cli.filter_file"
local json = require "carom.util.json"
local layers = require "carom.filters.layers"
local painter = require "carom.terminal.painter"
local verdicts = require "carom.filters.verdicts"

local matrix = {}

---@param command table
function matrix.configure(command)
  filter_file.configure(command)
  filter_file.format(command)
  command:epilog "Example:\n   carom matrix filters.lua --mod friendly_fire.lua"
end

--- One pair a line. There may be 32,896, so each name is encoded once.
---@param setup carom.filters.Setup
---@return table
local function pairs_as_json(setup)
  local quoted, changed, lines = {}, {}, {}
  for _, layer in ipairs(setup.layers) do
    quoted[layer], changed[layer.name] = json.string(layer.name), {}
  end
  for _, change in ipairs(verdicts.changes(setup)) do
    changed[change.a][change.b] = true
  end
  local form = '\n{"a":%s,"b":%s,"notify":%s,"told":"%s","pushes":"%s","solid":%s,"changed":%s}'
  verdicts.each_pair(setup, function(a, b, outcome)
    local modded = changed[a.name][b.name] == true
    lines[#lines + 1] =
      form:format(quoted[a], quoted[b], outcome.notify, outcome.told, outcome.pushes, outcome.solid, modded)
  end)
  return json.raw("[" .. table.concat(lines, ",") .. "\n]")
end

---@param args table
---@return integer
function matrix.run(args)
  local setup = filter_file.load(args, "a matrix")
  if args.format == "json" then
    local fields =
      { name = setup.name, rules = setup.rules, layers = layers.names(setup), pairs = pairs_as_json(setup) }
    print(json.encode(json.object(fields, { "name", "rules", "layers", "pairs" })))
  else
    io.stdout:write(draw(setup, painter(io.stdout)))
  end
  return exit.OK
end

return matrix
