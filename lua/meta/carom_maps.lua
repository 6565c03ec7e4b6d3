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

---The map gives `position` and `angle`, and `type` is `"static"` by default. False unsets an option.
---@class carom.MapBodyOptions: carom.BodyOptions
---@field merge? boolean

---@class carom.TiledOptions
---@field layers? table<string, carom.MapBodyOptions> only these make bodies, from all their tiles
---@field choose? fun(item: carom.MapItem): carom.MapBodyOptions | boolean | nil nil leaves it to the map
---@field project? string | false a `.tiled-project` file; by default the nearest one above the map
---@field scale? number the length of a pixel, 1 by default

---An object, or a tile of a tile layer, which stands for all the cells that hold it.
---@class carom.MapItem
---@field name? string of an object
---@field class? string
---@field shape "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline" | "point" | "text" | "tile"
---@field tile? integer its id in its tileset
---@field tileset? string
---@field properties table<string, any>
---@field map_layer? string
---@field layer_properties table<string, any> with those of the layer's groups

---@class carom.MapObject: carom.MapItem
---@field id integer
---@field x number its centre
---@field y number
---@field width number
---@field height number
---@field angle number
---@field points? number[][] of a polygon or polyline, in the world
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
