--- In the script's process: what a page lacks of a world's run, as the JSON that a replay is made of.
local core = require "carom.core"
local replay = require "carom.replay"

--- The largest exponent of a unit of length, either way. Sizes lie between 1e-6 and 1e9.
local MOST_EXPONENT = 40

---@class carom.play.Seen
---@field data string
---@field cursor carom.play.Cursor

---@class carom.play.View
---@field private world carom.World
---@field private kept? carom.play.Seen The whole run of a world that is closed.
local View = {}
View.__index = View

---@param world carom.World
---@return carom.play.View
function View.new(world)
  return setmetatable({ world = world }, View)
end

--- A page may send anything, so a cursor counts only if this world could have given it.
---@param cursor carom.play.Cursor
---@param info carom.core.Info
---@return carom.replay.Cursor?
local function checked(cursor, info)
  local step, events, exponent = cursor.step or -1, cursor.events or -1, cursor.unit_exponent or math.huge
  local fits = step >= 0 and step <= info.steps and events >= 0 and events <= info.events
  if not (fits and exponent >= -MOST_EXPONENT and exponent <= MOST_EXPONENT) then return nil end
  return { steps = step, events = events, unit = 2 ^ exponent }
end

---@param cursor carom.play.Cursor
---@return carom.play.Seen
function View:since(cursor)
  if self.kept then return self.kept end
  local data, now = replay.encode(self.world, checked(cursor, core.info(self.world)))
  local exponent = math.floor(math.log(now.unit, 2) + 0.5)
  return { data = data, cursor = { step = now.steps, events = now.events, unit_exponent = exponent } }
end

--- Call it just before the world is closed.
function View:keep()
  self.kept = self:since {}
end

return View
