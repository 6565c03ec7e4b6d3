--- Answers the pages that watch a game. Each asks for what has happened since its last answer, and gets that
--- as soon as there is any. So a slow page gets more at once, and nothing is queued for one that has gone.
local json = require "carom.util.json"
local text = require "carom.util.text"

--- A page is answered after this long in any case, which shows that both sides are still there.
local LONGEST_WAIT = 1
--- A running game lets its keys go once no page has asked for this long.
local ABSENT_SECONDS = 3

---@class carom.play.Cursor What a page has. It sends back what its last answer gave it.
---@field status? integer
---@field output? string
---@field run? integer
---@field world? integer
---@field step? integer
---@field events? integer
---@field unit_exponent? integer Positions were rounded to 2 to this power.

---@class carom.play.Viewers
---@field private game carom.play.Game
---@field private waiting { cursor: carom.play.Cursor, since: number, reply: fun(body: string) }[]
---@field private status string
---@field private version integer Counts the changes of `status`.
---@field private seen number When a page last asked.
local Viewers = {}
Viewers.__index = Viewers

---@param game carom.play.Game
---@return carom.play.Viewers
function Viewers.new(game)
  return setmetatable({ game = game, waiting = {}, status = "", version = 0, seen = 0 }, Viewers)
end

---@param cursor carom.play.Cursor
---@param now number
---@param reply fun(body: string)
function Viewers:add(cursor, now, reply)
  self.waiting[#self.waiting + 1], self.seen = { cursor = cursor, since = now, reply = reply }, now
end

--- All that a page shows besides the run and its output.
---@param game carom.play.Game
---@return string
local function status_of(game)
  local report, params, held = game.run and game.run.report or {}, {}, {}
  for i, param in ipairs((game.run or game.latest).params) do
    local given = game.settings.params[param.name]
    params[i] =
      { name = param.name, default = param.default, min = param.min, max = param.max, given = given }
  end
  for key in pairs(game.controls.held) do
    held[#held + 1] = key
  end
  local message = game:message()
  return json.encode {
    script = text.safe(game.launch.script),
    running = game.running or false,
    started = game.running ~= nil,
    speed = game.speed,
    catching_up = game.next ~= nil,
    ended = report.ended or false,
    message = message and text.safe_lines(message),
    notes = report.notes or {},
    notice = game.saver.notice and text.safe_lines(game.saver.notice),
    params = params,
    modded = game.settings.mod ~= nil,
    keys = report.keys or {},
    held = held,
  }
end

--- The output of the run on show, and what tells it from earlier output.
---@param game carom.play.Game
---@return string output, string mark
local function output_of(game)
  local run = game.run
  return run and run.child.output or "", run and run.id .. " " .. run.child.printed or ""
end

---@private
---@param cursor carom.play.Cursor
---@param reply fun(body: string)
---@param seen? carom.play.Seen What the script's process gave.
function Viewers:answer(cursor, reply, seen)
  local output, mark = output_of(self.game)
  local body = { cursor = seen and seen.cursor or cursor, view = seen and json.raw(seen.data) }
  if cursor.status ~= self.version then body.status = json.raw(self.status) end
  if cursor.output ~= mark then body.output = text.safe_lines(output) end
  body.cursor.status, body.cursor.output = self.version, mark
  reply(json.encode(body))
end

--- Answers one page if there is reason to. Steps that are under way are waited for.
---@private
---@param cursor carom.play.Cursor
---@param reply fun(body: string)
---@param overdue boolean
---@return boolean answered
function Viewers:serve(cursor, reply, overdue)
  local run = self.game.run
  local report = run and not run.child.ending and run.report
  local same = run and report and cursor.run == run.id and cursor.world == report.world
  if run and report and report.world and (run.moving or not (same and cursor.step == report.step)) then
    run.child:ask({ kind = "view", cursor = cursor.run == run.id and cursor or {} }, function(seen)
      if seen then seen.cursor.run = run.id end
      self:answer(cursor, reply, seen)
    end)
  elseif overdue or cursor.status ~= self.version or cursor.output ~= select(2, output_of(self.game)) then
    self:answer(cursor, reply)
  else
    return false
  end
  return true
end

---@param now number
function Viewers:update(now)
  if self.game.running and now > self.seen + ABSENT_SECONDS then self.game.controls.held = {} end
  local status = status_of(self.game)
  if status ~= self.status then
    self.status, self.version = status, self.version + 1
  end
  for i = #self.waiting, 1, -1 do
    local viewer = self.waiting[i]
    if self:serve(viewer.cursor, viewer.reply, now > viewer.since + LONGEST_WAIT) then
      table.remove(self.waiting, i)
    end
  end
end

return Viewers
