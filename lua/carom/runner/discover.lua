--- Finds the files of a suite.
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local lfs = require "carom.util.lfs"

local discover = {}

---@class carom.runner.File
---@field path string
---@field script boolean A plain script, which counts as one test.
---@field index integer Its place in the suite.

--- Visits the files in and below a folder, in order of name. Hidden ones are passed over, and a folder is
--- entered once, however many links lead to it.
---@param folder string
---@param visit fun(path: string)
---@param entered table<string, true>
local function walk(folder, visit, entered)
  local opened, entries, handle = pcall(lfs.dir, folder)
  exit.need(opened, entries)
  local names = {}
  for name in entries, handle do
    if not name:find "^%." then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local path = files.join(folder, name)
    local facts = lfs.attributes(path)
    if not facts or facts.mode ~= "directory" then
      visit(path)
    elseif not entered[facts.dev .. ":" .. facts.ino] then
      entered[facts.dev .. ":" .. facts.ino] = true
      walk(path, visit, entered)
    end
  end
end

--- Visits each file that the paths name or hold, once.
---@param roots string[]
---@param suffix string What the name of a file in a folder must end with.
---@param visit fun(path: string)
function discover.each(roots, suffix, visit)
  local seen = {}
  local function once(path)
    local facts, problem = lfs.attributes(path)
    exit.need(facts, ("cannot read %s: %s"):format(path, (problem or ""):gsub("^.*: ", "")))
    if not seen[facts.dev .. ":" .. facts.ino] then visit((path:gsub("^%./+", ""))) end
    seen[facts.dev .. ":" .. facts.ino] = true
  end
  for _, root in ipairs(roots) do
    local facts = lfs.attributes(root)
    if facts and facts.mode == "directory" then
      walk(root, function(path)
        if path:sub(-#suffix) == suffix then once(path) end
      end, { [facts.dev .. ":" .. facts.ino] = true })
    else
      once(root)
    end
  end
end

--- busted runs a named file whatever it is called, so one that starts a line with its words is a spec too.
---@param path string
---@return boolean
local function is_script(path)
  if path:find "_spec%.lua$" then return false end
  local source = "\n" .. exit.need(files.read_text(path))
  return not (source:find "\ndescribe%s*[(\"']" or source:find "\nit%s*[(\"']")
end

---@param roots string[]
---@return carom.runner.File[]
function discover.files(roots)
  local found = {}
  discover.each(roots, "_spec.lua", function(path)
    found[#found + 1] = { path = path, script = is_script(path), index = #found + 1 }
  end)
  exit.need(found[1], ("no test found: there is no *_spec.lua file in %s"):format(table.concat(roots, ", ")))
  return found
end

return discover
