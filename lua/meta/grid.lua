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
---@param shape_name? string
---@return carom.Body
function Grid:body(world, options, x, y, width, height, shape_name) end

---@class carom.core
local core = {}

---@return carom.core.Grid
function core.grid() end

---@class carom.core.OptionKey
---@field name string
---@field type "number" | "integer" | "boolean" | "vector" | "text" | "choice" | "value"
---@field of_shape boolean whether body:shape takes it too
---@field positive boolean whether it is a number that must be above 0
---@field choices string[] of a choice

---The keys that world:body takes.
---@return carom.core.OptionKey[]
function core.option_keys() end

---@param packed string
---@param most integer
---@return string? bytes nil if the data is damaged, or holds more than `most`
---@return boolean? too_long
function core.unpack_zstd(packed, most) end

---Returns nothing for a file that is no image, or of a format that is not known.
---@param path string
---@return integer? width
---@return integer? height
function core.image_size(path) end
