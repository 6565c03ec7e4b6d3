---@meta _

---@class carom.QueryOptions
---@field only? carom.Selector report nothing else
---@field ignore? carom.Selector
---@field as? string | carom.Filter a layer or filter whose verdicts apply
---@field sensors? boolean report sensors too, default false
---@field radius? number thickens a ray or a tested shape all round; how far `nearest` and `distance` look

---A geometry that belongs to no body, placed in the world.
---@class carom.Probe: carom.Geometry
---@field position? carom.Vector
---@field angle? number

---@class carom.RayHit
---@field shape carom.Shape
---@field x number
---@field y number
---@field nx number the surface's unit normal
---@field ny number
---@field fraction number 0 at the ray's start, 1 at its end

---@class carom.World
local World = {}

---The first hit, or nil. A ray that starts inside a shape hits it at fraction 0. One that starts on
---its edge hits it only by heading in.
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

---The first hit of `what` as it goes by dx, dy without turning, or nil. Nothing moves, and it hits no shape
---of its own body. It hits a surface that it rests on only by heading into it.
---@param what carom.Shape | carom.Body | string | carom.Probe
---@param dx number
---@param dy number
---@param options? carom.QueryOptions
---@return carom.Shape? shape
---@return number x
---@return number y
---@return number nx
---@return number ny
---@return number fraction
function World:shapecast(what, dx, dy, options) end

---The shapes that `what` overlaps, oldest first, but for those of its own body.
---@param what carom.Shape | carom.Body | string | carom.Probe
---@param options? carom.QueryOptions
---@return carom.Shape[]
function World:query_shape(what, options) end

---The shape nearest to a point, or nil. Inside a shape, it gives the point itself and a distance of 0.
---@param x number
---@param y number
---@param options? carom.QueryOptions
---@return carom.Shape? shape
---@return number x the shape's nearest point
---@return number y
---@return number distance
function World:nearest(x, y, options) end

---The least gap between the shapes of two selectors, which is 0 where they overlap; nil if there is no pair.
---@param a carom.Selector
---@param b carom.Selector
---@param options? carom.QueryOptions `only` and `as` narrow `b`
---@return number? distance
---@return number ax the point of `a` that is nearest to `b`
---@return number ay
---@return number bx
---@return number by
function World:distance(a, b, options) end
