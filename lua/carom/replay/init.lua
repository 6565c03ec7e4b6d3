--- The replay page: one HTML file that plays the run of one or more worlds.
local capture = require "carom.replay.capture"
local core = require "carom.core"
local files = require "carom.util.files"
local json = require "carom.util.json"
local page = require "carom.replay.page"
local session = require "carom.util.session"
local text = require "carom.util.text"

---@alias carom.replay.Run carom.World | carom.replay.Capture

---@class carom.replay.ReplayOptions
---@field title? string
---@field world? integer | carom.replay.Run Where to open. Else the first; with a message, the last.
---@field step? integer The step to open at. By default 0, or the last if there is a message.
---@field pair? integer[] The ids of two bodies to select.
---@field message? string What went wrong.
---@field ghosts? table<integer, carom.replay.Run> For each world, the same run without the mod.

local replay = {}

--- The worlds being recorded, and for those that were closed, what they held.
---@type table<carom.World, carom.replay.Capture | true>
local recorded = setmetatable({}, { __mode = "k" })

session.on_close(function(world)
  if recorded[world] then recorded[world] = capture(world) end
end)

--- Has a world remember enough for a page. Call it before the first step. It changes no result.
---@param world carom.World
function replay.record(world)
  core.history_extend(world)
  recorded[world] = true
end

--- A world's run so far, as plain data. A closed world must have been given to `record`.
---@param run carom.replay.Run
---@return carom.replay.Capture
function replay.capture(run)
  if core.type(run) ~= "world" then
    return run --[[@as carom.replay.Capture]]
  end
  ---@cast run carom.World
  local kept = recorded[run]
  return type(kept) == "table" and kept or capture(run)
end

---@param runs carom.replay.Run[]
---@param options carom.replay.ReplayOptions
---@return integer
local function opening_world(runs, options)
  for number, run in ipairs(runs) do
    if options.world == run or options.world == number then return number end
  end
  return options.message and #runs or 1
end

--- Writes the page, whole or not at all.
---@param path string
---@param runs carom.replay.Run[]
---@param options? carom.replay.ReplayOptions
---@return boolean?
---@return string? problem
function replay.write(path, runs, options)
  options = options or {}
  local index = { worlds = {}, world = opening_world(runs, options), bodies = options.pair }
  index.title = text.safe(options.title or files.name(path))
  index.message = options.message and text.safe_lines(options.message)
  local blocks = {}
  for number, run in ipairs(runs) do
    local world, ghost = replay.capture(run), options.ghosts and options.ghosts[number]
    index.worlds[number] = "world " .. number .. (world.name and ": " .. text.safe(world.name) or "")
    if number == index.world then index.step = options.step or options.message and world.steps or 0 end
    blocks[#blocks + 1] = { id = "world-" .. number, world.motion, world.record }
    if ghost then blocks[#blocks + 1] = { id = "ghost-" .. number, replay.capture(ghost).motion } end
  end
  blocks[#blocks + 1] = { id = "index", { json.encode(index):sub(2, -2) } }
  return files.write(path, page(blocks))
end

return replay
