--- The `.busted` file of the current folder, as busted's own code reads it.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"

local config = {}

local PATH = ".busted"

--- The others choose busted's reports, another order of tests, or another interpreter or folder.
local HONOURED = " ROOT pattern exclude-pattern recursive tags exclude-tags filter filter-out "
  .. "lpath cpath helper Xhelper e lazy auto-insulate "

---@class carom.runner.Config
---@field values table<string, any> Every setting, with busted's defaults.
---@field given table<string, any> Those that the file sets.

--- carom always goes on after a failure. Any other flag asks for nothing when it is off.
---@param key string
---@param value any
---@return boolean
local function is_honoured(key, value)
  return HONOURED:find(" " .. key .. " ", 1, true) ~= nil or value == (key == "keep-going")
end

---@param given table<string, any>
local function name_ignored(given)
  local ignored = {}
  for key, value in pairs(given) do
    if not is_honoured(tostring(key), value) then ignored[#ignored + 1] = tostring(key) end
  end
  table.sort(ignored)
  if ignored[1] then exit.warn(("%s: carom cannot honour %s"):format(PATH, table.concat(ignored, ", "))) end
end

--- Ends the command if the file is broken.
---@return carom.runner.Config
function config.read()
  local parser = require "busted.modules.cli" { standalone = false }
  local parsed, values, problem = pcall(parser.parse, parser, { "--ignore-lua" })
  exit.need(parsed and values, ("%s: %s"):format(PATH, tostring(problem or values):gsub("^: error: ", "")))
  local given = files.kind(PATH) == "file"
      and require "busted.modules.configuration_loader"()(dofile(PATH), {})
    or {}
  name_ignored(given)
  return { values = values, given = given }
end

return config
