---@meta _

---@alias carom.BodyType "dynamic" | "kinematic" | "static"

---@class carom.BodyOptions: carom.ShapeOptions
---@field name? string need not be unique
---@field type? carom.BodyType default `"dynamic"`
---@field position? carom.Vector
---@field angle? number radians
---@field velocity? carom.Vector
---@field angular_velocity? number
---@field mass? number by default the shapes' density times area, else 1
---@field moment? number by default from the solid shapes
---@field center_of_mass? carom.Vector a local point; by default the shapes' if dynamic, else the origin
---@field fixed_rotation? boolean
---@field gravity_scale? number default 1
---@field linear_damping? number per second: the velocity is multiplied by exp(-damping * t)
---@field angular_damping? number the same for the spin
---@field ground_friction? number for games seen from above: a constant deceleration, down to exactly 0
---@field enabled? boolean false takes it out of motion, contacts, joints and queries
---@field character? boolean | carom.Character an upright dynamic body that walks and jumps
---@field ignore? carom.Body | carom.Body[] bodies that this one never meets
---@field data? any the script's own

---Something that a body touches now.
---@class carom.Touch
---@field body carom.Body the other body
---@field shape carom.Shape the other shape
---@field own_shape carom.Shape
---@field point number[]
---@field normal number[] from this body to the other
---@field depth number of the overlap, 0 or more
---@field solid boolean

---Once it is destroyed, getters keep their last values and any change is an error.
---@class carom.Body
local Body = {}

---@return string?
function Body:name() end

---Counted from 1 among the world's bodies.
---@return integer
function Body:id() end

---Destroys its shapes and joints too. A second call does nothing.
function Body:destroy() end

---@return boolean
function Body:destroyed() end

---@return carom.World
function Body:world() end

---Adds a shape.
---@param options carom.ShapeOptions
---@return carom.Shape
function Body:shape(options) end

---@return carom.Shape[]
function Body:shapes() end

---@return carom.BodyType
function Body:type() end

---@param type carom.BodyType
function Body:set_type(type) end

---@return number x
---@return number y
function Body:position() end

---A teleport, which is not swept.
---@param x number
---@param y number
function Body:set_position(x, y) end

---@return number
function Body:angle() end

---@param angle number
function Body:set_angle(angle) end

---@return number x
---@return number y
function Body:velocity() end

---@param x number
---@param y number
function Body:set_velocity(x, y) end

---@return number
function Body:angular_velocity() end

---@param angular_velocity number
function Body:set_angular_velocity(angular_velocity) end

---@return number
function Body:mass() end

---@param mass number
function Body:set_mass(mass) end

---@return number
function Body:moment() end

---@param moment number
function Body:set_moment(moment) end

---@return boolean
function Body:fixed_rotation() end

---@param fixed boolean
function Body:set_fixed_rotation(fixed) end

---@return number
function Body:gravity_scale() end

---@param scale number
function Body:set_gravity_scale(scale) end

---In the body's coordinates.
---@return number x
---@return number y
function Body:center_of_mass() end

---With no arguments, it is worked out again.
---@param x? number
---@param y? number
function Body:set_center_of_mass(x, y) end

---@return number
function Body:linear_damping() end

---@param damping number
function Body:set_linear_damping(damping) end

---@return number
function Body:angular_damping() end

---@param damping number
function Body:set_angular_damping(damping) end

---@return number
function Body:ground_friction() end

---@param deceleration number
function Body:set_ground_friction(deceleration) end

---@return boolean
function Body:enabled() end

---False takes it out of motion, contacts, joints and queries. It keeps its state.
---@param enabled boolean
function Body:set_enabled(enabled) end

---A point of the world, in the body's coordinates.
---@param x number
---@param y number
---@return number x
---@return number y
function Body:to_local(x, y) end

---A point of the body, in the world's coordinates.
---@param x number
---@param y number
---@return number x
---@return number y
function Body:to_world(x, y) end

---The velocity of the body's point at this place in the world.
---@param x number
---@param y number
---@return number x
---@return number y
function Body:velocity_at(x, y) end

---@return any
function Body:data() end

---@param data any
function Body:set_data(data) end

---@return carom.Body[]
function Body:ignore() end

---Replaces the bodies that this one never meets.
---@param bodies? carom.Body | carom.Body[]
function Body:set_ignore(bodies) end

---Changes the given fields on all its shapes.
---@param filter carom.Filter
function Body:set_filter(filter) end

---Puts all its shapes on the layer.
---@param layer string
function Body:set_layer(layer) end

---A force that lasts one step, at a world point or else at the centre of gravity.
---@param x number
---@param y number
---@param px? number
---@param py? number
function Body:apply_force(x, y, px, py) end

---An impulse at a world point, or else at the centre of gravity.
---@param x number
---@param y number
---@param px? number
---@param py? number
function Body:apply_impulse(x, y, px, py) end

---A torque that lasts one step.
---@param torque number
function Body:apply_torque(torque) end

---What it touches now, one entry per distinct normal.
---@param selector? carom.Selector
---@return carom.Touch[]
function Body:contacts(selector) end

---The body that holds it up against gravity.
---@param max_slope? number radians: by default a character's own, and otherwise 45 degrees
---@return carom.Body?
function Body:grounded(max_slope) end

---Falls through the one-way sides that it stands on.
function Body:drop_through() end
