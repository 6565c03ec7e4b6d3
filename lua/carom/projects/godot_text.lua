--- Parses Godot's text formats (.tscn, .tres and project.godot) into sections. Values stay as they were
--- written.

local Folder = require "carom.projects.folder"
local lpeg = require "lpeg"

local C, Cp, Ct, P, S, V = lpeg.C, lpeg.Cp, lpeg.Ct, lpeg.P, lpeg.S, lpeg.V

--- What stands under one `[header]`. The first section of a file has no header, and an empty tag.
---@class carom.projects.godot.Section
---@field tag string Such as "node".
---@field line integer
---@field attributes table<string, string> From the header.
---@field values table<string, string>
---@field lines table<string, integer>

local blanks = S " \t" ^ 0
local gap = (S " \t\n" ^ 1 + S ";#" * (1 - P "\n") ^ 0) ^ 0
local quoted = '"' * ((1 - S '"\\') ^ 1 + "\\" * P(1)) ^ 0 * '"'
local inside = (quoted + V(1) + (1 - S '"()[]{}') ^ 1) ^ 0
local nested = P { "(" * inside * ")" + "[" * inside * "]" + "{" * inside * "}" }
local attribute = C((1 - S ' \t\n="[]') ^ 1)
  * blanks
  * "="
  * blanks
  * C((quoted + nested + (1 - S ' \t\n"()[]{}') ^ 1) ^ 1)
local header = "[" * C((1 - S " \t\n]") ^ 1) * (S " \t\n" ^ 1 * attribute) ^ 0 * blanks * "]"
local key = quoted + (1 - S '\n=["<>') * (1 - S "\n= \t" + S " \t" ^ 1 * -S "=\n") ^ 0
local value = (quoted + nested + (1 - S '\n"()[]{};') ^ 1) ^ 1

local ESCAPES = { n = "\n", t = "\t", r = "\r" }

local godot_text = {}

--- The content of a string, a StringName or a NodePath; nil for any other value.
---@param written? string
---@return string?
function godot_text.string(written)
  local content = written and written:match '^[%a&^@(%s]*"(.*)"[)%s]*$'
  if not content or not content:find("\\", 1, true) then return content end
  return (
    content:gsub("\\(.)(%x?%x?%x?%x?)", function(letter, digits)
      if letter == "u" and #digits == 4 then return utf8.char(tonumber(digits, 16)) end
      return (ESCAPES[letter] or letter) .. digits
    end)
  )
end

--- Makes a parser that keeps only the properties whose keys start in one of these ways.
---@param starts string[]
---@return fun(text: string, file: string): carom.projects.godot.Section[]
function godot_text.parser(starts)
  local wanted = P(false)
  for _, start in ipairs(starts) do
    wanted = wanted + start
  end
  local assignment = blanks * "=" * blanks
  local property = #wanted * Ct(Cp() * C(key) * assignment * C(value)) + key * assignment * value
  local grammar = Ct((gap * (Ct(lpeg.Cg(Cp(), "at") * header) + property)) ^ 0) * gap * Cp()
  return function(text, file)
    local line_of = Folder.line_finder(text)
    local matched, items, stop = pcall(lpeg.match, grammar, text)
    if not matched then Folder.broken({ file = file, line = 1 }, "a value is nested too deeply") end
    if stop <= #text then
      Folder.broken({ file = file, line = line_of(stop) }, "expected a [section] or a property here")
    end
    local section = { tag = "", line = 1, attributes = {}, values = {}, lines = {} }
    local sections = { section }
    for _, item in ipairs(items) do
      if item.at then
        section = { tag = item[1], line = line_of(item.at), attributes = {}, values = {}, lines = {} }
        sections[#sections + 1] = section
        for i = 2, #item, 2 do
          section.attributes[item[i]] = item[i + 1]
        end
      else
        section.values[item[2]], section.lines[item[2]] = item[3], line_of(item[1])
      end
    end
    return sections
  end
end

return godot_text
