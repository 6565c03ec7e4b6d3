-- A build step: writes the C file that holds carom's Lua as bytecode, and its other files as modules that
-- return their text.
--
--   lua5.4 embed.lua OUTPUT.c FILE...

assert(_VERSION == "Lua 5.4", "carom is built with Lua 5.4, not " .. _VERSION)

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

--- `cli/init.lua` is `carom.cli`, and `web/main.js` is `carom.web.main_js`.
---@param path string
---@return string
local function module_name(path)
  local stem = ("carom/" .. path):gsub("/init%.lua$", ""):gsub("%.lua$", "")
  return (stem:gsub("%.", "_"):gsub("/", "."))
end

---@param file string Under lua/carom or src.
---@param path string The same, without that folder.
---@return string
local function bytecode(file, path)
  local source = read(file)
  if not path:find "%.lua$" then source = ("return %q"):format(source) end
  return string.dump(assert(load(source, "=[carom]/" .. path, "t")))
end

---@type table<string, string>
local escapes = {}
for byte = 0, 255 do
  escapes[string.char(byte)] = ("\\%03o"):format(byte)
end

local output = arg[1]
local lines = { '#include "host/embedded.h"\n', "const host_embedded_file host_embedded_files[] = {" }
for i = 2, #arg do
  local path = arg[i]:match "^lua/carom/(.*)" or arg[i]:match "^src/(.*)"
  local code = bytecode(arg[i], path)
  local literal = code:gsub("[^%w ]", escapes)
  lines[#lines + 1] = ('{"%s", "%s", %d},'):format(module_name(path), literal, #code)
end
lines[#lines + 1] = "{NULL, NULL, 0}};\n"

local file = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n")))
assert(file:close())
