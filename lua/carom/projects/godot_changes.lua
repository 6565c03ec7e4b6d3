--- Searches the text of a Godot project's scripts and animations for what they may do to filters as the game
--- runs. This changes no verdict: it only keeps the lints from calling such things mistakes.

local godot_text = require "carom.projects.godot_text"

local EVERY_LAYER = 0xffffffff
local ENTERING =
  { "body_entered", "body_exited", "area_entered", "area_exited", "body_shape_entered", "area_shape_entered" }
local POINTING = { "input_event", "mouse_entered", "mouse_exited" }

---@class carom.projects.godot.Changes
---@field scenes carom.projects.godot.Scenes
---@field layers integer Those that something may be put on.
---@field sets_masks boolean Whether any script sets a mask.
---@field animates_masks table<carom.projects.godot.File, true>
local Changes = {}
Changes.__index = Changes

--- GDScript and C# in one spelling: lower case, with no underscores and no comments.
---@param text string
---@return string
local function folded(text)
  return (text:gsub("#[^\n]*", ""):gsub("//[^\n]*", ""):gsub("_", ""):lower())
end

--- What follows each place where a script writes a property: `p = `, `p |= `, `set_p(` or `set_deferred("p",
--- `.
---@param code string
---@param property string
---@return { numbered_from: integer?, argument: string }[] `numbered_from` where the argument is one layer's
--- number.
local function writes(code, property)
  local found = {}
  for _, form in ipairs {
    { property .. "%s*[|+^]?=([^=][^\n;]*)" },
    { "set" .. property .. "%(([^\n;)]*)" },
    { property .. '"%s*,([^\n;)]*)' },
    { "set" .. property .. "value%(([^\n,]*),?%s*(%S?)", 1 },
    { "set" .. property .. "bit%(([^\n,]*),?%s*(%S?)", 0 },
  } do
    for argument, flag in code:gmatch(form[1]) do
      -- A layer that is set to false is turned off.
      if flag ~= "f" then found[#found + 1] = { numbered_from = form[2], argument = argument } end
    end
  end
  return found
end

--- A layer that is not given as a plain number could be any.
---@param text string
function Changes:read_script(text)
  if
    not (
      text:find("ollision_", 1, true)
      or text:find("CollisionL", 1, true)
      or text:find("CollisionM", 1, true)
    )
  then
    return
  end
  local code = folded(text)
  for _, write in ipairs(writes(code, "collisionlayer")) do
    local number = math.tointeger(tonumber(write.argument))
    self.layers = self.layers
      | (not number and EVERY_LAYER or write.numbered_from and 1 << number - write.numbered_from or number)
  end
  self.sets_masks = self.sets_masks or writes(code, "collisionmask")[1] ~= nil
end

--- Reads the animations and the built-in scripts of a scene.
---@param file carom.projects.godot.File
function Changes:read_resources(file)
  for _, resource in pairs(file.internal) do
    for key, written in pairs(resource.values) do
      if key == "script/source" then self:read_script(godot_text.string(written) or "") end
      local track = written:find(":collision_", 1, true) and key:match "^(tracks/%d+/)path$"
      if track and written:find(":collision_mask", 1, true) then self.animates_masks[file] = true end
      local keys = track and written:find(":collision_layer", 1, true) and resource.values[track .. "keys"]
        or ""
      for number in (keys:match '"values":%s*(%b[])' or ""):gmatch "%-?%d+" do
        self.layers = self.layers | (math.tointeger(tonumber(number)) or EVERY_LAYER)
      end
    end
  end
end

---@param signals table<string, true>
---@param names string[]
---@return boolean
local function has_any(signals, names)
  for _, name in ipairs(names) do
    if signals[name] then return true end
  end
  return false
end

--- Adds to an area what the lints ask of it. A script that is not in the project may do anything.
---@param object carom.projects.Object
---@param node carom.projects.godot.Node
function Changes:describe(object, node)
  object.listens, object.takes_input = has_any(node.signals, ENTERING), has_any(node.signals, POINTING)
  object.mask_may_change = self.sets_masks
  for _, entry in ipairs(node.entries) do
    local script = self.scenes:external_path(entry.file, entry.values.script)
    if script and not self.scenes.folder.has[script] then object.mask_may_change = true end
    object.mask_animated = object.mask_animated or self.animates_masks[entry.file]
  end
end

---@param scenes carom.projects.godot.Scenes
---@param scene_paths string[]
---@param script_paths string[]
---@return carom.projects.godot.Changes
return function(scenes, scene_paths, script_paths)
  local changes =
    setmetatable({ scenes = scenes, layers = 0, sets_masks = false, animates_masks = {} }, Changes)
  for _, path in ipairs(script_paths) do
    changes:read_script(scenes.folder:read(path) or "")
  end
  for _, path in ipairs(scene_paths) do
    if scenes.files[path] then
      changes:read_resources(scenes.files[path] --[[@as table]])
    end
  end
  return changes
end
