local cli = require "support.cli"
local json = require "dkjson"
local lfs = require "lfs"

local STORED = "tests/stored/0.1.0/"

-- A scratch copy of the stored files.
local function copy()
  local files = {}
  for name in lfs.dir(STORED) do
    if not name:find "^%." then files[name:gsub("%.txt$", "")] = cli.read(STORED .. name) end
  end
  return cli.folder(files)
end

-- Values that come from the solver may change, but a normal must still point the same way.
local TOLERANCES = { point = math.huge, speed = math.huge, impulse = math.huge, normal = 0.01 }

-- A later release may add keys.
local function assert_holds(stored, actual, path, tolerance)
  assert.equal(type(stored), type(actual), path)
  if type(stored) == "number" then return assert.near(stored, actual, tolerance or 0, path) end
  if type(stored) ~= "table" then return assert.equal(stored, actual, path) end
  assert.equal(#stored, #actual, path)
  for key, value in pairs(stored) do
    assert_holds(value, actual[key], path .. "." .. key, tolerance or TOLERANCES[key])
  end
end

-- A log's records, with the events of one step in a fixed order.
local function records_of(log)
  local records = {}
  for line in log:gmatch "[^\n]+" do
    records[#records + 1] = assert(json.decode(line))
  end
  local function key(record)
    return ("%3d %3d %3d %3d"):format(
      record.world,
      record.step or 0,
      record.a_shape_id or 0,
      record.b_shape_id or 0
    )
  end
  table.sort(records, function(a, b)
    return key(a) < key(b)
  end)
  return records
end

describe("what 0.1.0 stored:", function()
  it("golden files are found under their names, and match", function()
    local folder <close> = copy()
    local run = folder:run { "test", "scene_spec.lua" }
    assert.equal(0, run.status, run.stdout)
    assert.matches("2 passed, 0 failed", run.stdout)
  end)

  it("every event of a golden file counts", function()
    local name = "scene_spec.arena.golden"
    local golden = cli.read(STORED .. name)
    for from, to in golden:gmatch "\n()%d[^\n]*()" do
      local folder <close> = copy()
      folder:write(name, golden:sub(1, from - 1) .. golden:sub(to + 1))
      local run = folder:run { "test", "scene_spec.lua" }
      assert.matches("1 passed, 1 failed", run.stdout)
    end
    assert.equal(7, select(2, golden:gsub("\n", "")))
  end)

  it("each key of a log is still written, with the same meaning", function()
    local folder <close> = copy()
    local run = folder:run { "run", "--quiet", "--log", "new.jsonl", "main.lua" }
    assert.equal(0, run.status, run.stderr)
    assert_holds(records_of(folder:read "log.jsonl"), records_of(folder:read "new.jsonl"), "log")
  end)

  for _, case in ipairs {
    { "pairs", "pairs.lua" },
    { "pairs_mod", "pairs.lua", "--mod", "pairs_mod.lua" },
    { "masks", "masks.json" },
    { "masks_mod", "masks.json", "--mod", "masks_mod.json" },
    { "converted", "converted.lua" },
  } do
    it(table.concat(case, " ", 2) .. " gives the same verdicts", function()
      local folder <close> = copy()
      local run = folder:run { "matrix", "--format", "json", table.unpack(case, 2) }
      assert.equal(0, run.status, run.stderr)
      assert_holds(json.decode(folder:read(case[1] .. ".matrix.json")), json.decode(run.stdout), "matrix")
    end)
  end
end)
