--- A project's folder: its files, the limits on them, and the notes on those that cannot be read.

local files = require "carom.util.files"
local lfs = require "carom.util.lfs"
local lpeg = require "lpeg"

local MAX_ENTRIES = 500000
local MAX_FOLDER_DEPTH = 64
local MAX_FILE_BYTES = 64 << 20
local MAX_INSTANCE_DEPTH = 64
local MAX_OBJECTS = 500000

local LINE_STARTS = lpeg.Ct(lpeg.Cp() * ((1 - lpeg.P "\n") ^ 0 * "\n" * lpeg.Cp()) ^ 0)

--- Thrown for a project that cannot be read at all, and for one file that cannot be understood.
local Failure, Broken = {}, {}

---@class carom.projects.Folder
---@field root string
---@field notes carom.projects.Note[]
---@field has table<string, true> The files that were listed. No other is ever opened, but for the settings.
---@field private noted table<string, true>
---@field private objects integer
local Folder = {}
Folder.__index = Folder

--- Runs an engine's reader on a folder. Returns the project, or nil and a message.
---@param reader fun(folder: carom.projects.Folder): carom.projects.Project
---@param root string
---@return carom.projects.Project?, string?
function Folder.read_with(reader, root)
  local folder = setmetatable({ root = root, notes = {}, has = {}, noted = {}, objects = 0 }, Folder)
  local ok, result = pcall(reader, folder)
  if ok then
    result.notes = folder.notes
    return result
  end
  ---@cast result any
  if getmetatable(result) == Failure then return nil, result.message end
  if getmetatable(result) == Broken then
    return nil, ("%s:%d: %s"):format(result.spot.file, result.spot.line, result.message)
  end
  error(result, 0)
end

--- Gives up on the project.
---@param message string
---@return any never
function Folder.fail(message)
  error(setmetatable({ message = message }, Failure))
end

--- Gives up on a file; or on the project, outside of `try`.
---@param spot carom.projects.Spot
---@param message string
---@return any never
function Folder.broken(spot, message)
  error(setmetatable({ spot = spot, message = message }, Broken))
end

---@param path string From the project's folder.
---@param line? integer
---@return carom.projects.Spot
function Folder:spot(path, line)
  return { file = files.join(self.root, path), line = line }
end

--- Says, once, that something is left out.
---@param spot carom.projects.Spot
---@param message string
---@param broken? boolean
function Folder:note(spot, message, broken)
  local key = spot.file .. "\0" .. message
  if not self.noted[key] then
    table.insert(self.notes, { file = spot.file, line = spot.line, message = message, broken = broken })
  end
  self.noted[key] = true
end

