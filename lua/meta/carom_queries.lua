---@meta _

---@class carom.QueryOptions
---@field only? carom.Selector report nothing else
---@field ignore? carom.Selector
---@field as? string | carom.Filter a layer or filter whose verdicts apply
---@field sensors? boolean report sensors too, default false
---@field radius? number half the thickness of a ray

---@class carom.RayHit
---@field shape carom.Shape
---@field x number
---@field y number
---@field nx number the surface's unit normal
---@field ny number
---@field fraction number 0 at the ray's start, 1 at its end

---@class carom.World
local World = {}

---The first hit, or nil. A ray that starts inside a shape hits it at fraction 0.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? carom.QueryOptions
---@return carom.Shape? shape
---@return number x
---@return number y
---@return number nx
---@return number ny
---@return number fraction
function World:raycast(x1, y1, x2, y2, options) end

---One hit for each shape on the ray, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? carom.QueryOptions
---@return carom.RayHit[]
function World:raycast_all(x1, y1, x2, y2, options) end

---The shapes that hold the point, oldest first.
---@param x number
---@param y number
---@param options? carom.QueryOptions
---@return carom.Shape[]
function World:query_point(x, y, options) end

---The shapes that overlap the box with these opposite corners, oldest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? carom.QueryOptions
---@return carom.Shape[]
function World:query_box(x1, y1, x2, y2, options) end

---The shapes that overlap the circle, oldest first.
---@param x number
---@param y number
---@param radius number
---@param options? carom.QueryOptions
---@return carom.Shape[]
function World:query_circle(x, y, radius, options) end
