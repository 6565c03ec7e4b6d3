---@meta _

---@class carom.Character
---@field max_slope? number the steepest that it walks on, in radians; 45 degrees by default
---@field step_height? number the highest step that it walks up or down; 0 by default

---@class carom.Body
local Body = {}

---@return carom.Character | false
function Body:character() end

---Makes it a character, which fixes its rotation, or a plain body again.
---@param character boolean | carom.Character
function Body:set_character(character) end

---Holds until changed. The speed is along the ground, and relative to it.
---@param speed number positive towards greater x
function Body:walk(speed) end

---The speed last given to `walk`.
---@return number
function Body:walk_speed() end

---Sets its upward speed, relative to its ground. It works in the air too.
---@param speed number
function Body:jump(speed) end
