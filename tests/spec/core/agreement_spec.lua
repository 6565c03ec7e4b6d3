local carom = require "carom"
local lfs = require "lfs"
local scene = require "support.scene"

local function read(path)
  local file <close> = assert(io.open(path))
  return file:read "a"
end

local function sorted(set)
  local list = {}
  for name in pairs(set) do
    list[#list + 1] = name
  end
  table.sort(list)
  return table.concat(list, " ")
end

local function matches(text, pattern)
  local set = {}
  for name in text:gmatch(pattern) do
    set[name] = true
  end
  return set
end

local function annotations()
  local texts = {}
  for name in lfs.dir "lua/meta" do
    if name:find "^carom.*%.lua$" then texts[#texts + 1] = read("lua/meta/" .. name) end
  end
  return table.concat(texts, "\n")
end

local function methods_of(object)
  local methods = type(object) == "table" and object or {}
  local index = (debug.getmetatable(object) or {}).__index
  local set = {}
  for _, source in ipairs { methods, type(index) == "table" and index or {} } do
    for name, value in pairs(source) do
      if type(value) == "function" and not name:find "^_" then set[name] = true end
    end
  end
  return set
end

describe("annotations, manual and code", function()
  local meta, manual = annotations(), read "docs/api.md"
  local world, crate, ground = scene.rest()

  for class, object in pairs {
    World = world,
    Body = crate,
    Shape = crate:shapes()[1],
    Joint = world:joint { type = "pin", a = ground, b = crate },
    Handler = world:on("step", function() end),
    Task = world:after(1, function() end),
    Expect = carom.expect(world),
  } do
    it("name the same methods of " .. class, function()
      local real = sorted(methods_of(object))
      assert.not_equal("", real)
      assert.equal(real, sorted(matches(meta, "\nfunction " .. class .. ":([%w_]+)")), "the annotations")
      assert.equal(real, sorted(matches(manual, "`" .. class:lower() .. ":([%w_]+)")), "the manual")
    end)
  end

  it("name the same functions of the module", function()
    local real = sorted(methods_of(carom))
    assert.equal(real, sorted(matches(meta, "\nfunction carom%.([%w_]+)")))
    assert.equal(real, sorted(matches(manual, "`carom%.([%l_]+)")))
  end)

  it("state the same limits", function()
    local plain, count = manual:match("## Limits(.*)"):gsub(",", ""), 0
    for name, value in read("src/sim/limits.h"):gmatch "#define (SIM_M[%u_]+) (%S+)" do
      assert.matches("%f[%d]" .. value:gsub("%-", "%%-") .. "%f[%D]", plain, 1, false, name)
      count = count + 1
    end
    assert.is_true(count > 10)
  end)

  local function fields(class)
    return matches(assert(meta:match("@class carom%." .. class .. "%f[%W](.-)\n\n")), "@field ([%w_]+)")
  end

  for class, use in pairs {
    WorldOptions = carom.world,
    BodyOptions = function(options)
      world:body(options)
    end,
    ShapeOptions = function(options)
      crate:shape(options)
    end,
    JointOptions = function(options)
      world:joint(options)
    end,
    Geometry = function(options)
      crate:shape(options)
    end,
    Probe = function(options)
      world:query_shape(options)
    end,
    QueryOptions = function(options)
      world:raycast(0, 0, 1, 1, options)
    end,
    EventQuery = function(options)
      world:events(options)
    end,
  } do
    it("agree that each annotated key of " .. class .. " exists", function()
      local function is_unknown(key)
        local ok, message = pcall(use, { [key] = io.stdout })
        return not ok and message:find "unknown key" ~= nil
      end
      assert.is_true(is_unknown "nonsense")
      for key in pairs(fields(class)) do
        assert.is_false(is_unknown(key), key)
        assert.matches("`" .. key .. "[` ]", manual)
      end
    end)
  end

  it("name the same fields of a log record", function()
    local layered = carom.world { filters = { layers = { "all" }, collide = { all = { "all" } } } }
    for _ = 1, 2 do
      layered:body({}):shape { name = "ball", circle = 1, layer = "all" }
    end
    layered:step()
    layered:find("ball"):destroy()
    local real = {}
    for _, record in ipairs(layered:events()) do
      for field in pairs(record) do
        real[field] = true
        assert.matches("`" .. field .. "`", manual)
      end
    end
    assert.equal(sorted(real), sorted(fields "Event"))
  end)
end)
