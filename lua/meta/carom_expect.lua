---@meta _

---A window, by steps or by seconds, both ends included. By default it is the whole run.
---@class carom.Window
---@field from_step? integer
---@field to_step? integer
---@field from_time? number
---@field to_time? number

---@class carom.Bounds: carom.Window
---@field min? number or the first value in the list
---@field max? number or the second
---@field [integer] number

---Four numbers, or those sides that matter by name.
---@class carom.Area: carom.Window
---@field left? number
---@field bottom? number
---@field right? number
---@field top? number
---@field [integer] number

---@class carom.Rest: carom.Window
---@field max_speed? number by default 2% of the body's diameter a second

---@class carom.ContactMatch: carom.Window
---@field min_impulse? number
---@field max_impulse? number
---@field solid? boolean
---@field notify? boolean
---@field pushes? carom.Pushes
---@field count? integer exact; two bodies that touch by several shapes at once count once

---Assertions on one world. A failure is a Lua error at the caller's line.
---@class carom.Expect
local Expect = {}

---Holds when a `begin` matches, and returns the first.
---@param a carom.Selector
---@param b carom.Selector
---@param match? carom.ContactMatch
---@return carom.Event
function Expect:contact(a, b, match) end

---Holds when no matching contact begins or is open in the window.
---@param a carom.Selector
---@param b carom.Selector
---@param match? carom.ContactMatch
function Expect:no_contact(a, b, match) end

---Holds when these events come in this order, with others between allowed.
---@param events table[] each `{ event, a, b, field = value }`
function Expect:sequence(events) end

---Holds when both come, and the first event like `x` comes before the first like `y`.
---@param x table written as in `sequence`
---@param y table
function Expect:before(x, y) end

---Holds when a series is within the bounds in every step of the window.
---@param name string
---@param bounds carom.Bounds
function Expect:always(name, bounds) end

---Holds when a series is within the bounds in some step of the window, and returns the first.
---@param name string
---@param bounds carom.Bounds
---@return integer step
function Expect:eventually(name, bounds) end

---Holds when the position of each body that matches is inside the box in every step of the window.
---@param selector carom.Selector
---@param box carom.Area
function Expect:inside(selector, box) end

---Holds when no body that matches moves or turns in any step of the window, which must be given.
---@param selector carom.Selector
---@param options carom.Rest
function Expect:at_rest(selector, options) end

---Holds when no other pair made contact.
---@param pairs carom.Selector[][] each `{ a, b }`
function Expect:only(pairs) end

---@param a carom.Selector
---@param b carom.Selector
function Expect:touching(a, b) end

---@param a carom.Selector
---@param b carom.Selector
function Expect:apart(a, b) end

---@param body carom.Selector
---@param point carom.Vector
---@param tolerance number
function Expect:near(body, point, tolerance) end

---@class carom.GoldenOptions
---@field only? carom.Selector[][] the pairs that count, written as in `only`
---@field tolerance? number the seconds by which an event may shift

---Holds when the log equals the one stored beside the spec.
---@param name? string
---@param options? carom.GoldenOptions
---@overload fun(self, options: carom.GoldenOptions)
function Expect:golden(name, options) end
