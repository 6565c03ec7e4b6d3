--- Parses the text form of protocol buffers, in which Defold saves everything. A string often holds a message
--- of its own, and each field of that still knows its line in the file.

local Folder = require "carom.projects.folder"
local lpeg = require "lpeg"

local C, Cg, Cp, Ct, P, R, S, V = lpeg.C, lpeg.Cg, lpeg.Cp, lpeg.Ct, lpeg.P, lpeg.R, lpeg.S, lpeg.V

--- A message, or one of its fields.
---@class carom.projects.defold.Field
---@field key string
---@field at integer Its position in its text.
---@field word? string A number or an enum.
---@field pieces? (integer | string)[] A string: the position and the content of each literal.
---@field fields? carom.projects.defold.Field[]
---@field source string That text.
---@field spot_at fun(position: integer): carom.projects.Spot
local Field = {}
Field.__index = Field

local ESCAPES = { n = "\n", t = "\t", r = "\r" }

---@param digits string
---@return string
local function octal(digits)
  return string.char(tonumber(digits, 8) & 255)
end

local gap = (S " \t\n" ^ 1 + "#" * (1 - P "\n") ^ 0) ^ 0
local escape = P "\\" / "" * (R "07" * R "07" ^ -2 / octal + P(1) / ESCAPES)

---@param quote string
local function literal(quote)
  return Cp() * quote * lpeg.Cs(((1 - S(quote .. "\\\n")) ^ 1 + escape) ^ 0) * quote
end

local word = (R("az", "AZ", "09") + S "_.+-") ^ 1
local scalar = Cg(Ct(((literal '"' + literal "'") * gap) ^ 1), "pieces")
  + Cg(C(word), "word")
  + "[" * (1 - S "]{") ^ 0 * "]"
local fields = P {
  "fields",
  fields = Ct((gap * Ct(Cg(Cp(), "at") * Cg(C(word), "key") * gap * V "value") * gap * S ",;" ^ -1) ^ 0)
    * gap,
  value = P ":" ^ -1 * gap * "{" * Cg(V "fields", "fields") * "}" + ":" * gap * scalar,
}
local grammar = fields * Cp()

---@param text string
---@param spot_at fun(position: integer): carom.projects.Spot
---@return carom.projects.defold.Field
local function parse(text, spot_at)
  local matched, found, stop = pcall(lpeg.match, grammar, text)
  if not matched then Folder.broken(spot_at(1), "a message is nested too deeply") end
  if stop <= #text then Folder.broken(spot_at(stop), "expected a whole field here") end
  return setmetatable({ key = "", at = 1, fields = found, source = text, spot_at = spot_at }, Field)
end

--- The fields of this name.
---@param key string
---@return carom.projects.defold.Field[]
function Field:all(key)
  local found = {}
  for _, field in ipairs(self.fields or {}) do
    if field.key == key then
      field.source, field.spot_at = self.source, self.spot_at
      found[#found + 1] = setmetatable(field, Field)
    end
  end
  return found
end

---@param key string
---@return carom.projects.defold.Field?
function Field:first(key)
  return self:all(key)[1]
end

--- This field's value.
---@return string
function Field:text()
  local parts = {}
  for i = 2, #(self.pieces or {}), 2 do
    parts[i // 2] = self.pieces[i]
  end
  return self.word or table.concat(parts)
end

--- The value of a field of this message; empty if it has none.
---@param key string
---@return string
function Field:get(key)
  local field = self:first(key)
  return field and field:text() or ""
end

---@return carom.projects.Spot
function Field:spot()
  return self.spot_at(self.at)
end

--- Makes a function from a position in a string to that in the text which holds its literals. Fields
--- are mostly asked for in order, so each search goes on from where the last ended.
---@param text string
---@param pieces (integer | string)[]
---@return fun(position: integer): integer
local function source_finder(text, pieces)
  -- In the content: where the literal `i` starts, and the byte that stands at `at` in the text.
  local i, start, reached, at = 1, 1, math.huge, 0
  return function(position)
    if position < reached then
      i, start, reached, at = 1, 1, 1, pieces[1] + 1
    end
    while pieces[i + 2] and position >= start + #pieces[i + 1] do
      i, start = i + 2, start + #pieces[i + 1]
      reached, at = start, pieces[i] + 1
    end
    while reached < position do
      local plain = math.min(text:match("^[^\\\n]*()", at) - at, position - reached)
      at = plain > 0 and at + plain or text:match("^\\[0-7][0-7]?[0-7]?()", at) or at + 2
      reached = reached + math.max(plain, 1)
    end
    return at
  end
end

--- The message that stands in a string field of this one.
---@param key string
---@return carom.projects.defold.Field
function Field:embedded(key)
  local field = self:first(key) or self
  local in_source = field.pieces and source_finder(self.source, field.pieces)
  return parse(field:text(), function(position)
    return self.spot_at(in_source and in_source(position) or field.at)
  end)
end

---@param text string
---@param file string
---@return carom.projects.defold.Field
return function(text, file)
  local line_of = Folder.line_finder(text)
  return parse(text, function(position)
    return { file = file, line = line_of(position) }
  end)
end
