--- Turns a world into the data of a replay page.
local box = require "carom.draw.box"
local core = require "carom.core"
local each = require "carom.util.each"
local figure = require "carom.draw.figure"
local filters = require "carom.filters.world"
local json = require "carom.util.json"
local pack_series = require "carom.replay.series"
local scene_style = require "carom.draw.scene_style"
local text = require "carom.util.text"
local verdicts_of = require "carom.replay.verdicts"

--- The bytes of page that a world's log, series, keyframes and contact points share. The log is never
--- thinned, so it can take more, and keyframes always have their least.
local BUDGET, LEAST_FOR_KEYFRAMES, MOST_FOR_POINTS = 9000000, 2000000, 1500000
local MAX_OVERLAPS = 10000
--- How many poses are looked at to frame the run.
local FRAMING_POSES = 30000
local CROWD = 300
--- The smallest shape that moves is at least this many of the page's units of length wide: more where there
--- are few poses, and so there is room.
local UNITS_PER_SHAPE, UNITS_PER_SHAPE_IF_FEW, FEW_POSES = 128, 8192, 200000

--- How much of a run a capture holds.
---@class carom.replay.Cursor
---@field steps integer
---@field events integer
---@field unit number The length that positions were rounded to.

--- Plain data, which outlives its world and can be sent to another process. src/web/run/data.js has its JSON.
---@class carom.replay.Capture: carom.replay.Cursor
---@field name? string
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
  data.thin, data.box, data.label_box = made.thin, made.box, made.label_box
  return data
end

