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
---@param entered? table<string, true> Nil to enter no other folder.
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
    elseif entered and not entered[facts.dev .. ":" .. facts.ino] then
      entered[facts.dev .. ":" .. facts.ino] = true
      walk(path, visit, entered)
    end
  end
end

--- Visits each file that the paths name or hold, once.
---@param roots string[]
---@param wants fun(path: string): any Whether a file in a folder counts.
---@param visit fun(path: string)
---@param shallow? boolean Stay out of the folders below.
function discover.each(roots, wants, visit, shallow)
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
        if wants(path) then once(path) end
      end, not shallow and { [facts.dev .. ":" .. facts.ino] = true } or nil)
    else
      once(root)
    end
  end
end

--- Returns a function that tells whether busted would pick a file out of its folder. The walk stays ours,
--- since busted's goes through hidden folders, and round and round a link to a folder above.
---@param values table<string, any> busted's settings.
---@return fun(path: string): boolean
local function busted_choice(values)
  local list = select(3, require "busted.modules.test_file_loader"(nil, {}))
  local rules, chosen = { excludes = values["exclude-pattern"], recursive = false }, {}
  return function(path)
    local folder = files.folder(path)
    if not chosen[folder] then
      local listed, paths = pcall(list, { folder }, values.pattern, rules)
      exit.need(listed, ".busted: " .. tostring(paths))
      chosen[folder] = {}
      for _, spec in ipairs(paths) do
        chosen[folder][files.name(spec)] = true
      end
    end
    return chosen[folder][files.name(path)] or false
  end
end

--- busted runs a named file whatever it is called, so one that starts a line with its words is a spec too.
--- Its default pattern, `_spec`, is no guide for a named file: `level_special.lua` may be a plain script.
---@param path string
---@return boolean
local function looks_like_spec(path)
  if files.name(path):find "_spec%A" then return true end
  local source = "\n" .. exit.need(files.read_text(path))
  return source:find "\ndescribe%s*[(\"']" ~= nil or source:find "\nit%s*[(\"']" ~= nil
end

---@param settings carom.runner.Config
---@return string[]
function discover.default_roots(settings)
  local roots = settings.given.ROOT or files.kind "spec" == "directory" and "spec" or "."
  return type(roots) == "table" and roots or { roots }
end

---@param roots string[]
---@param settings carom.runner.Config
---@return carom.runner.File[]
function discover.files(roots, settings)
  local is_chosen, found, searched = busted_choice(settings.values), {}, {}
  local function wants(path)
    if path:find "%.moon$" and is_chosen(path) then
      exit.warn(path .. " is left out: carom runs no MoonScript")
    end
    local wanted = path:find "%.lua$" and is_chosen(path)
    searched[path:gsub("^%./+", "")] = wanted
    return wanted
  end
  discover.each(roots, wants, function(path)
    local is_spec = searched[path] or settings.given.pattern and is_chosen(path) or looks_like_spec(path)
    found[#found + 1] = { path = path, script = not is_spec, index = #found + 1 }
  end, not settings.values.recursive)
  local patterns, places = table.concat(settings.values.pattern, " or "), table.concat(roots, ", ")
  exit.need(found[1], ("no test found: no Lua file in %s has %s in its name"):format(places, patterns))
  return found
end

return discover
