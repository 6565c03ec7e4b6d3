---@meta _

---Its shape fills the cell unless it has a geometry, which then lies about the cell's centre.
---@class carom.TileKind: carom.BodyOptions
---@field merge? boolean whether neighbours join into one body; by default all but sensors do

---@class carom.TilesOptions
---@field name? string for the bodies whose legend entry has none
---@field size number | carom.Vector a cell's side, or its width and height
---@field origin? carom.Vector the bottom-left corner
---@field rows string[] top row first, one character a cell; "." and " " are empty
---@field legend? table<string, carom.TileKind | false> by default "#" is solid

---@class carom.MapLayerOptions: carom.ShapeOptions
---@field type? carom.BodyType default `"static"`
---@field merge? boolean

---@class carom.TiledOptions
---@field layers? table<string, carom.MapLayerOptions> only these make bodies, from all their tiles
---@field scale? number the length of a pixel, 1 by default

---@class carom.MapObject
---@field id integer
---@field name? string
---@field class? string
---@field map_layer? string
---@field shape "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point" | "text" | "tile"
---@field x number its centre
---@field y number
---@field width number
---@field height number
---@field angle number
---@field points? number[][] of a polygon or polyline, in the world
---@field properties table<string, any>
---@field body? carom.Body

---A list in the file's order. Each name is also a key, for the first object that has it.
---@alias carom.MapObjects table<integer | string, carom.MapObject>

---@class carom.MapInfo
---@field width number
---@field height number
---@field properties table<string, any>
---@field bodies carom.Body[]

---@class carom.World
local World = {}

---Builds a tile map. Each connected region of one kind is one static body with one seamless shape.
---@param options carom.TilesOptions
---@return carom.Body[]
function World:tiles(options) end

---Loads an orthogonal Tiled map, with its bottom-left corner at (0, 0).
---@param path string relative to the calling script
---@param options? carom.TiledOptions
---@return carom.MapObjects objects
---@return carom.MapInfo map
function World:tiled(path, options) end
