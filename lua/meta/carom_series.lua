---@meta _

---@class carom.World
local World = {}

---Records a series after each step from now on.
---
---With a function, the series holds the number that it returns. With a selector alone, each body that matches
---now or later gets the series `NAME.x`, `.y`, `.vx`, `.vy`, `.speed`, `.angle` and `.spin`.
---@param what string | carom.Selector the name of the series, or the bodies
---@param fn? fun(): number
---@return string? name that of the series, or the `NAME` of the first body
function World:watch(what, fn) end

---A copy of what a watch has recorded.
---@param name string
---@return number[] values indexed by step
---@return integer first the first step recorded
---@return integer last
function World:series(name) end

---Writes an SVG chart of series against time, with the contacts marked.
---@param path string
---@param names? string | string[] by default, all
function World:plot(path, names) end