--- Spans as rows of numbers, since there can be very many, and the names that the rows point to.
---@param styled carom.draw.SceneStyle
---@param side_of integer[]
---@return table rows
---@return string[] names
local function span_rows(styled, side_of)
  local rows, names, known = {}, {}, {}
  local function number(name)
    if name and not known[name] then
      names[#names + 1] = text.safe(name)
      known[name] = #names
    end
    return known[name] or 0
  end
  -- Where the locale writes a comma for the decimal point, spaces stand for commas until the end.
  local comma = ("%g"):format(0.5):find "," and " " or ","
  local format = ("[%d %d %d %d %d %d %d %d %d %.9g %.9g %.9g]"):gsub(" ", comma)
  for i, span in ipairs(styled.spans) do
    if not span.unchanged then
      -- stylua: ignore
      rows[#rows + 1] = format:format(
        span.shape, span.body, span.from, span.to or -1, styled.figure_of[i], styled.group_of[i], side_of[i],
        number(span.name), number(span.body_name), span.x, span.y, span.angle)
    end
  end
  local list = table.concat(rows, comma)
  if comma == " " then list = list:gsub("[ ,]", { [" "] = ",", [","] = "." }) end
  return json.raw("[" .. list .. "]"), names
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

--- A power of two, so that rounding to it is exact.
---@param styled carom.draw.SceneStyle
---@param steps integer
---@return number
local function unit_of(styled, steps)
  local moves, smallest, poses = {}, math.huge, 0
  for i, span in ipairs(styled.spans) do
    if span.side.type ~= "static" and not span.unchanged then
      moves[styled.figure_of[i]], poses = true, poses + (span.to or steps) - span.from
    end
  end
  for i, made in ipairs(styled.figures) do
    if moves[i] then smallest = math.min(smallest, box.size(made.box)) end
  end
  local units = poses <= FEW_POSES and UNITS_PER_SHAPE_IF_FEW or UNITS_PER_SHAPE
  return 2 ^ math.floor(math.log((smallest < math.huge and smallest or 1) / units, 2))
end

--- What happened step by step, thinned to fit.
---@param world carom.World
---@param unit number
---@param since? carom.replay.Cursor
---@return table
local function read_steps(world, unit, since)
  local from = since and since.steps + 1 or 0
  local series, series_bytes, series_stride = pack_series(world, from)
  local run =
    { log = core.pack_log(world, since and since.events), series = series, series_stride = series_stride }
  local room = BUDGET - #run.log.data - series_bytes
  run.keyframes = core.history_keyframes(world, unit, math.max(room, LEAST_FOR_KEYFRAMES), from)
  run.points = core.history_points(world, unit, math.min(room - #run.keyframes.data, MOST_FOR_POINTS), from)
  run.overlaps, run.stopped = core.history_filtered(world, MAX_OVERLAPS, from)
  return run
end

--- What the page lacks, in the words that it shows.
---@param run table
---@param info carom.core.Info
---@param history? carom.history.Info
---@param verdicts carom.replay.Verdicts
---@return string[]
local function notices_of(run, info, history, verdicts)
  local notices, last, stride = {}, history and history.last or info.steps, run.keyframes.stride
  local function notice(holds, wording, ...)
    if holds then notices[#notices + 1] = wording:format(...) end
  end
  notice(not info.keep_log, "This world kept no log, so only its last scene is shown.")
  notice(stride > 1, "This run is thinned: positions are kept for 1 step in %d. Every event is kept.", stride)
  notice(
    history and run.whole and run.points.whole_frames < last // stride,
    "This run is too large to keep every contact point: some steps show only the new ones."
  )
  notice(
    run.series_stride > 1,
    "Series are thinned to the lowest and highest of %d steps.",
    run.series_stride
  )
  notice(last < info.steps, "The scene is recorded only up to step %s. Every event is kept.", last)
  notice(
    run.stopped,
    "There are too many filtered overlaps to find them all: none is shown after step %s.",
    run.stopped
  )
  notice(verdicts.room < 0, "There are too many different filters to store the verdict of every pair.")
  return notices
end

--- The shapes and joints, and how they look.
---@param scene carom.history.Scene
---@param styled carom.draw.SceneStyle
---@param verdicts carom.replay.Verdicts
---@return table
local function shapes_data(scene, styled, verdicts)
  local data = { joints = scene.joints, figures = each(styled.figures, figure_data) }
  data.spans, data.names = span_rows(styled, verdicts.side_of)
  data.groups = each(styled.groups, function(group)
    return { name = text.safe(group.name), colour = group.colour }
  end)
  data.sides = each(verdicts.sides, function(side)
    local layer = side.layer and text.safe(side.layer)
    return { type = side.type, sensor = side.sensor, layer = layer, plain = side.plain, team = side.team }
  end)
  return data
end

--- The changes to a world's scene since an earlier capture, if they are enough. They are not after a new
--- filter setup, or a new kind of shape, which may change the colours of the others.
---@param world carom.World
---@param since? carom.replay.Cursor
---@return carom.history.Scene?
local function scene_changes(world, since)
  local setups = filters.setups_of(world)
  if not since or since.steps == 0 or setups[2] and setups[#setups].step >= since.steps then return nil end
  local scene = core.history_scene(world, since.steps)
  return not scene.new_kind and scene or nil
end

--- The shapes of a world and their looks. One without a history has only its present scene.
---@param world carom.World
---@param history? carom.history.Info
---@param since? carom.replay.Cursor
---@return carom.history.Scene, carom.draw.SceneStyle, true? partial
local function read_scene(world, history, since)
  local changes = history and scene_changes(world, since)
  local scene = changes or history and core.history_scene(world) or core.history_present(world)
  return scene, scene_style.new(scene.spans), changes and true
end

---@param world carom.World An open one.
---@param since? carom.replay.Cursor An earlier capture of it. The new one then holds only the later steps,
---and the changes to the scene.
---@return carom.replay.Capture
return function(world, since)
  local info, scene, styled, partial = core.info(world), nil, nil, nil
  local history = info.steps > 0 and core.history_info(world) or nil
  if not (since and history and history.last_change <= since.steps) then
    scene, styled, partial = read_scene(world, history, since)
  end
  local unit = styled and unit_of(styled, info.steps) or math.huge
  if since and (partial or not styled) then unit = math.min(unit, since.unit) end
  local run = read_steps(world, unit, since)
  local motion = { steps = info.steps, hz = info.hz }
  local record = { rules = info.rules, logged = info.keep_log, overlaps = run.overlaps, series = run.series }
  if scene and styled then
    local verdicts = verdicts_of(world, scene, run.overlaps)
    local trails = history and not since and framing_trails(world, scene, history.stride) or {}
    run.whole = not since
    motion.shapes = shapes_data(scene, styled, verdicts)
    motion.shapes.partial = partial
    record.filters =
      { links = scene.links, passes = scene.passes, eras = verdicts.eras, answers = verdicts.answers }
    record.view = not since and scene_style.view(styled, trails) or nil
    record.notices = notices_of(run, info, history, verdicts)
  end
  return {
    name = info.name,
    steps = info.steps,
    events = (since and since.events or 0) + run.log.count,
    unit = unit,
    motion = members(motion, run, { "keyframes" }),
    record = members(record, run, { "log", "points" }),
  }
end
