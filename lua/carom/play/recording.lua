--- The input of a live run. Each world that has been played has a track, whose `last` is how far it got.
local recording = {}

---@alias carom.play.Progress table<integer, integer> Steps, by the world's number.

--- A copy that can be changed. A track without an end, as from a file, ends at its last change.
---@param original carom.input.Recording
---@return carom.input.Recording
function recording.copy(original)
  local copy = {}
  for number, track in pairs(original) do
    copy[number] = table.move(track, 1, #track, 1, {})
    copy[number].last = track.last or track[1] and track[#track].step or 0
  end
  return copy
end

--- Makes a track end at a step, dropping any later changes.
---@param tracks carom.input.Recording
---@param number integer
---@param step integer
function recording.end_at(tracks, number, step)
  local track = tracks[number] or {}
  while track[1] and track[#track].step > step do
    track[#track] = nil
  end
  tracks[number], track.last = track, step
end

--- Keeps only what a run has played.
---@param tracks carom.input.Recording
---@param progress carom.play.Progress
function recording.cut(tracks, progress)
  for number in pairs(tracks) do
    if not progress[number] then tracks[number] = nil end
  end
  for number, step in pairs(progress) do
    recording.end_at(tracks, number, step)
  end
end

return recording
