--- A line that is rewritten in place, and shown only on a terminal.
local host = require "carom.host"

--- Returns the function that sets the line, where "" takes it away; or nil if the file is no terminal.
---@param file file*
---@return fun(line: string)?
return function(file)
  if not host.is_terminal(file) or os.getenv "TERM" == "dumb" then return nil end
  local shown = ""
  return function(line)
    if line ~= shown then file:write("\r\27[K", line):flush() end
    shown = line
  end
end
