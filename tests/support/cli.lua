-- Runs the executable under test ($CAROM, or build/carom) and other commands, in scratch folders.
local lfs = require "lfs"

local cli = {}

cli.root = lfs.currentdir()
cli.carom = os.getenv "CAROM" or cli.root .. "/build/carom"

-- A stock Lua cannot load a module built with sanitizers, so such a run names the folder of another.
cli.cpath = (os.getenv "CAROM_MODULE_FOLDER" or cli.carom:match "^(.*)/") .. "/?.so;;"

function cli.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

-- A file's bytes, or nil.
function cli.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

-- Runs a shell command, and returns { status, stdout, stderr }. A signal gives 128 plus its number.
-- Options: `cwd`, and `env`, a table of variables.
function cli.shell(command, options)
  options = options or {}
  local errors, setup = os.tmpname(), "cd " .. cli.quote(options.cwd or cli.root)
  for name, value in pairs(options.env or {}) do
    setup = ("%s && export %s=%s"):format(setup, name, cli.quote(value))
  end
  local pipe = assert(io.popen(("%s && { %s\n} </dev/null 2>%s"):format(setup, command, errors)))
  local stdout = pipe:read "a"
  local _, how, code = pipe:close()
  local stderr = cli.read(errors)
  os.remove(errors)
  return { status = how == "signal" and 128 + code or code, stdout = stdout, stderr = stderr }
end

-- Runs carom: cli.run { "run", "a.lua", cwd = ..., env = ... }
function cli.run(words)
  local line = { cli.quote(cli.carom) }
  for i, word in ipairs(words) do
    line[i + 1] = cli.quote(word)
  end
  return cli.shell(table.concat(line, " "), words)
end

local Folder = {}
Folder.__index = Folder

-- A scratch folder holding the given files, removed when it goes out of scope:
--   local folder <close> = cli.folder { ["a.lua"] = "print(1)" }
function cli.folder(contents)
  local folder = setmetatable({ path = os.tmpname() }, Folder)
  assert(os.remove(folder.path))
  assert(lfs.mkdir(folder.path))
  for name, content in pairs(contents or {}) do
    folder:write(name, content)
  end
  return folder
end

function Folder:write(name, content)
  for slash in name:gmatch "()/" do
    lfs.mkdir(self.path .. "/" .. name:sub(1, slash))
  end
  local file <close> = assert(io.open(self.path .. "/" .. name, "wb"))
  assert(file:write(content))
end

function Folder:read(name)
  return cli.read(self.path .. "/" .. name)
end

-- As cli.run, from inside the folder.
function Folder:run(words)
  words.cwd = self.path
  return cli.run(words)
end

-- As cli.shell, from inside the folder, with the executable in $CAROM.
function Folder:shell(command)
  return cli.shell(command, { cwd = self.path, env = { CAROM = cli.carom } })
end

function Folder:remove()
  assert(os.execute("rm -rf " .. cli.quote(self.path)))
end
Folder.__close = Folder.remove

-- Runs a script's source as main.lua: cli.script("print(1)", "--quiet")
function cli.script(source, ...)
  local folder <close> = cli.folder { ["main.lua"] = source }
  return folder:run { "run", "main.lua", ... }
end

-- Runs a script's source in the stock Lua 5.4, where `require "carom"` finds the module.
function cli.stock_script(source)
  local folder <close> = cli.folder { ["main.lua"] = source }
  return cli.shell("lua5.4 main.lua", { cwd = folder.path, env = { LUA_CPATH_5_4 = cli.cpath } })
end

return cli
