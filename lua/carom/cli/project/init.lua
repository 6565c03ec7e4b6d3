--- `carom init`: writes a small project from the templates beside this file.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local json = require "carom.util.json"
local text = require "carom.util.text"

-- From above the executable's folder: in an installation, in a checkout, and in a tree of rocks.
local ANNOTATIONS = { "share/carom/meta", "lua/meta", "lib/luarocks/rocks-5.4/carom/scm-1/share/carom/meta" }

local project = {}

---@param command table
function project.configure(command)
  command:argument("dir", "Where to write it. No file there is overwritten.", "."):argname "DIR"
  command:epilog "Example:\n   carom init game && cd game && carom test"
end

--- The folder of the annotations that came with this executable.
---@return string?
local function annotations()
  local executable = require("carom.util.lfs").symlinkattributes("/proc/self/exe", "target")
  local prefix = files.folder(files.folder(executable or "."))
  for _, place in ipairs(ANNOTATIONS) do
    local folder = files.join(prefix, place)
    if files.kind(folder) then return folder end
  end
end

---@return string
local function editor_settings()
  return json.pretty {
    ["runtime.version"] = "Lua 5.4",
    ["workspace.library"] = { (annotations()) },
    ["diagnostics.globals"] = { "describe", "it", "before_each", "after_each" },
  } .. "\n"
end

---@param args table
---@return integer status
function project.run(args)
  for _, file in ipairs {
    { "scenario.lua", (require "carom.cli.project.scenario_lua_in") },
    { "filters.lua", (require "carom.cli.project.filters_lua_in") },
    { "mods/friendly_fire.lua", (require "carom.cli.project.friendly_fire_lua_in") },
    { "spec/scenario_spec.lua", (require "carom.cli.project.scenario_spec_lua_in") },
    { ".luarc.json", editor_settings() },
  } do
    local path = files.join(args.dir == "" and "." or args.dir, file[1])
    if require("carom.util.lfs").symlinkattributes(path) then
      print(("kept   %s, which was there already"):format(text.safe(path)))
    else
      exit.need(files.make_folder(files.folder(path)))
      exit.need(files.write(path, file[2]))
      print("wrote  " .. text.safe(path))
    end
  end
  print "\nIn that folder, try `carom run scenario.lua` and `carom test`."
  return exit.OK
end

return project
