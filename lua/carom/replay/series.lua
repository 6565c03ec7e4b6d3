--- Packs what a world's watches have recorded, for the page's charts.
local core = require "carom.core"
local json = require "carom.util.json"
local series = require "carom.series"
local text = require "carom.util.text"

--- For the series of functions, and again for those of bodies. A value takes up to 8 bytes of page.
local MOST_VALUES = 100000

---@param world carom.World
---@param watched carom.series.Series
---@param from integer
---@return integer
local function length_of(world, watched, from)
  local first, last = core.series_steps(world, watched.track)
  return first and math.max(0, last - math.max(first, from) + 1) or 0
end

--- Functions' series are thinned to fit. A body's are left out instead, since the page has its motion anyway.
---@param world carom.World
---@param from integer
---@return table[] packed
---@return integer bytes
---@return integer stride
return function(world, from)
  local list, of_functions = series.of(world).list, 0
  for _, watched in ipairs(list) do
    if not watched.body then of_functions = of_functions + length_of(world, watched, from) end
  end
  local stride = of_functions > MOST_VALUES and 2 * of_functions // MOST_VALUES + 1 or 1
  local packed, bytes, room = {}, 0, MOST_VALUES
  for _, watched in ipairs(list) do
    local body = watched.body
    room = room - (body and length_of(world, watched, from) or 0)
    if not body or room >= 0 then
      local data = core.pack_series(world, watched.track, watched.column, from, body and 1 or stride)
      packed[#packed + 1] =
        { name = text.safe(watched.name), body = body and body:id(), data = json.raw('"' .. data .. '"') }
      bytes = bytes + #data
    end
  end
  return packed, bytes, stride
end
