---@meta _

---@class carom.ContactMatch
---@field from_step? integer
---@field to_step? integer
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

---Holds when the log equals the one stored beside the spec.
---@param name? string
function Expect:golden(name) end
