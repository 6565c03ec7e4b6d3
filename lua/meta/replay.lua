---@meta _

---@class carom.core
local core = {}

---The kept log, packed for the replay page as src/bind/history/log_pack.c describes.
---@param world carom.World
---@param skipped? integer How many events to leave out at its start.
---@return { count: integer, data: string }
function core.pack_log(world, skipped) end

---A series from a step on, packed as src/bind/history/series_pack.c describes.
---@param world carom.World
---@param track integer
---@param column integer
---@param from integer
---@param stride integer Of each run of so many steps, only the lowest and highest values are kept.
---@return string
function core.pack_series(world, track, column, from, stride) end

---@param bytes string
---@return string
function core.base64(bytes) end
