--- The files that a run was made from, and whether they have changed since.
local core = require "carom.core"
local posix = require "carom.posix"

--- A change counts once the files have been still for this long, since a save can take several writes. An
--- editor that saves by renaming leaves no file for a moment, so a missing one is given longer.
local STILL_SECONDS, MISSING_SECONDS = 0.02, 0.5

---@class carom.play.Source
---@field path string
---@field stamp string|false As it was just before it was read; false for a file that the script writes.

---@class carom.play.Sources
---@field private stamps table<string, string|false>
---@field private due? number When the changes seen so far will count.
local Sources = {}
Sources.__index = Sources

--- In the script's process: reports each file that it tries to read, whether or not it is there.
---@param report fun(source: carom.play.Source)
function Sources.trace(report)
  local seen = {}
  local function note(path, written)
    if type(path) ~= "string" or seen[path] == false or seen[path] and not written then return end
    seen[path] = not written and posix.stamp(path)
    report { path = path, stamp = seen[path] }
  end
  for library, names in pairs { [io] = { "open", "lines", "input" }, [_G] = { "dofile", "loadfile" } } do
    for _, name in ipairs(names) do
      local original = library[name]
      library[name] = core.entry(function(...)
        local path, mode = ...
        note(path, name == "open" and type(mode) == "string" and mode:find "[wa+]")
        return original(...)
      end)
    end
  end
  table.insert(package.searchers, 2, function(name)
    note((package.searchpath(name, package.path)))
  end)
end

---@return carom.play.Sources
function Sources.new()
  return setmetatable({ stamps = {} }, Sources)
end

---@param source carom.play.Source
function Sources:add(source)
  self.stamps[source.path] = source.stamp
end

--- Whether there are changes that it has not told of before.
---@param now number
---@return boolean
function Sources:changed(now)
  for path, stamp in pairs(self.stamps) do
    local current = stamp and posix.stamp(path)
    if current ~= stamp then
      self.stamps[path], self.due = current, now + (current == "" and MISSING_SECONDS or STILL_SECONDS)
    end
  end
  if not self.due or now < self.due then return false end
  self.due = nil
  return true
end

return Sources
