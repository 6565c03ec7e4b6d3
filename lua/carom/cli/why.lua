--- `carom why`
local exit = require "carom.terminal.exit"
local explain = require "carom.filters.explain"
local fields = require "carom.filters.fields"
local filter_file = require "carom.cli.filter_file"
local json = require "carom.util.json"
local layers = require "carom.filters.layers"
local rules = require "carom.filters.rules"
local text = require "carom.util.text"
local verdicts = require "carom.filters.verdicts"

local JSON_ORDER =
  { "a", "b", "rules", "notify", "told", "pushes", "solid", "rule", "reason", "a_filter", "b_filter" }

local why = {}

---@param command table
function why.configure(command)
  filter_file.configure(command)
  command
    :argument("layers", "Two layers, or objects of a project as FILE:NODE; one may be given twice.")
    :argname("LAYER")
    :args(2)
  filter_file.format(command)
  command:epilog "Example:\n   carom why filters.lua shot enemy\n   carom why game hero.tscn:. foe.tscn:Hit"
end

--- A layer, or each filter of a project's object. Nil and perhaps a message if the name stands for nothing.
---@param setup carom.filters.Setup
---@param name string
---@return carom.filters.Layer[]?, string?
local function sides_of(setup, name)
  if setup.index[name] then return { setup.layers[setup.index[name]] } end
  if setup.project then return require("carom.filters.project").sides(setup, name) end
end

---@param setup carom.filters.Setup
---@param name string
---@return carom.filters.Layer[]
local function need_sides(setup, name)
  local sides, problem = sides_of(setup, name)
  return sides
    or exit.need(nil, setup.source .. ": " .. (problem or rules.unknown("layer", name, layers.names(setup))))
end

--- What the reasons call two sides: objects go by their own names, where those tell them apart.
---@param a carom.filters.Layer
---@param b carom.filters.Layer
---@return string, string
local function names_of(a, b)
  local first, second = a.short_name or a.name, b.short_name or b.name
  if first == second and a.name ~= b.name then return a.name, b.name end
  return first, second
end

---@param outcome carom.filters.Outcome
---@param a string
---@param b string
---@return string
local function in_words(outcome, a, b)
  if not outcome.meets then return "they never meet" end
  local pushed = {
    both = "both are pushed",
    none = "neither is pushed",
    a = "only " .. a .. " is pushed",
    b = "only " .. b .. " is pushed",
  }
  local told = {
    both = "the game is told",
    none = "the game is not told",
    a = "only " .. a .. " is told",
    b = "only " .. b .. " is told",
  }
  return pushed[outcome.pushes] .. ", and " .. told[outcome.told]
end

--- The same side before any mod, if it was there.
---@param setup carom.filters.Setup
---@param side carom.filters.Layer
---@return carom.filters.Layer?
local function unmodded(setup, side)
  return setup.base and (sides_of(setup.base, side.name) or {})[1]
end

---@param setup carom.filters.Setup
---@param a carom.filters.Layer
---@param b carom.filters.Layer
local function print_pair(setup, a, b)
  local outcome, lines = verdicts.judge(setup, a, b), select(2, explain(setup, a, b, nil, names_of(a, b)))
  print(
    text.safe(
      ("%s and %s under rule set %s: %s"):format(
        a.name,
        b.name,
        setup.rules,
        in_words(outcome, names_of(a, b))
      )
    )
  )
  local old_a, old_b = unmodded(setup, a), unmodded(setup, b)
  local before = old_a and old_b and verdicts.judge(setup.base, old_a, old_b)
  if before and before ~= outcome then
    lines[#lines + 1] = "without mods, " .. in_words(before, names_of(a, b))
  end
  for _, line in ipairs(lines) do
    print("  " .. text.safe(line))
  end
end

---@param setup carom.filters.Setup
---@param side carom.filters.Layer
---@return table
local function filter_as_json(setup, side)
  local filter = fields.describe(setup, side) --[[@as table]]
  filter.sensor, filter.type = side.sensor, side.type
  return json.object(filter, setup.set.names)
end

---@param setup carom.filters.Setup
---@param a carom.filters.Layer
---@param b carom.filters.Layer
---@return table
local function pair_as_json(setup, a, b)
  local answer = explain(setup, a, b, nil, names_of(a, b)) --[[@as table]]
  answer.a, answer.b, answer.rules, answer.rule =
    a.name, b.name, setup.rules, select(2, verdicts.judge(setup, a, b))
  if setup.project then
    answer.a_filter, answer.b_filter = filter_as_json(setup, a), filter_as_json(setup, b)
  end
  return json.object(answer, JSON_ORDER)
end

--- Of several pairs, the JSON is the first that meets, with all of them under `parts`.
---@param answers table[]
---@return table
local function summary_of(answers)
  if not answers[2] then return answers[1] end
  local chosen = answers[1]
  for i = #answers, 1, -1 do
    if answers[i].notify or answers[i].solid then chosen = answers[i] end
  end
  local summary = json.object(layers.copy(chosen), JSON_ORDER)
  summary.parts = answers
  return summary
end

---@param args table
---@return integer
function why.run(args)
  local setup, answers = filter_file.load(args), {}
  local firsts, seconds = need_sides(setup, args.layers[1]), need_sides(setup, args.layers[2])
  for _, a in ipairs(firsts) do
    for _, b in ipairs(seconds) do
      if args.format == "json" then
        answers[#answers + 1] = pair_as_json(setup, a, b)
      else
        print_pair(setup, a, b)
      end
    end
  end
  if answers[1] then print(json.pretty(summary_of(answers))) end
  return exit.OK
end

return why
