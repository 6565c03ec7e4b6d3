--- Loads and calls a user's script, and words its errors.
local core = require "carom.core"
local files = require "carom.util.files"
local traceback = require "carom.script.traceback"

local script = {}

local MOST_BYTES = 256 << 20

--- The folder that holds the `spec` folder in which a file lies, if it lies in one.
---@param folder string The file's own.
---@return string?
local function project_of(folder)
  if folder == "." and files.name(require("carom.util.lfs").currentdir() or "") == "spec" then return ".." end
  return (folder .. "/"):match "^(.+)/spec/"
end

--- Lets `require` look beside a file, in a spec's project, and in the current folder, before the system's.
---@param file string
---@param is_spec? boolean
function script.search(file, is_spec)
  local folder = files.folder(file)
  local roots = { folder, is_spec and project_of(folder) or ".", "." }
  local function find(name)
    for _, root in ipairs(roots) do
      for _, ending in ipairs { ".lua", "/init.lua" } do
        local path = files.join(root, name:gsub("%.", "/") .. ending)
        local exists <close> = io.open(path)
        if exists then
          local chunk, problem = script.load(path)
          return chunk or error(problem, 0), path
        end
      end
    end
    if name:find "%.lua$" then return 'leave out the ".lua": require takes a module\'s name' end
    return ("no file '%s'"):format(files.join(folder, name:gsub("%.", "/") .. ".lua"))
  end
  -- A searcher, since `package.path` cannot hold a folder with `;` or `?` in its name.
  table.insert(package.searchers, 2, find)
end

--- A script's text.
---@param path string
---@return string?
---@return string? problem
function script.read(path)
  return files.read_text(path, MOST_BYTES)
end

--- Compiles source text. Bytecode is refused, since Lua does not check it.
---@param source string
---@param path string
---@return function?
---@return string? problem
function script.compile(source, path)
  if source:find "^\27Lua" then return nil, path .. ": this is compiled Lua; carom runs source text" end
  return load(source:find "^#" and "--" .. source or source, "@" .. path, "t")
end

--- Reads and compiles a file.
---@param path string
---@return function?
---@return string? problem
function script.load(path)
  local source, problem = script.read(path)
  if not source then return nil, problem end
  return script.compile(source, path)
end

--- A message handler for `xpcall`: the error at the script's line, and the lines that led there.
---@param problem any
---@return string
function script.describe(problem)
  local marks = getmetatable(problem)
  local has_words = type(problem) == "string"
    or type(problem) == "number"
    or (type(marks) == "table" and marks.__tostring)
  local message = has_words and tostring(problem) or ("error object is a %s value"):format(type(problem))
  return traceback.tidy(message, traceback.places(debug.traceback()))
end

--- For a stand-in of `os.exit`: words the script's call, and tells whether its status means failure.
---@param status? boolean|integer
---@return string call
---@return boolean failed
function script.exit_call(status)
  local call = ("%s: os.exit(%s) was called"):format(core.where(), status == nil and "" or tostring(status))
  return call, not (status == nil or status == true or status == 0)
end

--- Calls a compiled script as the `lua` command would, with `arg` and `...`.
---@param chunk function
---@param path string
---@param arguments string[]
---@return string? problem
---@return any result What the script returned.
function script.call(chunk, path, arguments)
  _G.arg = table.move(arguments, 1, #arguments, 1, { [0] = path })
  script.search(path)
  local finished, result = xpcall(chunk, script.describe, table.unpack(arguments))
  if finished then return nil, result end
  return tostring(result)
end

return script
