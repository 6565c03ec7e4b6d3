---@meta _

---A timer or a task.
---@class carom.Task
local Task = {}

---Cancels it.
function Task:remove() end

---Whether it has finished or been removed.
---@return boolean
function Task:done() end

---@class carom.World
local World = {}

---Calls `fn` once, after that much simulated time.
---@param seconds number
---@param fn function
---@return carom.Task
function World:after(seconds, fn) end

---Calls `fn` each time that much simulated time has passed.
---@param seconds number
---@param fn function
---@return carom.Task
function World:every(seconds, fn) end

---Runs `fn` as a coroutine that may call `wait` and `wait_for`.
---@param fn function
---@return carom.Task
function World:task(fn) end

---Suspends the running task, for at least one step.
---@param seconds number
function World:wait(seconds) end

---Suspends the running task until the event, and raises if `timeout` seconds pass first.
---@param kind carom.ContactKind
---@param a? carom.Selector
---@param b? carom.Selector
---@param timeout? number
---@return carom.Body body_a
---@return carom.Body body_b
---@return carom.Contact contact
function World:wait_for(kind, a, b, timeout) end
