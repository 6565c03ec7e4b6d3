--- Turns an error and its traceback into the user's own lines, with a hint where Lua's words give none.
local core = require "carom.core"

local traceback = {}

local GLOBAL_HINTS = {
  carom = 'start with: local carom = require "carom"',
  describe = "run a spec with `carom test`",
}

--- The method of carom's handles that a name may stand for, in any engine's style: "body:position".
---@param name string
---@return string?
local function nearest_method(name)
  local names, owners = {}, {}
  for _, class in ipairs { "Joint", "Shape", "World", "Body" } do
    for method in pairs(core[class]) do
      names[#names + 1], owners[method] = method, class:lower()
    end
  end
  local nearest = core.suggest((name:gsub("(%l)(%u)", "%1_%2"):lower():gsub("^get_", "")), names)
  return nearest and owners[nearest] .. ":" .. nearest
end

---@param words string
---@return string
local function with_hint(words)
  local hint = GLOBAL_HINTS[words:match "a nil value %(global '(%a+)'%)$"]
  if hint then return words .. "; " .. hint end
  local name = words:match "attempt to call a nil value %(method '([%w_]+)'%)$"
    or words:match "attempt to index a function value %(field '([%w_]+)'%)$"
  local method = name and nearest_method(name)
  return method and ("%s; carom has %s()"):format(words, method) or words
end

--- The "file:line" of each frame of a traceback, innermost first.
---@param frames string
---@return string[]
function traceback.places(frames)
  local places = {}
  for place in frames:gmatch "\n\t([^\n]-:%d+): in " do
    places[#places + 1] = place
  end
  return places
end

--- An error at the user's line, and each other line of theirs that led there.
---@param message string That of a handler or a task ends in a traceback, as its frames have left the stack.
---@param callers string[] The places that were on the stack where it was caught.
---@param library? string The folder of files that are no more the user's than carom's own are.
---@return string
function traceback.tidy(message, callers, library)
  local words, frames = message:match "^(.-)\nstack traceback:(.*)"
  local places, lines, seen = traceback.places(frames or ""), { with_hint(words or message) }, {}
  for _, place in ipairs(table.move(callers, 1, #callers, #places + 1, places)) do
    local foreign = place:find "^%[carom%]" or library and place:sub(1, #library) == library
    if not (foreign or seen[place] or lines[1]:find(place .. ":", 1, true)) then
      if lines[1]:find "^[^\n]-:%d+: " then
        lines[#lines + 1] = place
      else
        lines[1] = place .. ": " .. lines[1]
      end
    end
    seen[place] = true
  end
  return table.concat(lines, "\n  called from ")
end

return traceback