--- Calls a function. If it finds a file broken, notes that and returns nil.
---@generic T
---@param fn fun(...): T
---@return T?
function Folder:try(fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return result end
  if getmetatable(result) ~= Broken then error(result, 0) end
  self:note(result.spot, result.message .. "; what it holds is left out", true)
end

--- Counts one more object or instance against the limit.
function Folder:count()
  self.objects = self.objects + 1
  if self.objects > MAX_OBJECTS then
    self.fail(
      ("%s has over %d collision objects and instances, which is the limit"):format(self.root, MAX_OBJECTS)
    )
  end
end

--- A file's text; or nil and why not.
---@param path string
---@return string?, string?
function Folder:load(path)
  local file = self:spot(path).file
  local kind, size = files.kind(file), lfs.attributes(file, "size")
  if kind ~= "file" then return nil, kind and "it is not a plain file" or "it is missing" end
  if size > MAX_FILE_BYTES then
    return nil, ("it is over %d MB, which is the limit"):format(MAX_FILE_BYTES >> 20)
  end
  local text, problem = files.read_text(file, MAX_FILE_BYTES)
  if text and not text:find("\0", 1, true) then return text end
  local unopened = problem and not problem:find "UTF%-16" and problem:match ".*: (.*)"
  return nil, unopened or "it is binary or UTF-16; save it as UTF-8 text"
end

--- A file's text; or nil, with a note.
---@param path string
---@return string?
function Folder:read(path)
  local text, problem = self:load(path)
  if not text then self:note(self:spot(path), "left out: " .. problem) end
  return text
end

--- The text of a file that the project cannot be read without.
---@param path string
---@return string
function Folder:need(path)
  local text, problem = self:load(path)
  return text or self.fail(("cannot read %s: %s"):format(self:spot(path).file, problem))
end

--- Lists the files with these endings, sorted, by ending. Hidden files and folders are passed over.
---@param endings string[]
---@param wanted fun(folder: string): boolean Asked of each folder's path.
---@return table<string, string[]>
function Folder:list(endings, wanted)
  local found, visited, entries = {}, {}, 0
  for _, ending in ipairs(endings) do
    found[ending] = {}
  end
  local function visit(path, depth)
    local where = self:spot(path).file
    local status = lfs.attributes(where)
    local identity = status.dev .. " " .. status.ino
    if visited[identity] then return end
    visited[identity] = true
    if depth > MAX_FOLDER_DEPTH then
      self.fail(("%s is over %d folders deep, which is the limit"):format(where, MAX_FOLDER_DEPTH))
    end
    local opened, next_name, handle = pcall(lfs.dir, where)
    if not opened then return self:note(self:spot(path), "left out: the folder cannot be opened") end
    local names = {}
    for name in next_name, handle do
      entries, names[#names + 1] = entries + 1, name:byte() ~= 46 and name or nil
      if entries > MAX_ENTRIES then
        self.fail(("%s has over %d files, which is the limit"):format(self.root, MAX_ENTRIES))
      end
    end
    table.sort(names)
    for _, name in ipairs(names) do
      local inner = depth == 0 and name or path .. "/" .. name
      local list = found[(name:match "%.(%w+)$" or ""):lower()]
      if lfs.attributes(where .. "/" .. name, "mode") == "directory" then
        if wanted(inner) then visit(inner, depth + 1) end
      elseif list then
        list[#list + 1], self.has[inner] = inner, true
      end
    end
  end
  visit(".", 0)
  return found
end

--- Refuses a circle of instances, and instances that are nested too deeply.
---@param paths string[]
---@param instances_of fun(path: string): { path: string?, line: integer }[]
function Folder:check_instances(paths, instances_of)
  local depths, open, trail = {}, {}, {}
  local function too_deep(path)
    self.fail(
      ("%s: instances are nested over %d deep, which is the limit"):format(
        self:spot(path).file,
        MAX_INSTANCE_DEPTH
      )
    )
  end
  local function depth_of(path)
    if depths[path] then return depths[path] end
    if #trail > MAX_INSTANCE_DEPTH then too_deep(trail[1]) end
    local depth = 0
    trail[#trail + 1] = path
    open[path] = #trail
    for _, instance in ipairs(instances_of(path)) do
      if open[instance.path] then
        local circle = table.concat(trail, " -> ", open[instance.path]) .. " -> " .. instance.path
        self.fail(("%s:%d: a circle of instances: %s"):format(self:spot(path).file, instance.line, circle))
      end
      if instance.path then depth = math.max(depth, depth_of(instance.path) + 1) end
    end
    if depth > MAX_INSTANCE_DEPTH then too_deep(path) end
    trail[#trail], open[path], depths[path] = nil, nil, depth
    return depth
  end
  for _, path in ipairs(paths) do
    depth_of(path)
  end
end

--- Makes a function from a position in a text to its line.
---@param text string
---@return fun(position: integer): integer
function Folder.line_finder(text)
  local starts ---@type integer[]?
  return function(position)
    starts = starts or LINE_STARTS:match(text) --[[@as integer[] ]]
    local low, high = 1, #starts
    while low < high do
      local middle = (low + high + 1) // 2
      if starts[middle] <= position then
        low = middle
      else
        high = middle - 1
      end
    end
    return low
  end
end

--- Makes a project's `find` from a list that holds every object.
---@param objects carom.projects.Object[]
---@return fun(path: string, node: string): carom.projects.Object[]
function Folder.finder(objects)
  return function(path, node)
    local exact, by_ending = {}, {}
    for _, object in ipairs(objects) do
      if object.path == path and object.node == node then
        exact[#exact + 1] = object
      elseif object.path == path and object.node:sub(-#node - 1) == "/" .. node then
        by_ending[#by_ending + 1] = object
      end
    end
    return exact[1] and exact or by_ending
  end
end

return Folder
