---@meta _

---@class carom.TileKind: carom.ShapeOptions
---@field merge? boolean whether neighbours join into one body; by default all but sensors do

---@class carom.TilesOptions
---@field name? string
---@field size number a tile's side
---@field origin? carom.Vector the bottom-left corner
---@field rows string[] top row first, one character a tile
---@field legend? table<string, carom.TileKind>

---@class carom.World
local World = {}

---Builds a tile map. Each connected region of one kind is one static body with one seamless shape.
---@param options carom.TilesOptions
---@return carom.Body[]
function World:tiles(options) end

---Loads an orthogonal Tiled map, with its bottom-left corner at (0, 0), and returns its objects.
---@param path string
---@param options? table
---@return table
function World:tiled(path, options) end
