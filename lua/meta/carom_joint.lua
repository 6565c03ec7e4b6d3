---@meta _

---@alias carom.JointType
---| "pivot" # shares the point `at`; `min`, `max`, `rate`
---| "weld" # shares the point `at` and the angle
---| "pin" # keeps the anchors `length` apart
---| "slide" # keeps the anchors between `min` and `max` apart
---| "spring" # `length`, `stiffness` or `frequency`, `damping` or `damping_ratio`
---| "groove" # keeps `anchor_b` on the line `groove` of a
---| "prismatic" # b slides along `axis` without turning; `min`, `max`, `rate`
---| "wheel" # b turns freely, sprung along `axis`; `min`, `max`, `rate`, and a spring's keys
---| "rotary_spring" # `angle`, and a spring's keys
---| "rotary_limit" # `min`, `max`
---| "ratchet" # `ratchet`, `phase`
---| "gear" # `ratio`, `phase`
---| "motor" # `rate`

---@class carom.JointOptions
---@field type carom.JointType
---@field a carom.Selector one body
---@field b carom.Selector one body
---@field name? string
---@field collide? boolean whether the two bodies meet; the default is the rule set's
---@field max_force? number
---@field break_force? number
---@field max_torque? number
---@field break_torque? number
---@field on_break? fun(joint: carom.Joint, force: number, torque: number)
---@field at? carom.Vector a world point
---@field anchor_a? carom.Vector a local point, by default the origin
---@field anchor_b? carom.Vector a local point, by default the origin
---@field groove? carom.Vector[] two local points of a
---@field axis? carom.Vector a direction in a's coordinates
---@field length? number
---@field min? number
---@field max? number
---@field stiffness? number
---@field frequency? number in hertz, in place of `stiffness`
---@field damping? number
---@field damping_ratio? number in place of `damping`; 1 just stops it overshooting
---@field angle? number
---@field ratchet? number
---@field phase? number
---@field ratio? number
---@field rate? number

---A getter or setter for a number that its type lacks is an error.
---@class carom.Joint
local Joint = {}

---@return string?
function Joint:name() end

---Counted from 1 among the world's joints.
---@return integer
function Joint:id() end

---Frees the two bodies from it. A second call does nothing.
function Joint:destroy() end

---@return boolean
function Joint:destroyed() end

---@return carom.JointType
function Joint:type() end

---@return carom.Body a
---@return carom.Body b
function Joint:bodies() end

---The force that it applied in the last step. A joint that acts only on angles gives its torque.
---@return number
function Joint:force() end

---The torque that it applied in the last step.
---@return number
function Joint:torque() end

---Whether `break_force` or `break_torque` destroyed it.
---@return boolean
function Joint:broken() end

---@return boolean
function Joint:collide() end

---@param collide boolean
function Joint:set_collide(collide) end

---@return number
function Joint:max_force() end

---@param max_force number
function Joint:set_max_force(max_force) end

---@return number
function Joint:break_force() end

---@param break_force number
function Joint:set_break_force(break_force) end

---@return number
function Joint:max_torque() end

---@param max_torque number
function Joint:set_max_torque(max_torque) end

---@return number
function Joint:break_torque() end

---@param break_torque number
function Joint:set_break_torque(break_torque) end

---@return number
function Joint:length() end

---@param length number
function Joint:set_length(length) end

---@return number?
function Joint:min() end

---On a pivot, a prismatic or a wheel joint, nil is no limit.
---@param min number?
function Joint:set_min(min) end

---@return number?
function Joint:max() end

---On a pivot, a prismatic or a wheel joint, nil is no limit.
---@param max number?
function Joint:set_max(max) end

---Nil where `frequency` was set instead.
---@return number?
function Joint:stiffness() end

---@param stiffness number
function Joint:set_stiffness(stiffness) end

---Nil where `damping_ratio` was set instead.
---@return number?
function Joint:damping() end

---@param damping number
function Joint:set_damping(damping) end

---Nil where `stiffness` was set instead.
---@return number?
function Joint:frequency() end

---@param frequency number
function Joint:set_frequency(frequency) end

---Nil where `damping` was set instead.
---@return number?
function Joint:damping_ratio() end

---@param damping_ratio number
function Joint:set_damping_ratio(damping_ratio) end

---@return number
function Joint:angle() end

---@param angle number
function Joint:set_angle(angle) end

---@return number
function Joint:ratchet() end

---@param ratchet number
function Joint:set_ratchet(ratchet) end

---@return number
function Joint:phase() end

---@param phase number
function Joint:set_phase(phase) end

---@return number
function Joint:ratio() end

---@param ratio number
function Joint:set_ratio(ratio) end

---@return number?
function Joint:rate() end

---On a pivot, a prismatic or a wheel joint, nil is no motor.
---@param rate number?
function Joint:set_rate(rate) end
