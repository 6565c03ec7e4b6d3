---@meta _

---@alias carom.ContactKind
---| "accept" # in the step, at first touch; return false to let the pair pass until it parts
---| "pre_solve" # in the step, each step of a solid contact; return false to skip this step
---| "begin" # after the step, once per shape pair
---| "enter" # after the step, at a body pair's first begin
---| "post_solve" # after the step, each step of a solid contact
---| "separate" # after the step, once per shape pair
---| "exit" # after the step, at a body pair's last separate

---@alias carom.ContactHandler fun(a: carom.Body, b: carom.Body, contact: carom.Contact): any

---One record of the log.
---@class carom.Event
---@field step integer the step that found it, from 1
---@field time number `step / hz`
---@field event "begin" | "separate"
---@field a string the body's name, `"body#7"` where unnamed
---@field b string
---@field a_id integer
---@field b_id integer
---@field a_shape? string
---@field b_shape? string
---@field a_shape_id integer
---@field b_shape_id integer
---@field a_layer? string
---@field b_layer? string
---@field notify boolean whether the rule set tells the game
---@field pushes carom.Pushes
---@field solid boolean `pushes ~= "none"`
---@field point? number[] of a begin
---@field normal? number[] of a begin: the unit vector from a to b
---@field speed? number of a begin: the closing speed
---@field impulse? number of a begin: the size of that step's impulse
---@field reason? "moved" | "destroyed" | "filtered" of a separate

---@class carom.EventQuery
---@field event? "begin" | "separate"
---@field a? carom.Selector
---@field b? carom.Selector
---@field from_step? integer
---@field to_step? integer
---@field from_time? number
---@field to_time? number

---What a handler is given. It may be kept, and never changes afterwards.
---@class carom.Contact: carom.Event
---@field point number[]
---@field normal number[]
---@field speed number
---@field impulse number an error to read before the solve
---@field depth number of the overlap, 0 or more; nil in `separate` and `exit`
---@field friction number `pre_solve` may set it
---@field elasticity number `pre_solve` may set it
---@field surface_velocity carom.Vector `pre_solve` may set it
local Contact = {}

---@return carom.Shape a
---@return carom.Shape b
function Contact:shapes() end

---@class carom.Handler
local Handler = {}

---Stops the handler from being called again.
function Handler:remove() end
