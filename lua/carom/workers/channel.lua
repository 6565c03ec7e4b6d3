--- Messages from a worker to its parent. They share a pipe with what specs print, so both stay in order.
local channel = {}

local MARK = "\0\1carom\2\0"
local HEADER = #MARK + 8

---@param value any Plain data: tables, strings, numbers and booleans.
---@param parts string[]
local function serialize(value, parts)
  if type(value) ~= "table" then
    parts[#parts + 1] = ("%q"):format(value)
    return
  end
  parts[#parts + 1] = "{"
  for key, item in pairs(value) do
    parts[#parts + 1] = ("[%q]="):format(key)
    serialize(item, parts)
    parts[#parts + 1] = ","
  end
  parts[#parts + 1] = "}"
end

---@param message table
---@return string
function channel.encode(message)
  local parts = { "return " }
  serialize(message, parts)
  return MARK .. ("<s8"):pack(table.concat(parts))
end

--- Where the longest end of `bytes` that could be the start of a mark begins.
---@param bytes string
---@param from integer
---@return integer
local function unfinished_mark(bytes, from)
  for at = math.max(from, #bytes - #MARK + 2), #bytes do
    if bytes:sub(at) == MARK:sub(1, #bytes - at + 1) then return at end
  end
  return #bytes + 1
end

--- Returns a function that takes a pipe's bytes, cut anywhere, and hands on what they hold.
---@param hear fun(message: table)
---@param overhear fun(printed: string)
---@return fun(bytes: string)
function channel.decoder(hear, overhear)
  local waiting, missing = {}, 0
  return function(arrived)
    waiting[#waiting + 1], missing = arrived, missing - #arrived
    if missing > 0 then return end
    local bytes, at = table.concat(waiting), 1
    while true do
      local mark = bytes:find(MARK, at, true) or unfinished_mark(bytes, at)
      if mark > at then overhear(bytes:sub(at, mark - 1)) end
      local size = #bytes - mark + 1 >= HEADER and ("<I8"):unpack(bytes, mark + #MARK) or 0
      at = mark + HEADER + size
      if at > #bytes + 1 then
        waiting, missing = { bytes:sub(mark) }, size > 0 and at - #bytes - 1 or 0
        return
      end
      hear(assert(load(bytes:sub(mark + HEADER, at - 1), "=message", "t", {}))())
    end
  end
end

return channel
