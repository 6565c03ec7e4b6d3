--- `carom why`
local exit = require "carom.terminal.exit"
local explain = require "carom.filters.explain"
local filter_file = require "carom.cli.filter_file"
local json = require "carom.util.json"
local layers = require "carom.filters.layers"
local rules = require "carom.filters.rules"
local text = require "carom.util.text"
local verdicts = require "carom.filters.verdicts"

local why = {}

---@param command table
function why.configure(command)
  filter_file.configure(command)
  command:argument("layers", "Two layers; one may be given twice."):argname("LAYER"):args(2)
  filter_file.format(command)
  command:epilog "Example:\n   carom why filters.lua shot enemy"
end

---@param setup carom.filters.Setup
---@param name string
---@return carom.filters.Layer
local function find_layer(setup, name)
  local layer = setup.layers[setup.index[name]]
  return layer or exit.need(nil, setup.source .. ": " .. rules.unknown("layer", name, layers.names(setup)))
end

---@param outcome carom.filters.Outcome
---@param a string
---@param b string
---@return string
local function in_words(outcome, a, b)
  if not outcome.meets then return "they never meet" end
  local pushed = { both = "both are pushed", none = "neither is pushed" }
  pushed.a, pushed.b = "only " .. a .. " is pushed", "only " .. b .. " is pushed"
  return pushed[outcome.pushes] .. ", and the game is " .. (outcome.notify and "told" or "not told")
end

---@param args table
---@return integer
function why.run(args)
  local setup = filter_file.load(args)
  local a, b = find_layer(setup, args.layers[1]), find_layer(setup, args.layers[2])
  local outcome, rule = verdicts.judge(setup, a, b)
  local verdict, lines = explain(setup, a, b, nil, a.name, b.name)
  if args.format == "json" then
    local fields = layers.copy(verdict) --[[@as table]]
    fields.a, fields.b, fields.rules, fields.rule = a.name, b.name, setup.rules, rule
    print(
      json.pretty(json.object(fields, { "a", "b", "rules", "notify", "pushes", "solid", "rule", "reason" }))
    )
    return exit.OK
  end
  print(
    text.safe(
      ("%s and %s under rule set %s: %s"):format(
        a.name,
        b.name,
        setup.rules,
        in_words(outcome, a.name, b.name)
      )
    )
  )
  local base = setup.base
  local old_a, old_b = base and base.layers[base.index[a.name]], base and base.layers[base.index[b.name]]
  local before = base and old_a and old_b and verdicts.judge(base, old_a, old_b)
  if before and before ~= outcome then
    lines[#lines + 1] = "without mods, " .. in_words(before, a.name, b.name)
  end
  for _, line in ipairs(lines) do
    print("  " .. text.safe(line))
  end
  return exit.OK
end

return why
