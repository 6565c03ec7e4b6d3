-- A build step: writes the C file that holds carom's Lua as bytecode, and its other files as modules that
-- return their text. The module `carom.web` lists the paths of the page's files.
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

---@type table<string, string>
local escapes = {}
for byte = 0, 255 do
  escapes[string.char(byte)] = ("\\%03o"):format(byte)
end

local output = arg[1]
local lines = { '#include "host/embedded.h"\n', "const host_embedded_file host_embedded_files[] = {" }

---@param path string
---@param source string Lua.
local function embed(path, source)
  local code = string.dump(assert(load(source, "=[carom]/" .. path, "t")))
  lines[#lines + 1] = ('{"%s", "%s", %d},'):format(module_name(path), code:gsub("[^%w ]", escapes), #code)
end

local page_files = {}
for i = 2, #arg do
  local path, source = arg[i]:match "^lua/carom/(.*)" or arg[i]:match "^src/(.*)", read(arg[i])
  embed(path, path:find "%.lua$" and source or ("return %q"):format(source))
  if path:find "^web/" then page_files[#page_files + 1] = ("%q"):format(path) end
end
embed("web.lua", "return {" .. table.concat(page_files, ",") .. "}")
lines[#lines + 1] = "{NULL, NULL, 0}};\n"

local file = assert(io.open(output, "wb"))
assert(file:write(table.concat(lines, "\n")))
assert(file:close())
