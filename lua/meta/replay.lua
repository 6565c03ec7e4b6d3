---@meta _

---@class carom.core
local core = {}

---The kept log, packed for the replay page as src/bind/history/log_pack.c describes.
---@param world carom.World
---@return { count: integer, data: string }
function core.pack_log(world) end
