---@meta _

---@alias carom.LogFormat "text" | "jsonl"

---@class carom.core
local core = {}

---From now on, writes the world's events to the file by the end of each step. A world takes two such files.
---@param world carom.World
---@param file file*
---@param format carom.LogFormat
---@param number integer the world's, from 1, among those that share the file
function core.stream(world, file, format, number) end

---Writes the events that the world has kept, as `stream` would have.
---@param world carom.World
---@param file file*
---@param format carom.LogFormat
---@param number integer
function core.write_log(world, file, format, number) end

---One line that cannot steer a terminal: control characters, direction overrides and bad UTF-8 are spelt out.
---@param value string
---@return string
function core.terminal_text(value) end

---How many columns `terminal_text(value)` takes.
---@param value string
---@return integer
function core.terminal_width(value) end

---A short text that reads back as the same number, as the log writes it. Nil for NaN and the infinities.
---@param value number
---@return string?
function core.number_text(value) end
