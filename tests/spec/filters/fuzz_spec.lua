-- Damages good files at random. The reader must refuse each result with its file and line, or make a setup
-- that every tool can use. FUZZ_ROUNDS lengthens the run.
require "carom"
local convert = require "carom.filters.tools.convert"
local document = require "carom.filters.document"
local explain = require "carom.filters.explain"
local filters = require "support.filters"
local lint = require "carom.filters.tools.lint"
local matrix = require "carom.filters.tools.matrix"
local place = require "carom.filters.place"
local rules = require "carom.filters.rules"
local setups = require "carom.filters.setup"

local ROUNDS = tonumber(os.getenv "FUZZ_ROUNDS") or 1000

local PAIRS = [[-- pairs
local solid = { "a", 'b' }
return { name = "n", version = 1, layers = { "a", "b", "c" },
  collide = { a = solid, ["c"] = { "c" } }, sense = { b = "c" } }]]
local MASKS = [[{ "rules": "cocos", "categories": { "a": 1, "b": "0x2" },
  "layers": { "a": { "category": "a", "collision": ["a", "b"], "group": -1 },
    "b": { "category": 2, "contact_test": { "except": "a" } } } }]]
local SAMPLES = {
  { name = "pairs.lua", text = PAIRS },
  { name = "masks.json", text = MASKS },
  {
    name = "masks.lua",
    text = "return " .. MASKS:gsub('"([%w_]+)":', "%1 ="):gsub("%[", "{"):gsub("%]", "}"),
  },
  {
    name = "mod.json",
    text = '{ "target": "n", "add_layers": ["d"], "ignore": { "a": ["b", "d"] } }',
    over = 1,
  },
  {
    name = "mod.lua",
    text = 'return { categories = { "c" }, layers = { b = { collision = ~1 } } }',
    over = 2,
  },
}

-- stylua: ignore
local WORDS = {
  "{}", "[]", "{ {} }", "null", "nil", "true", "false", "0", "-1", "1.5", "1e999", "65536", '""', '"a"',
  '"b"', "0x7fffffffffffffff", '"all"', '"*"', '"%s%d"', '"\\0"', '"\\u00e9"', '"\255"', '"box2d3"',
  '"chipmunk6"', "layers", '"layers"', "except", "target", "rules", "os", "function() end", "[1]",
  "--", "--[[", "/*", "\n", "\\", '"', "(", '"pairs"',
}

local function damage(text)
  local kind, at = math.random(4), math.random(#text + 1)
  if kind == 1 then return text:sub(1, at - 1) .. string.char(math.random(0, 255)) .. text:sub(at + 1) end
  if kind == 2 then return text:sub(1, at - 1) .. text:sub(at + math.random(12)) end
  local first, last = text:find(filters.pick { '%b""', "%b{}", "[%w_]+", "%-?%d+" }, at)
  return text:sub(1, (first or at) - 1) .. filters.pick(WORDS) .. text:sub((last or at) + 1)
end

local function read(sample, text)
  local file = document.parse(text, sample.name, sample.over and true)
  local base = SAMPLES[sample.over]
  return base and setups.apply(read(base, base.text), file) or setups.build(file)
end

local function use(setup)
  assert.is_string(matrix(setup, function(_, mark)
    return mark
  end))
  for _, finding in ipairs(lint(setup)) do
    assert.is_number(finding.line)
  end
  for _, layer in ipairs(setup.layers) do
    assert.is_string(explain(setup, layer, setup.layers[1], nil, "x", "y").reason)
  end
  local conversion, message = convert(setup, rules.sets.spritekit)
  assert.is_string(conversion and conversion.text, message)
end

describe("a damaged filter file is used or refused with its line", function()
  for seed, sample in ipairs(SAMPLES) do
    it(sample.name, function()
      math.randomseed(seed)
      local used = 0
      for _ = 1, ROUNDS do
        local text = sample.text
        for _ = 1, math.random(2) do
          text = damage(text)
        end
        local ok, problem = pcall(function()
          local setup, message = place.catch(read, sample, text)
          if not setup then return assert.matches("^" .. sample.name .. ":%d+: %S", message) end
          used = used + 1
          use(setup)
        end)
        if not ok then
          error(("%s\nfor %q"):format(type(problem) == "table" and problem.message or problem, text))
        end
      end
      assert.is_true(used > 0 and used < ROUNDS)
    end)
  end
end)
