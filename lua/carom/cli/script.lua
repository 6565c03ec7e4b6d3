--- Loads and calls a user's script, and words its errors.
local files = require "carom.files"

local script = {}

local MOST_BYTES = 256 << 20

--- Lets `require` look in a folder, and then in the current one, before the system's.
---@param folder string
function script.search(folder)
  local function find(name)
    for _, root in ipairs { folder, "." } do
      for _, ending in ipairs { ".lua", "/init.lua" } do
        local path = files.join(root, name:gsub("%.", "/") .. ending)
        local source = files.read_text(path, MOST_BYTES)
        if source then
          local chunk, problem = script.compile(source, path)
          return chunk or error(problem, 0), path
        end
      end
    end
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

--- The lines outside carom's own Lua that led here, innermost first and each once.
---@param traceback string That of an error in a handler or a task, whose frames have left the stack.
---@return string[]
local function user_lines(traceback)
  local lines, seen = {}, {}
  for line in (traceback .. debug.traceback()):gmatch "\n\t([^\n]-:%d+): in " do
    if not seen[line] and not line:find "^%[carom%]" then lines[#lines + 1] = line end
    seen[line] = true
  end
  return lines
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
  local words, traceback = message:match "^(.-)\nstack traceback:(.*)"
  message = words or message

  local lines = user_lines(traceback or "")
  if lines[1] and not message:find "^[^\n]-:%d+: " then message = lines[1] .. ": " .. message end
  if lines[1] and message:sub(1, #lines[1] + 1) == lines[1] .. ":" then table.remove(lines, 1) end
  return table.concat({ message, table.unpack(lines) }, "\n  called from ")
end

--- Calls a compiled script as the `lua` command would, with `arg` and `...`.
---@param chunk function
---@param path string
---@param arguments string[]
---@return string? problem
function script.call(chunk, path, arguments)
  _G.arg = table.move(arguments, 1, #arguments, 1, { [0] = path })
  script.search(files.folder(path))
  local finished, problem = xpcall(chunk, script.describe, table.unpack(arguments))
  return not finished and tostring(problem) or nil
end

return script
