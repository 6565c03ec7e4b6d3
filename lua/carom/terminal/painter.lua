--- Colour for a terminal.
local host = require "carom.host"

---@enum (key) carom.text.Style
local STYLES = { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, blue = 34, magenta = 35, cyan = 36 }

--- Returns a function that colours text for a file. It leaves the text as it is unless the file is a terminal
--- and `NO_COLOR` is unset or empty.
---@param file file*
---@return fun(style: carom.text.Style, value: string): string
return function(file)
  local coloured = (os.getenv "NO_COLOR" or "") == ""
    and os.getenv "TERM" ~= "dumb"
    and host.is_terminal(file)
  return function(style, value)
    return coloured and ("\27[%dm%s\27[0m"):format(STYLES[style], value) or value
  end
end
