--- Decodes the tile numbers of a layer or a chunk.

local core = require "carom.core"
local input = require "carom.import.input"

--- Deflate expands at most about a thousand times, so a bomb is seen within a few megabytes.
local INFLATE_STEP = 4096

local SEXTETS = { [string.byte "="] = 0 }
for at, digit in ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch "()(.)" do
  SEXTETS[digit:byte()] = at - 1
end

---@param known table<string, string>
---@param group string
---@return string
local function decode_group(known, group)
  local a, b, c, d = group:byte(1, 4)
  known[group] = string.pack(">I3", SEXTETS[a] << 18 | SEXTETS[b] << 12 | SEXTETS[c] << 6 | SEXTETS[d])
  return known[group]
end

---@param text string
---@return string
local function from_base64(text)
  local digits = text:gsub("%s+", "")
  local padding = digits:match "^[A-Za-z0-9+/]*(=?=?)$"
  if not padding or #digits % 4 ~= 0 then input.refuse "its data is not valid base64" end
  return (digits:gsub("....", setmetatable({}, { __index = decode_group })):sub(1, -1 - #padding))
end

--- Each gives the bytes, or else nil and whether that is because there are more than `most`.
---@type table<string, fun(packed: string, most: integer): string?, boolean?>
local UNPACKERS = { zstd = core.unpack_zstd }

function UNPACKERS.zlib(packed, most)
  local stream, pieces, size = require("zlib").inflate(), {}, 0
  for at = 1, #packed, INFLATE_STEP do
    local ok, piece, ended = input.attempt(stream, packed:sub(at, at + INFLATE_STEP - 1))
    if not ok then break end
    pieces[#pieces + 1], size = piece, size + #piece
    if size > most then return nil, true end
    if ended then return table.concat(pieces) end
  end
end
UNPACKERS.gzip = UNPACKERS.zlib

---@param packed string
---@param compression string
---@param count integer
---@return string
local function unpacked(packed, compression, count)
  local unpack = UNPACKERS[compression]
    or input.refuse_unknown("compression", compression, input.keys(UNPACKERS))
  local bytes, too_long = unpack(packed, 4 * count)
  if too_long then input.refuse("its %s data holds more than its %d tiles", compression, count) end
  return bytes or input.refuse("its %s data is damaged or cut short", compression)
end

---@param text string
---@param wanted integer
---@return (integer|string)[]
local function from_csv(text, wanted)
  local list, count = {}, 0
  for word in text:gmatch "[^,%s]+" do
    count = count + 1
    if count > wanted then input.refuse("its data holds more than its %d tiles", wanted) end
    list[count] = tonumber(word) or word
  end
  return list
end

--- Returns a function that gives each cell's number, counting cells from 1. A list's entries are not checked.
---@param layer table
---@param data any The layer's, or that of one of its chunks.
---@param count integer
---@return fun(cell: integer): any
return function(layer, data, count)
  local encoding, compression = input.text(layer, "encoding", "csv"), input.text(layer, "compression", "")
  if type(data) == "string" and encoding == "base64" then
    local bytes = from_base64(data)
    if compression ~= "" then bytes = unpacked(bytes, compression, count) end
    if #bytes ~= 4 * count then input.refuse("its data holds %.14g tiles, not %d", #bytes / 4, count) end
    return function(cell)
      return (string.unpack("<I4", bytes, 4 * cell - 3))
    end
  end
  if type(data) == "string" and encoding ~= "csv" then
    input.refuse_unknown("encoding", encoding, { "csv", "base64" })
  end
  local list = type(data) == "string" and from_csv(data, count) or input.table({ data = data }, "data")
  if #list ~= count then input.refuse("its data holds %d tiles, not %d", #list, count) end
  return function(cell)
    return list[cell]
  end
end
