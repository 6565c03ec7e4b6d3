--- Reads a file of Tiled's in any of its three formats.

local core = require "carom.core"
local files = require "carom.util.files"
local input = require "carom.import.input"

local MAX_BYTES = 64 << 20
--- The text that the sandbox's plain budget is enough for.
local BYTES_PER_BUDGET = 100000

---@param text string
---@return table
local function from_xml(text)
  return require "carom.import.tiled.xml"(text)
end

---@param text string
---@return any
local function from_json(text)
  -- A layer's tiles are nearly all of a map, and read many times faster as CSV.
  text = text:gsub('("data"%s*:%s*)%[([%d,%s]*)%]', '%1"%2"')
  local ok, data, after, problem = input.attempt(require("dkjson").decode, text, 1, nil, nil, nil)
  if not ok then input.refuse "not valid JSON, or nested too deeply" end
  if problem then input.refuse("not valid JSON: %s", problem) end
  if text:find("%S", after) then input.refuse "not valid JSON: more text follows its end" end
  return data
end

---@param text string
---@return any
local function from_lua(text)
  local data, problem = core.evaluate(text, "map file", 1 + #text // BYTES_PER_BUDGET)
  if problem then input.refuse("%s", (problem:gsub("^:(%d+):", "line %1:"))) end
  return data
end

local DECODERS = { lua = from_lua }
for _, ending in ipairs { "tmx", "tsx", "tx", "xml" } do
  DECODERS[ending] = from_xml
end
for _, ending in ipairs { "tmj", "tsj", "tj", "json", "tiled-project" } do
  DECODERS[ending] = from_json
end

local document = {}

--- Reads a file and hands its data to `use`. Errors from either name the file.
---@param path string
---@param kind "map"|"tileset"|"template"|"project"|"objecttypes"
---@param use fun(data: table, folder: string): any, any?
---@return any, any
function document.read(path, kind, use)
  local decode = DECODERS[path:lower():match "%.([%a-]+)$"]
  if not decode then input.refuse("%s: not a Tiled %s; save it as XML, JSON or Lua", path, kind) end
  if (files.kind(path) or "file") ~= "file" then input.refuse("cannot read %s: it is not a file", path) end
  local text, problem = files.read_text(path, MAX_BYTES)
  if not text then return input.refuse("%s", problem) end
  return input.within(path, function()
    local data = decode(text)
    if type(data) ~= "table" then input.refuse("not a Tiled %s: it holds %s", kind, input.show(data)) end
    if (data.type or kind) ~= kind then
      input.refuse("not a Tiled %s: its type is %s", kind, input.show(data.type))
    end
    return use(data, files.folder(path))
  end)
end

--- A field of text, or nil where it is empty.
---@param owner table
---@param key string
---@return string?
function document.word(owner, key)
  local word = input.text(owner, key, "")
  return word ~= "" and word or nil
end

--- The class of a tile or an object, which only Tiled 1.9 saves under that name.
---@param owner table
---@return string?
function document.class(owner)
  return document.word(owner, "class") or document.word(owner, "type")
end

return document
