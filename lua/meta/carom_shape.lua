---@meta _

---A shape has one of `circle`, `box`, `polygon`, `segment` and `chain`.
---@class carom.Geometry
---@field circle? number radius
---@field box? carom.Vector width and height
---@field polygon? carom.Vector[] convex or concave, wound either way
---@field segment? carom.Vector[] its two ends
---@field chain? carom.Vector[] a loop when the last point equals the first
---@field offset? carom.Vector from the body's origin
---@field rounding? number thickness added all round

---@class carom.ShapeOptions: carom.Geometry
---@field name? string
---@field density? number
---@field friction? number
---@field elasticity? number
---@field rolling_resistance? number times the radius and the normal force, the torque that resists rolling
---@field surface_velocity? carom.Vector
---@field sensor? boolean
---@field one_way? carom.Vector the side that blocks
---@field layer? string
---@field filter? carom.Filter instead of a layer

---Once it is destroyed, getters keep their last values and any change is an error.
---@class carom.Shape
local Shape = {}

---@return string?
function Shape:name() end

---Counted from 1 among the world's shapes.
---@return integer
function Shape:id() end

---Takes it off its body. A second call does nothing.
function Shape:destroy() end

---@return boolean
function Shape:destroyed() end

---@return carom.Body
function Shape:body() end

---The box round it, in world coordinates.
---@return number left
---@return number bottom
---@return number right
---@return number top
function Shape:bounds() end

---Nil where it is not set.
---@return number?
function Shape:density() end

---@param density number?
function Shape:set_density(density) end

---Nil where it is not set.
---@return number?
function Shape:friction() end

---@param friction number?
function Shape:set_friction(friction) end

---Nil where it is not set.
---@return number?
function Shape:elasticity() end

---@param elasticity number?
function Shape:set_elasticity(elasticity) end

---@return number
function Shape:rolling_resistance() end

---@param resistance number
function Shape:set_rolling_resistance(resistance) end

---Replaces its geometry. It keeps its id, and the contacts that still touch.
---@param geometry carom.Geometry
function Shape:set_geometry(geometry) end

---@return number x
---@return number y
function Shape:surface_velocity() end

---@param x number
---@param y number
function Shape:set_surface_velocity(x, y) end

---@return boolean
function Shape:sensor() end

---@param sensor boolean
function Shape:set_sensor(sensor) end

---The side that blocks, or nil where all do.
---@return number? x
---@return number? y
function Shape:one_way() end

---With no arguments, every side blocks again.
---@param x? number
---@param y? number
function Shape:set_one_way(x, y) end

---@return string?
function Shape:layer() end

---@param layer string
function Shape:set_layer(layer) end

---@return carom.Filter
function Shape:filter() end

---Changes only the fields given, and keeps the layer.
---@param filter carom.Filter
function Shape:set_filter(filter) end
