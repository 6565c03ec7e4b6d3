--- Reads a filter file, in Lua or JSON, into plain data that remembers where it came from.

local core = require "carom.core"
local files = require "carom.util.files"
local index_of = require "carom.filters.index"
local place = require "carom.filters.place"

local MAX_BYTES = 2 << 20

---@class carom.filters.Document
---@field data any
---@field place carom.filters.Place

---@class carom.filters.Format: carom.filters.Syntax
---@field decode fun(text: string): any, string?, integer? The data; or nil, a message and its line if known.

--- What a Lua error most likely means in a filter file.
local LUA_HINTS = {
  { "near '<\\%d+>'", 'write a key that is not plain ASCII as ["name"], and use straight quotes' },
  { "attempt to index a string value", "a filter file has no string methods" },
}

---@type carom.filters.Format
local LUA = {
  brackets = { ["{"] = "open", ["("] = "open", ["}"] = "close", [")"] = "close" },
  assign = "=",
  unquote = function(literal)
    local chunk = load("return " .. literal, "=", "t", {})
    return chunk and chunk()
  end,
  -- A long string counts as a comment: nothing in it is a key.
  comment = function(text, at)
    local level = text:match("^%-%-%[(=*)%[", at) or text:match("^%[(=*)%[", at)
    if level then return select(2, text:find("]" .. level .. "]", at, true)) or #text end
    return select(2, text:find("^%-%-[^\n]*", at))
  end,
  decode = function(text)
    local data, message = core.evaluate(text)
    if not message then return data end
    local line, rest = message:match "^:(%d+): (.*)"
    for _, hint in ipairs(LUA_HINTS) do
      if rest and rest:find(hint[1]) then rest = rest .. "; " .. hint[2] end
    end
    if rest and not text:find "return" then
      rest = rest .. ". Write `return { ... }`, or JSON in a .json file"
    end
    return nil, rest or message, tonumber(line) --[[@as integer?]]
  end,
}

---@param text string
---@param at integer
---@return integer
local function line_at(text, at)
  return select(2, text:sub(1, at - 1):gsub("\n", "")) + 1
end

---@type carom.filters.Format
local JSON = {
  brackets = { ["{"] = "open", ["["] = "open", ["}"] = "close", ["]"] = "close" },
  assign = ":",
  unquote = function(literal)
    return (require("dkjson").decode(literal))
  end,
  comment = function(text, at)
    if text:find("^/%*", at) then return select(2, text:find("*/", at + 2, true)) or #text end
    return select(2, text:find("^//[^\n]*", at))
  end,
  decode = function(text)
    local data, after, message = require("dkjson").decode(text, 1, place.null, nil, nil)
    if message then return nil, message, tonumber(message:match "line (%d+)") or line_at(text, after) end
    local extra = text:find("[^%s]", after)
    if not extra or text:find("^/[/*]", extra) then return data end
    return nil, "more text follows the end of the JSON value", line_at(text, extra)
  end,
}

local document = {}

--- Makes a document of a file's text. The name's ending picks the format.
---@param text string
---@param name string
---@param mod? boolean
---@return carom.filters.Document
function document.parse(text, name, mod)
  local function refuse(line, message)
    place.refuse(("%s:%d: %s"):format(name, line or 1, message))
  end
  if text:find "^\27Lua" then refuse(1, "this is bytecode; a filter file must be text") end
  local format = name:lower():find "%.jsonc?$" and JSON or LUA
  local index, stopped = index_of(text, format)
  if not index then refuse(stopped, "too long or too deeply nested for a filter file") end
  local prefixed = format == JSON and index and index.prefixed
  if prefixed then
    refuse(
      prefixed.line,
      ('JSON has no numbers such as %s; quote it: "%s"'):format(prefixed.word, prefixed.word)
    )
  end
  local data, message, line = format.decode(text)
  if message then refuse(line, message) end
  local repeated = index and index.repeated
  if repeated then
    local wording = "the key %s is given twice, which would lose the one on line %d; merge them"
    refuse(repeated.line, wording:format(place.show(repeated.key), repeated.first))
  end
  if type(data) ~= "table" then
    refuse(1, "a filter file must " .. (format == LUA and "return a table" or "hold an object"))
  end
  return { data = data, place = place.root { name = name, index = index, mod = mod } }
end

--- A suite makes thousands of worlds from a few files: each is parsed again only when its text changes.
---@type table<string, { text: string, mod: boolean?, document: carom.filters.Document }>
local cache = {}

---@param path string
---@param mod? boolean
---@return carom.filters.Document
function document.read(path, mod)
  local text, problem = files.read_text(path, MAX_BYTES)
  if not text then return place.refuse(problem or "") end
  local kept = cache[path]
  if not kept or kept.text ~= text or kept.mod ~= mod then
    kept = { text = text, mod = mod, document = document.parse(text, path, mod) }
    cache[path] = kept
  end
  return kept.document
end

--- A path that the calling script gave, as seen from here.
---@param path string
---@return string
function document.locate(path)
  return files.beside(select(2, core.where()), path)
end

--- What the calling script gave: a table, or a path relative to that script.
---@param given table | string
---@param mod? boolean
---@return carom.filters.Document
function document.given(given, mod)
  if type(given) == "string" then return document.read(document.locate(given), mod) end
  return { data = given, place = place.root { name = (core.where()), mod = mod } }
end

return document
