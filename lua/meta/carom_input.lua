---@meta _

---One of LÖVE's key names, such as `"left"`, `"space"`, `"a"` or `"lshift"`; or `"pointer"` for its button.
---@alias carom.Key string

---@class carom.World
local World = {}

---Whether any of these keys is down in this step.
---@param key carom.Key
---@param ... carom.Key
---@return boolean
function World:key(key, ...) end

---Whether any of these keys went down in this step.
---@param key carom.Key
---@param ... carom.Key
---@return boolean
function World:pressed(key, ...) end

---Where the pointer is in the world in this step, and whether its button is down.
---@return number x
---@return number y
---@return boolean down
function World:pointer() end

---Holds keys down, from the next step on.
---@param key carom.Key
---@param ... carom.Key
function World:press(key, ...) end

---Lets keys go, from the next step on.
---@param key carom.Key
---@param ... carom.Key
function World:release(key, ...) end

---Moves the pointer, from the next step on.
---@param x number
---@param y number
function World:set_pointer(x, y) end

---Feeds the world an input file.
---@param path string relative to the calling script
---@return integer last the step at which the recording ends, or else that of its last change
function World:input(path) end
