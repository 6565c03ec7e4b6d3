-- Checks that each layer keeps clear of those above it, and of the libraries that are not its concern.
--
--   lua5.4 imports.lua FILE...

-- The first folder that holds a file gives the patterns that its imports must not match.
local LUA, CHIPMUNK, PRIVATE = { "^lua%.h", "^lauxlib", "^lualib" }, "^chipmunk/", "^chipmunk/.*private"
local EXECUTABLE = {
  "^carom%.cli",
  "^carom%.runner",
  "^carom%.sweep",
  "^carom%.workers",
  "^carom%.play",
  "^carom%.http$",
  "^carom%.posix$",
  "^carom%.host$",
  "^carom%.process$",
  "^busted",
  "^argparse",
}
local RULES = {
  { "src/filter/", { "^sim/", "^bind/", "^host/", CHIPMUNK, table.unpack(LUA) } },
  { "src/base/", { "^geometry/", "^filter/", "^sim/", "^bind/", "^host/", CHIPMUNK, table.unpack(LUA) } },
  { "src/geometry/", { "^filter/", "^sim/", "^bind/", "^host/", PRIVATE, table.unpack(LUA) } },
  { "src/self_test/", { "^geometry/", "^filter/", "^sim/", "^bind/", "^host/", table.unpack(LUA) } },
  { "src/sim/log/", { "^sim/[%w_]+%.h", "^bind/", "^host/", PRIVATE, table.unpack(LUA) } },
  { "src/sim/broadphase/", { "^bind/", "^host/", table.unpack(LUA) } },
  { "src/sim/collision/", { "^bind/", "^host/", table.unpack(LUA) } },
  { "src/sim/solver/", { "^bind/", "^host/", table.unpack(LUA) } },
  { "src/sim/", { "^bind/", "^host/", PRIVATE, "^chipmunk/.*structs", table.unpack(LUA) } },
  { "src/bind/", { "^host/", "^sim/solver/", CHIPMUNK } },
  { "src/host/", { "^sim/", "^filter/", CHIPMUNK } },
  { "lua/carom/cli/", {} },
  { "lua/carom/play/", {} },
  { "lua/carom/playback/", {} },
  { "lua/carom/runner/", {} },
  { "lua/carom/sweep/", {} },
  { "lua/carom/workers/", {} },
  { "lua/carom/terminal/", {} },
  { "lua/carom/", EXECUTABLE },
}

local function starts(text, prefix)
  return text:sub(1, #prefix) == prefix
end

local function is_forbidden(path, name)
  if name:find("../", 1, true) then return true end
  for _, rule in ipairs(RULES) do
    if starts(path, rule[1]) then
      for _, pattern in ipairs(rule[2]) do
        if name:find(pattern) then return true end
      end
      return false
    end
  end
  return true
end

local clean = true
for _, path in ipairs(arg) do
  local pattern = path:find "%.lua$" and 'require[%s(]*"(.-)"' or '#%s*include%s*[<"](.-)[>"]'
  local number = 0
  for line in io.lines(path) do
    number = number + 1
    for name in line:gmatch(pattern) do
      if is_forbidden(path, name) then
        print(("%s:%d: must not import %s"):format(path, number, name))
        clean = false
      end
    end
  end
end
os.exit(clean)
