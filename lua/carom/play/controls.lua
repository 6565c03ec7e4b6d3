--- The player's keys and pointer, and how they become the changes of a track.

---@class carom.play.Controls
---@field held table<string, true?>
---@field private struck table<string, true?> Those that went down since the last step, held or not.
---@field private pointer? number[]
---@field private track? carom.input.Track The one that the last changes went to.
---@field private recorded { down: table<string, true?>, x: number?, y: number? } Its state at its end.
local Controls = {}
Controls.__index = Controls

---@return carom.play.Controls
function Controls.new()
  return setmetatable({ held = {}, struck = {} }, Controls)
end

---@param key string
---@param down boolean
function Controls:set_key(key, down)
  if down and not self.held[key] then self.struck[key] = true end
  self.held[key] = down or nil
end

---@param x number
---@param y number
function Controls:set_pointer(x, y)
  self.pointer = { x + 0.0, y + 0.0 }
end

--- Forgets the presses that no step has seen, and that are over.
function Controls:forget_taps()
  self.struck = {}
end

---@private
---@param change carom.input.Change
function Controls:note(change)
  if change.key then
    self.recorded.down[change.key] = change.down or nil
  else
    self.recorded.x, self.recorded.y = change.x, change.y
  end
end

--- Adds to a track what brings it into line with the controls. A tap between two steps lasts for one step.
---@param track carom.input.Track
---@param step integer
---@return carom.input.Change[] added
function Controls:record(track, step)
  if track ~= self.track then
    self.track, self.recorded = track, { down = {} }
    for _, change in ipairs(track) do
      self:note(change)
    end
  end
  local added, recorded = {}, self.recorded
  local function add(change)
    change.step = step
    added[#added + 1], track[#track + 1] = change, change
    self:note(change)
  end
  local x, y = table.unpack(self.pointer or { recorded.x, recorded.y })
  if x ~= recorded.x or y ~= recorded.y then add { x = x, y = y } end
  for key in pairs(recorded.down) do
    if self.struck[key] or not self.held[key] then add { key = key, down = false } end
  end
  for _, keys in ipairs { self.struck, self.held } do
    for key in pairs(keys) do
      if not recorded.down[key] then add { key = key, down = true } end
    end
  end
  self:forget_taps()
  return added
end

return Controls
