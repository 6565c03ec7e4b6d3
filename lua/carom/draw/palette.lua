--- Gives shapes their colours: one for each layer or, where there is none, each name.

---@class carom.draw.Group
---@field name string
---@field colour string As "#rrggbb".
---@field moves boolean Whether any of its shapes is not scenery.

local palette = {}

-- Each reads on both a light and a dark ground. Crimson and magenta are kept for contacts and filtered pairs.
local HUES = {
  { "blue", "#3b82f6" },
  { "orange", "#ea8a1f" },
  { "green", "#2fa866" },
  { "purple", "#8b6cf0" },
  { "yellow", "#d4ac0d" },
  { "cyan", "#17a9c2" },
  { "red", "#e5594a" },
  { "brown", "#a4744c" },
  { "lime", "#84ad22" },
  { "pink", "#e676ab" },
}
local SCENERY = "#7b889c"

---@param span carom.history.Span
---@return string
local function name_of(span)
  return span.side.layer or span.body_name or span.name or "unnamed"
end

--- The groups in order of first appearance, and each span's group. Where there are more names than colours,
--- those that differ only in a final number, as "crate 1" and "crate 2" do, are one group.
---@param spans carom.history.Span[]
---@param numbered? boolean
---@return carom.draw.Group[], integer[]
local function gather(spans, numbered)
  local groups, index, of_span = {}, {}, {}
  for i, span in ipairs(spans) do
    local name = name_of(span)
    if numbered and name:find "%d$" then name = name:match "^(.*[^%d%s_#.-])" or name end
    if not index[name] then
      groups[#groups + 1] = { name = name, moves = false }
      index[name] = #groups
    end
    of_span[i] = index[name]
    if span.side.type ~= "static" or span.side.sensor then groups[index[name]].moves = true end
  end
  if #groups > #HUES and not numbered then return gather(spans, true) end
  return groups, of_span
end

--- A hue as it is, and darker every second time that it is asked for.
---@param hue string[]
---@param uses table<string[], integer>
---@return string
local function tone_of(hue, uses)
  uses[hue] = (uses[hue] or 0) + 1
  if uses[hue] % 2 == 1 then return hue[2] end
  return (
    hue[2]:gsub("%x%x", function(channel)
      return ("%02x"):format(tonumber(channel, 16) * 2 // 3)
    end)
  )
end

--- A group called "red team" is red. Returns the hues that no group asked for, or all if none is left.
---@param groups carom.draw.Group[]
---@param uses table<string[], integer>
---@return string[][]
local function give_named_hues(groups, uses)
  local free = {}
  for _, hue in ipairs(HUES) do
    for _, group in ipairs(groups) do
      if group.name:lower():find("%f[%a]" .. hue[1] .. "%f[%A]") then group.colour = tone_of(hue, uses) end
    end
    if not uses[hue] then free[#free + 1] = hue end
  end
  return free[1] and free or HUES
end

--- What moves gets the first hues. The first of the scenery is grey.
---@param spans carom.history.Span[]
---@return carom.draw.Group[] groups
---@return integer[] of_span Each span's position in `groups`.
function palette.assign(spans)
  local groups, of_span = gather(spans)
  local uses, given = {}, 0
  local free = give_named_hues(groups, uses)
  for _, moves in ipairs { true, false } do
    local grey = not moves
    for _, group in ipairs(groups) do
      if group.moves == moves and not group.colour then
        group.colour = grey and SCENERY or tone_of(free[given % #free + 1], uses)
        given, grey = given + (grey and 0 or 1), false
      end
    end
  end
  return groups, of_span
end

return palette
