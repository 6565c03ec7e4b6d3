--- Feeds a recording to a whole run: each track to the world of that number.
local session = require "carom.util.session"
local state_of = require "carom.input.state"

--- Numbers the worlds from the next one made.
---@param recording carom.input.Recording
---@param at_end? fun(world: carom.World) Called before each step that lies past the recording's end.
---@return fun() stop
return function(recording, at_end)
  local made = 0
  return session.watch(function(world)
    made = made + 1
    local track = recording[made]
    if not track then return end
    local state = state_of(world)
    state:feed(track)
    if not (track.last and at_end) then return end
    function state.before_step(step)
      if step > track.last then at_end(world) end
    end
  end)
end
