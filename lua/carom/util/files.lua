--- Whole files, folders and paths. A failure returns nil and a message that names the path.
local files = {}

---@param verb string
---@param path string
---@param problem? string As the system or the `io` library words it.
---@return nil
---@return string
local function failure(verb, path, problem)
  return nil, ("cannot %s %s: %s"):format(verb, path, (problem or ""):gsub("^.*: ", ""))
end

--- Opens a file, as `io.open` does.
---@param path string
---@param mode "rb"|"wb"
---@return file*?
---@return string? problem
function files.open(path, mode)
  local file, problem = io.open(path, mode)
  if file then return file end
  return failure(mode == "rb" and "read" or "write", path, problem)
end

--- A file's bytes.
---@param path string
---@param limit? integer The most bytes to accept. A longer file is refused without being read to its end.
---@return string?
---@return string? problem
function files.read(path, limit)
  local file <close>, refusal = files.open(path, "rb")
  if not file then return nil, refusal end
  local chunks, size = {}, 0
  while true do
    local chunk, problem = file:read(65536)
    if problem then return failure("read", path, problem) end
    if not chunk then return table.concat(chunks) end
    chunks[#chunks + 1], size = chunk, size + #chunk
    if limit and size > limit then return failure("read", path, ("it is over %d bytes"):format(limit)) end
  end
end

--- A text file, without its byte order mark and with LF line ends. UTF-16 is refused by name.
---@param path string
---@param limit? integer As for `read`.
---@return string?
---@return string? problem
function files.read_text(path, limit)
  local content, problem = files.read(path, limit)
  if not content then return nil, problem end
  if content:find "^\xff\xfe" or content:find "^\xfe\xff" or content:find "^.?\0.\0" then
    return failure("read", path, "it is UTF-16; save it as UTF-8")
  end
  if content:find "^\xef\xbb\xbf" then content = content:sub(4) end
  return content:find("\r", 1, true) and content:gsub("\r\n?", "\n") or content
end

---@param path string
---@param content string|string[]
---@return boolean?
---@return string? problem
local function write_in_place(path, content)
  local file <close>, refusal = io.open(path, "wb")
  if not file then return nil, refusal end
  if type(content) == "string" then content = { content } end
  for _, part in ipairs(content) do
    local written, problem = file:write(part)
    if not written then return nil, problem end
  end
  local flushed, problem = file:flush()
  return flushed and true, problem
end

--- Writes a file whole or not at all: after a failure, what was there before is still there. A link, device
--- or pipe is written through, not replaced.
---@param path string
---@param content string|string[] The bytes, or their pieces in order.
---@return boolean?
---@return string? problem
function files.write(path, content)
  local status_of = require("carom.util.lfs").symlinkattributes
  local mode, target = status_of(path, "mode"), path
  if mode == nil or mode == "file" then
    repeat
      target = target .. ".part"
    until not status_of(target)
  end
  local written, problem = write_in_place(target, content)
  if target ~= path then
    if written then
      written, problem = os.rename(target, path)
    end
    if not written then os.remove(target) end
  end
  if written then return true end
  return failure("write", path, problem)
end

--- What stands at a path: "file", "directory", another of lfs's modes, or nil for nothing.
---@param path string
---@return string?
function files.kind(path)
  return (require("carom.util.lfs").attributes(path, "mode"))
end

--- Whether writing to one path would replace the regular file at the other.
---@param a string
---@param b string
---@return boolean
function files.same(a, b)
  local attributes = require("carom.util.lfs").attributes
  local first, second = attributes(a), attributes(b)
  if not (first and second) then return a == b end
  return first.mode == "file" and first.dev == second.dev and first.ino == second.ino
end

--- Makes a folder, and those above it that are missing.
---@param path string
---@return boolean?
---@return string? problem
function files.make_folder(path)
  local parent = files.folder(path)
  if not files.kind(parent) and parent ~= path then files.make_folder(parent) end
  local _, problem = require("carom.util.lfs").mkdir(path)
  if files.kind(path) == "directory" then return true end
  return failure("make the folder", path, problem)
end

--- The folder that holds a path: "a/b" of "a/b/c.lua", and "." of "c.lua".
---@param path string
---@return string
function files.folder(path)
  return path:match "^(.*[^/])/+[^/]+/*$" or path:match "^/" or "."
end

--- The last part of a path: "c.lua" of "a/b/c.lua".
---@param path string
---@return string
function files.name(path)
  return path:match "([^/]*)/*$"
end

--- A path as seen from a folder. An absolute path stays as it is.
---@param folder string
---@param path string
---@return string
function files.join(folder, path)
  if folder == "." or path:find "^/" then return path end
  return folder:gsub("/+$", "") .. "/" .. path
end

--- The names on the way from the root to a path.
---@param path string
---@return string[]
local function parts_of(path)
  local parts = {}
  for part in files.join(require("carom.util.lfs").currentdir() or "/", path):gmatch "[^/]+" do
    if part == ".." then
      table.remove(parts)
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return parts
end

--- The way from a folder to a path: "../b/c.lua" from "a" to "b/c.lua". Links are not followed.
---@param path string
---@param folder string
---@return string
function files.relative(path, folder)
  local to, from, shared = parts_of(path), parts_of(folder), 0
  while to[shared + 2] and to[shared + 1] == from[shared + 1] do
    shared = shared + 1
  end
  return ("../"):rep(#from - shared) .. table.concat(to, "/", shared + 1)
end

--- A path that a script gave, as seen from that script's folder.
---@param source? string The script's chunk name, such as "@levels/one.lua". Without "@" it has no folder.
---@param path string
---@return string
function files.beside(source, path)
  local script = source and source:match "^@(.*)"
  return script and files.join(files.folder(script), path) or path
end

return files
