--- `carom import`
local exit = require "carom.terminal.exit"
local files = require "carom.util.files"
local loader = require "carom.filters.loader"
local project = require "carom.filters.project"
local source_of = require "carom.filters.tools.source"
local writer = require "carom.filters.tools.writer"

local import = {}

---@param command table
function import.configure(command)
  command:argument("project", "The folder of a Godot, Unity or Defold project."):argname "PROJECT"
  command:option("--format", "How to write the filter file.", "lua"):choices { "lua", "json" }
  command:epilog "Example:\n   carom import game > filters.lua"
end

---@param args table
---@return integer
function import.run(args)
  exit.need(
    files.kind(args.project) == "directory",
    args.project .. " is not a folder; give the one that holds the project"
  )
  local setup = exit.need(loader.load(args.project))
  local parts = source_of(setup, function(layer)
    return project.members(setup, layer)
  end)
  local comment = "Imported from a project's saved files. What its scripts change as it runs is not here."
  io.stdout:write(args.format == "json" and writer.json(parts) or writer.lua(comment, parts))
  local _, excess = loader.load(args.project, nil, "a filter file that carom reads")
  if excess then exit.warn(excess) end
  return exit.OK
end

return import
