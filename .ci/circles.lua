-- Checks that no folder depends on itself by way of others. Give it all the source, by paths from the top.
--
--   lua5.4 circles.lua FILE...
--
-- A C file depends on the headers that it includes, and on the file that defines each function or variable
-- that it names, wherever that is declared. A Lua file depends on each module that it requires, or names in a
-- string to load later.

local function folder_of(path)
  return path:match "^(.*)/"
end

-- Each pattern matches one comment or one string. The first that fits is taken.
local QUOTED = { '^"[^"\n]*"', "^'[^'\n]*'" }
local C_SPANS = { "^/%*.-%*/", "^//[^\n]*", table.unpack(QUOTED) }
local LUA_SPANS = { "^%-%-%[(=*)%[.-%]%1%]", "^%-%-[^\n]*", "^%[(=*)%[.-%]%1%]", table.unpack(QUOTED) }

-- Returns a file's code without its comments and strings, and each string with the code just before it.
local function split(path, spans)
  local file <close> = assert(io.open(path))
  local source, code, strings, from = file:read("a"):gsub("\\.", ""), {}, {}, 1
  for start in source:gmatch "()[-/[\"']" do
    for _, pattern in ipairs(start >= from and spans or {}) do
      local _, last = source:find(pattern, start)
      if last then
        code[#code + 1], from = source:sub(from, start - 1), last + 1
        local text = source:sub(start, last):match "^[\"'](.*).$"
        if text then strings[#strings + 1] = { text = text, before = code[#code] } end
        break
      end
    end
  end
  return table.concat(code, " ") .. " " .. source:sub(from), strings
end

-- The file that holds each header, C symbol and Lua module.
local homes = {}

-- A function or a variable, defined from the start of a line: the words before its name, and the name.
local HEAD = "\n(%a[%w_ *]-[ *])([%w_]+)"
local DEFINITIONS = { HEAD .. "%b()%s*{", HEAD .. " =", HEAD .. "%b[] =" }

-- Both readers note what a file holds, and return the names that it uses.
local function read_c(path)
  local code, strings = split(path, C_SPANS)
  local used, own = {}, {}
  homes[path:match "^src/(.*)"] = path
  for _, found in ipairs(strings) do
    if found.before:find "#%s*include%s*$" then used[#used + 1] = found.text end
  end
  for _, definition in ipairs(DEFINITIONS) do
    for words, name in ("\n" .. code):gmatch(definition) do
      own[name] = true
      -- Shared names have a prefix. One without, such as `sin`, is a stand-in for the C library's.
      if name:find "_" and not words:find "^static" then homes[name] = path end
    end
  end
  for name in code:gmatch "[%a_][%w_]*" do
    if not own[name] then used[#used + 1] = name end
  end
  return used
end

local function read_lua(path)
  local used, module = {}, path:match("^lua/(.*)%.lua$"):gsub("/", ".")
  -- A name that is put together, as in `"carom.cli." .. name`, stands for the folder.
  homes[module:gsub("%.init$", "")], homes[module:match "^.*%."] = path, path
  for _, found in ipairs(select(2, split(path, LUA_SPANS))) do
    if found.text:find "^carom%." or found.before:find "require[%s(]*$" then used[#used + 1] = found.text end
  end
  return used
end

local uses = {}
for i, path in ipairs(arg) do
  uses[i] = path:find "%.lua$" and read_lua(path) or read_c(path)
end

-- For each folder: the others that it depends on, in order, and by name one reason for each.
local edges = {}
for i, path in ipairs(arg) do
  local from = folder_of(path)
  edges[from] = edges[from] or {}
  for _, name in ipairs(uses[i]) do
    local to = homes[name] and folder_of(homes[name])
    if to and to ~= from and not edges[from][to] then
      table.insert(edges[from], to)
      edges[from][to] = ("%s uses %s, from %s"):format(path, name, to)
    end
  end
end

-- A depth-first search. An edge to a folder on the current trail closes a circle.
local trail, depths, done, clean = {}, {}, {}, true
local function visit(folder)
  if done[folder] then return end
  if depths[folder] then
    print(("a circle: %s -> %s"):format(table.concat(trail, " -> ", depths[folder]), folder))
    for i = depths[folder], #trail do
      print("  " .. edges[trail[i]][trail[i + 1] or folder])
    end
    clean = false
    return
  end
  trail[#trail + 1], depths[folder] = folder, #trail + 1
  for _, to in ipairs(edges[folder]) do
    visit(to)
  end
  trail[#trail], done[folder] = nil, true
end

for _, path in ipairs(arg) do
  visit(folder_of(path))
end
os.exit(clean)
