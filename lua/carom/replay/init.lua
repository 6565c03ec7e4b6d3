--- The replay page: one HTML file that plays the run of one or more worlds.
local capture = require "carom.replay.capture"
local core = require "carom.core"
local files = require "carom.util.files"
local json = require "carom.util.json"
local page = require "carom.replay.page"
local project_paths = require "carom.replay.project_paths"
local session = require "carom.util.session"
local text = require "carom.util.text"

---@alias carom.replay.Run carom.World | carom.replay.Capture

--- What `carom diff` says of a test, each as one text.
---@class carom.replay.Diff
---@field outcome string
---@field cause string
---@field step? integer Where the logs first differ. It comes with the next three.
---@field without? string The event there, in each run.
---@field with? string
---@field event? { bodies: integer[], modded: boolean } The earlier of those, and whether it is `with`.

---@class carom.replay.ReplayOptions
---@field title? string A test's name.
---@field script? string The path of the script or spec.
---@field line? integer The test's.
---@field numbers? integer[] The number that the script knows each run's world by. By default 1, 2, and so on.
---@field world? integer | carom.replay.Run Where to open. Else the first; with a message, the last.
---@field step? integer The step to open at. By default 0, or the last if there is a message.
---@field pair? integer[] The ids of one or two bodies to select, and then perhaps those of their two shapes.
---@field chart? carom.expect.Chart
---@field message? string What went wrong.
---@field diff? carom.replay.Diff
---@field ghosts? table<integer, carom.replay.Run> By a world's number, the same run without the mod.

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

--- A recorded world's run as JSON for a page that is open: whole for its `new Run`, or since an earlier call
--- for its `extendRun`.
---@param world carom.World
---@param since? carom.replay.Cursor
---@return string json
---@return carom.replay.Cursor
function replay.encode(world, since)
  local made = capture(world, since)
  local cursor = { steps = made.steps, events = made.events, unit = made.unit }
  return "{" .. table.concat(made.motion) .. "," .. table.concat(made.record) .. "}", cursor
end

--- What the page needs before it reads any world, but for their list and the opening step.
---@param path string
---@param options carom.replay.ReplayOptions
---@return table
local function index_of(path, options)
  local script = options.script and text.safe(options.script .. (options.line and ":" .. options.line or ""))
  local pair, diff = options.pair or {}, options.diff
  return {
    title = options.title and text.safe(options.title) or not script and text.safe(files.name(path)) or nil,
    script = script,
    message = options.message and text.safe_lines(options.message),
    diff = diff,
    chart = options.chart,
    bodies = { pair[1], pair[2] },
    shapes = { pair[3], pair[4] },
  }
end

--- Writes the page, whole or not at all.
---@param path string
---@param runs carom.replay.Run[]
---@param options? carom.replay.ReplayOptions
---@return boolean?
---@return string? problem
function replay.write(path, runs, options)
  options = options or {}
  local index, blocks, worlds = index_of(path, options), {}, {}
  local shorten, found = project_paths(options.script), false
  for i, run in ipairs(runs) do
    local number, world = options.numbers and options.numbers[i] or i, replay.capture(run)
    worlds[i] = { number = number, name = world.name and text.safe(world.name) }
    if not found then
      found = options.world == run or options.world == number
      if found or i == 1 or options.message then
        index.world = number
        index.step = found and options.step or options.message and world.steps or 0
      end
    end
    -- Reasons and passes name files. They are in the record's first piece; the others are packed numbers.
    local record = { shorten(world.record[1]), table.unpack(world.record, 2) }
    local ghost = options.ghosts and options.ghosts[number]
    blocks[#blocks + 1] = { id = "world-" .. number, world.motion, record }
    if ghost then blocks[#blocks + 1] = { id = "ghost-" .. number, replay.capture(ghost).motion } end
  end
  index.worlds = worlds
  if not found then
    index.bodies, index.shapes, index.chart = {}, {}, nil
  end
  blocks[#blocks + 1] = { id = "index", { shorten(json.encode(index)):sub(2, -2) } }
  return files.write(path, page { blocks = blocks })
end

return replay
