---@meta _

---Cells, and the regions that those of one kind form. Add every cell before asking for the first region.
---@class carom.core.Grid
local Grid = {}

---Adds `count` cells. They come row by row from the bottom, and in a row from the left.
---@param column integer
---@param row integer
---@param count integer
---@param kind integer
function Grid:add(column, row, count, kind) end

---Moves on to the next region.
---@return integer? kind nil after the last
function Grid:next() end

---Makes that region's body.
---@param world carom.World
---@param options table those of a body and its shape, without position or geometry
---@param x number the bottom-left corner of column 0, row 0
---@param y number
---@param width number of a cell
---@param height number
---@return carom.Body
function Grid:body(world, options, x, y, width, height) end

---@class carom.core
local core = {}

---@return carom.core.Grid
function core.grid() end

---Has a shape lie flush with the other shapes of maps, so that nothing snags there. Regions do already.
---@param shape carom.Shape
function core.mark_tile(shape) end
