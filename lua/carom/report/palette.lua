--- Gives shapes their colours: one for each layer or, where there is none, each name.

---@class carom.report.Group
---@field name string
---@field colour string As "#rrggbb".
---@field moves? true Whether any of its shapes is not scenery.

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
local SCENERY = { "#7b889c", "#9a8467", "#5f948c" }

---@param span carom.history.Span
---@return string
local function name_of(span)
  return span.side.layer or span.body_name or span.name or "unnamed"
end

--- The groups in order of first appearance, and each span's group. Where there are more names than colours,
--- those that differ only in a final number, as "crate 1" and "crate 2" do, are one group.
---@param spans carom.history.Span[]
---@param numbered? boolean
---@return carom.report.Group[], integer[]
local function gather(spans, numbered)
  local groups, index, of_span = {}, {}, {}
  for i, span in ipairs(spans) do
    local name = name_of(span)
    if numbered and name:find "%d$" then name = name:match "^(.*[^%d%s_#.-])" or name end
    if not index[name] then
      groups[#groups + 1] = { name = name }
      index[name] = #groups
    end
    of_span[i] = index[name]
    if span.side.type ~= "static" or span.side.sensor then groups[index[name]].moves = true end
  end
  if #groups > #HUES and not numbered then return gather(spans, true) end
  return groups, of_span
end

--- A group called "red team" is red. Returns the hues that no group asked for.
---@param groups carom.report.Group[]
---@return string[]
local function give_named_hues(groups)
  local free = {}
  for _, hue in ipairs(HUES) do
    local asker
    for _, group in ipairs(groups) do
      if group.name:lower():find("%f[%a]" .. hue[1] .. "%f[%A]") then
        group.colour, asker = hue[2], group
      end
    end
    if not asker then free[#free + 1] = hue[2] end
  end
  return free
end

---@param spans carom.history.Span[]
---@return carom.report.Group[] groups
---@return integer[] of_span Each span's position in `groups`.
function palette.assign(spans)
  local groups, of_span = gather(spans)
  local free, used, scenery = give_named_hues(groups), 0, 0
  for _, group in ipairs(groups) do
    if not group.colour and (#free == 0 or not group.moves and scenery < #SCENERY) then
      group.colour, scenery = SCENERY[scenery % #SCENERY + 1], scenery + 1
    elseif not group.colour then
      group.colour, used = free[used % #free + 1], used + 1
    end
  end
  return groups, of_span
end

return palette
