---@meta _

---@class carom.PictureOptions
---@field width? number in pixels, default 960; the height follows from the view
---@field view? number[] left, bottom, right, top of the part to draw; by default where things move
---@field title? string by default the world's name
---@field names? boolean write bodies' names, default true
---@field contacts? boolean draw contact points with their normals, default true
---@field trails? boolean | carom.Selector draw the paths of all bodies, or of these
---@field from_step? integer where the trails start, default 0
---@field from_time? number the same in seconds

---@class carom.World
local World = {}

---Writes the scene as it is now to an SVG file.
---@param path string
---@param options? carom.PictureOptions
function World:picture(path, options) end
