---@meta _

---Owns its bodies, shapes, joints, handlers and log.
---@class carom.World
local World = {}

---Advances by `n` steps, 1 by default.
---@param n? integer
function World:step(n) end

---Runs `round(seconds * hz)` steps, or until `stop()` returns true.
---@param seconds number
---@param stop? fun(): any
---@return boolean stopped
function World:run(seconds, stop) end

---@return integer steps taken so far
function World:steps() end

---@return number seconds `steps / hz`
function World:time() end

---@return string?
function World:name() end

---@return number x
---@return number y
function World:gravity() end

---@param x number
---@param y number
function World:set_gravity(x, y) end

---Adds a body. The table may hold the keys of its first shape too.
---@param options carom.BodyOptions
---@return carom.Body
function World:body(options) end

---@param options carom.JointOptions
---@return carom.Joint
function World:joint(options) end

---The oldest live body that matches.
---@param selector carom.Selector
---@return carom.Body?
function World:find(selector) end

---The live bodies that match, or all of them, oldest first.
---@param selector? carom.Selector
---@return carom.Body[]
function World:bodies(selector) end

---Whether a contact between the two is open.
---@param a carom.Selector
---@param b carom.Selector
---@return boolean
function World:touching(a, b) end

---Adds a handler. Bodies and contact come in the order of the selectors.
---@param kind carom.ContactKind
---@param a carom.Selector
---@param b carom.Selector
---@param handler carom.ContactHandler
---@return carom.Handler
---@overload fun(self, kind: carom.ContactKind, a: carom.Selector, fn: carom.ContactHandler): carom.Handler
---@overload fun(self, kind: carom.ContactKind, fn: carom.ContactHandler): carom.Handler
---@overload fun(self, kind: "step", handler: fun(step: integer, dt: number)): carom.Handler
function World:on(kind, a, b, handler) end

---The log's matching records, turned to the order asked for.
---@param query? carom.EventQuery
---@return carom.Event[]
function World:events(query) end

---A hex hash of every body's exact state and of the log.
---@return string
function World:digest() end

---Frees the world and logs nothing. `<close>` and collection do the same.
function World:close() end

---@return boolean
function World:closed() end

---What the rule set says of two layers, filters, or selectors of one shape each.
---@param a carom.Selector | carom.Filter
---@param b carom.Selector | carom.Filter
---@return carom.Verdict
function World:verdict(a, b) end

---Changes the filter setup. Live shapes follow from the next step.
---@param mod string | table a path or the mod itself
function World:apply_mod(mod) end
