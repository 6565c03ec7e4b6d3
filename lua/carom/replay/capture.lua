--- Turns a world into the data of a replay page.
local core = require "carom.core"
local each = require "carom.util.each"
local figure = require "carom.draw.figure"
local json = require "carom.util.json"
local scene_style = require "carom.draw.scene_style"
local text = require "carom.util.text"
local verdicts_of = require "carom.replay.verdicts"

--- The bytes of page that a world's log, poses and contact points share. The log is never thinned, so it
--- can take more, and poses always have their least.
local BUDGET, LEAST_FOR_POSES, MOST_FOR_POINTS = 9000000, 2000000, 1500000
local MAX_OVERLAPS = 10000
--- How many poses are looked at to frame the run.
local FRAMING_POSES = 30000
local CROWD = 300
local NO_FRAMES = { steps = {}, stride = 1, data = "", unit = 1e-3, angle_unit = 1 }

--- Plain data, which outlives its world and can be sent to another process.
---@class carom.replay.Capture
---@field name? string
---@field steps integer
---@field motion string[] JSON members that say how the shapes look and move. A ghost needs no others.
---@field record string[] JSON members that hold the rest.

--- An object's members as pieces of JSON, to be joined to others. The megabytes of base64 in `packed` need no
--- escapes, and stay pieces of their own so that they are never copied.
---@param fields table
---@param run table
---@param packed string[] Keys of `run`, each of a table with `data`.
---@return string[]
local function members(fields, run, packed)
  local pieces = { json.encode(fields):sub(2, -2) }
  for _, key in ipairs(packed) do
    local rest = {}
    for field, value in pairs(run[key]) do
      rest[field] = field ~= "data" and value or nil
    end
    pieces[#pieces + 1] = (',"%s":{"data":"'):format(key)
    pieces[#pieces + 1] = run[key].data
    pieces[#pieces + 1] = '",' .. json.encode(rest):sub(2)
  end
  return pieces
end

---@param made carom.draw.Figure
---@return table
local function figure_data(made)
  local function path(commands)
    return commands and json.raw('"' .. figure.path(commands, made.radius) .. '"')
  end
  local data = { fill = path(made.fill), line = made.line ~= made.fill and path(made.line) or nil }
  data.face, data.arrow, data.spoke = path(made.face), made.arrow, made.spoke
  data.thin, data.box, data.seat = made.thin, made.box, made.seat
  return data
end

--- Spans as rows of numbers, since there can be very many, and the names that the rows point to.
---@param styled carom.draw.SceneStyle
---@param side_of integer[]
---@param last integer
---@return table rows
---@return string[] names
local function span_rows(styled, side_of, last)
  local rows, names, known = {}, {}, {}
  local function number(name)
    if name and not known[name] then
      names[#names + 1] = text.safe(name)
      known[name] = #names
    end
    return known[name] or 0
  end
  for i, span in ipairs(styled.spans) do
    -- Spaces stand for commas until the end, since a locale may write a comma for the decimal point.
    -- stylua: ignore
    rows[i] = ("[%d %d %d %d %d %d %d %d %d %.9g %.9g %.9g]"):format(
      span.shape, span.body, span.from, span.to or last, styled.figure_of[i], styled.group_of[i], side_of[i],
      number(span.name), number(span.body_name), span.x, span.y, span.angle)
  end
  return json.raw("[" .. table.concat(rows, " "):gsub("[ ,]", { [" "] = ",", [","] = "." }) .. "]"), names
end

--- Ends what still lasts at the last step.
---@generic T: { to: integer? }
---@param list T[]
---@param last integer
---@return T[]
local function ended(list, last)
  for _, item in ipairs(list) do
    item.to = item.to or last
  end
  return list
end

--- The paths of as much of the run as is cheap to look at. A crowd is framed by where it starts.
---@param world carom.World
---@param scene carom.history.Scene
---@param stride integer
---@return carom.history.Trail[]
local function framing_trails(world, scene, stride)
  local moving = 0
  for _, span in ipairs(scene.spans) do
    if span.side.type ~= "static" then moving = moving + 1 end
  end
  if moving == 0 or moving > CROWD then return {} end
  return core.history_trails(world, "*", 0, math.min(FRAMING_POSES // moving * stride, world:steps()))
end

--- What a world's history holds, thinned to fit. One without a history has only its present scene.
---@param world carom.World
---@param info carom.core.Info
---@return table
local function read_history(world, info)
  local run =
    { log = core.pack_log(world), poses = NO_FRAMES, points = NO_FRAMES, overlaps = {}, trails = {} }
  local history = info.steps > 0 and core.history_info(world)
  run.scene = history and core.history_scene(world) or core.history_present(world)
  if not history then return run end
  local room = BUDGET - #run.log.data
  run.last = history.last
  run.poses = core.history_poses(world, math.max(room, LEAST_FOR_POSES))
  run.points = core.history_points(world, math.max(0, math.min(room - #run.poses.data, MOST_FOR_POINTS)))
  run.overlaps, run.stopped = core.history_filtered(world, MAX_OVERLAPS)
  run.trails = framing_trails(world, run.scene, history.stride)
  return run
end

--- What the page lacks, in the words that it shows.
---@param run table
---@param info carom.core.Info
---@param verdicts carom.replay.Verdicts
---@return string[]
local function notices_of(run, info, verdicts)
  local notices = {}
  local function notice(holds, wording, ...)
    if holds then notices[#notices + 1] = wording:format(...) end
  end
  local poses = run.poses.stride
  notice(not info.keep_log, "This world kept no log, so only its last scene is shown.")
  notice(poses > 1, "This run is thinned: positions are kept for 1 step in %d. Every event is kept.", poses)
  notice(
    #run.points.steps < #run.poses.steps,
    "There are too many contacts to draw in every step: some steps show only the new ones."
  )
  notice(
    run.last and run.last < info.steps,
    "The scene is recorded only up to step %s. Every event is kept.",
    run.last
  )
  notice(
    run.stopped,
    "There are too many filtered overlaps to find them all: none is shown after step %s.",
    run.stopped
  )
  notice(verdicts.room < 0, "There are too many different filters to store the verdict of every pair.")
  return notices
end

---@param world carom.World An open one.
---@return carom.replay.Capture
return function(world)
  local info = core.info(world)
  local run = read_history(world, info)
  local scene, styled = run.scene, scene_style.new(run.scene.spans)
  local verdicts = verdicts_of(world, scene, run.overlaps)
  local motion = { steps = info.steps, joints = ended(scene.joints, info.steps) }
  motion.spans, motion.names = span_rows(styled, verdicts.side_of, info.steps)
  motion.figures = each(styled.figures, figure_data)
  motion.groups = each(styled.groups, function(group)
    return { name = text.safe(group.name), colour = group.colour }
  end)
  motion.sides = each(verdicts.sides, function(side)
    local layer = side.layer and text.safe(side.layer)
    return { type = side.type, sensor = side.sensor, layer = layer, plain = side.plain, team = side.team }
  end)
  local record = { rules = info.rules, hz = info.hz, view = scene_style.view(styled, run.trails) }
  record.links, record.passes, record.overlaps = ended(scene.links, info.steps), scene.passes, run.overlaps
  record.eras, record.answers = verdicts.eras, verdicts.answers
  record.notices = notices_of(run, info, verdicts)
  return {
    name = info.name,
    steps = info.steps,
    motion = members(motion, run, { "poses" }),
    record = members(record, run, { "log", "points" }),
  }
end
