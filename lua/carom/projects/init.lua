--- Reads the collision filters of a game's project from its files. Nothing in a project is ever run.

local Folder = require "carom.projects.folder"
local files = require "carom.util.files"

--- A line of a project's file. `file` starts with the project's folder, as that was given.
---@class carom.projects.Spot
---@field file string
---@field line integer

---@class carom.projects.Named: carom.projects.Spot
---@field name string

---@class carom.projects.Category: carom.projects.Named
---@field bit? integer Nil where the engine has only names.

--- One filter of one thing that collides, at the line where the thing stands.
---@class carom.projects.Object: carom.projects.Spot
---@field path string Its file, from the project's folder.
---@field node string
---@field part? string Which of the node's filters this is, if it has several.
---@field names string[] What a layer might be called after it, the best first.
---@field values table<string, any> By slot, and `sensor` and `type`; the rest are the defaults. Groups are
--- lists of names.
---@field origins table<string, carom.projects.Spot> Where each of those was set.
---@field own? table<string, any> More values, which do not part it from the others of its layer.

--- A file, or a part of one, that was left out.
---@class carom.projects.Note
---@field file string
---@field line? integer
---@field message string
---@field broken? boolean Whether it is text that could not be understood. It then has a line.

---@class carom.projects.Project
---@field rules carom.Rules
---@field name? string
---@field categories carom.projects.Category[]
---@field layers carom.projects.Object[] Where the project has layers of its own: a plain member of each.
---@field objects carom.projects.Object[]
---@field find fun(path: string, node: string): carom.projects.Object[] Any object, even one inside an
--- instance.
---@field notes carom.projects.Note[]
---@field scripted { layers: integer?, names: table<string, true>? } What scripts and animations may put
--- things on.
---@field queries? carom.projects.godot.Query[]
---@field worlds? carom.projects.defold.World[]
---@field listed_groups? carom.projects.defold.Listed[]

--- The file that marks each engine's project.
local ENGINES = {
  { "godot", "project.godot" },
  { "unity", "ProjectSettings/TagManager.asset" },
  { "defold", "game.project" },
}

local projects = {}

--- Returns the project; or nil and why it cannot be read at all.
---@param path string
---@return carom.projects.Project?, string?
function projects.read(path)
  local marks = {}
  for i, engine in ipairs(ENGINES) do
    marks[i] = engine[2]
    if files.kind(files.join(path, engine[2])) then
      return Folder.read_with(require("carom.projects." .. engine[1]), path)
    end
  end
  return nil,
    ("%s is no Godot, Unity or Defold project: it has none of %s"):format(path, table.concat(marks, ", "))
end

return projects
