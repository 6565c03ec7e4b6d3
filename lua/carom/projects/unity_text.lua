--- Unity's text files: a stream of YAML documents, one for each object. The stream as a whole is not valid
--- YAML, and most of it is of no concern here, so it is cut at the documents' headers and each is parsed when
--- it is asked for.

local Folder = require "carom.projects.folder"
local lpeg = require "lpeg"
local yaml = require "yaml"

local C, Cp, Ct, P, R = lpeg.C, lpeg.Cp, lpeg.Ct, lpeg.P, lpeg.R

local MAX_DEPTH = 64

--- One object. Its properties go by their paths, as in "m_IncludeLayers.m_Bits" and "layers.3"; lists count
--- from 1.
---@class carom.projects.unity.Document
---@field file string
---@field class string Such as "BoxCollider2D".
---@field id integer
---@field stripped boolean Whether it only stands for an object of a prefab instance.
---@field line integer That of its header.
---@field text string
---@field private values? table<string, string>
---@field private lines table<string, integer>
local Document = {}
Document.__index = Document

local rest = (1 - P "\n") ^ 0
local header = "--- !u!"
  * R "09" ^ 1
  * " &"
  * C(P "-" ^ -1 * R "09" ^ 1)
  * C(rest)
  * "\n"
  * Cp()
  * C((1 - lpeg.S ":\n") ^ 0)
local headers = Ct(((Ct(Cp() * header) + 0) * rest * "\n") ^ 0)

--- The starts of the properties that bear on filters. No other can be asked for.
-- stylua: ignore
local WANTED = {
  "layers", "m_Layer", "m_Name", "m_Component", "m_GameObject", "m_Father", "m_IsTrigger", "m_BodyType",
  "m_IsKinematic", "m_UseFullKinematicContacts", "m_IncludeLayers", "m_ExcludeLayers", "m_ForceSendLayers",
  "m_ForceReceiveLayers", "m_CallbackLayers", "m_ContactCaptureLayers", "m_Modification",
}
--- Those that lead from a stripped object to the one that it stands for.
local WANTED_IF_STRIPPED = P "m_Prefab" + "m_CorrespondingSourceObject"

--- Makes a pattern that blanks the other properties of a document, and an instance's modifications of those,
--- line for line. Parsing is most of the time that a project takes, and these are most of the text.
---@param wanted any A pattern.
---@return any
local function sieve(wanted)
  for _, start in ipairs(WANTED) do
    wanted = wanted + start
  end
  local line, blanked = rest * "\n", rest / "" * "\n"
  local key = "  " * R("az", "AZ")
  local property = #key * -("  " * wanted) * blanked * (-key * blanked) ^ 0
  local inside = P "      " + "\n"
  local is_unwanted = line
    * (#inside * -P "      propertyPath: " * line) ^ 0
    * "      propertyPath: "
    * -wanted
  local modification = #("    - target:" * is_unwanted) * blanked * (#inside * blanked) ^ 0
  return lpeg.Cs((property + modification + line) ^ 0 * P(1) ^ 0)
end
local SIEVES = { [false] = sieve(P(false)), [true] = sieve(WANTED_IF_STRIPPED) }

--- Takes the parser's events one by one, so every scalar stays a string: the matrix can look like a number.
---@param document carom.projects.unity.Document
---@param values table<string, string>
---@param lines table<string, integer>
local function flatten(document, values, lines)
  -- The parser reads the string in place and does not keep it from the collector, so this local has to.
  local text = SIEVES[document.stripped]:match(document.text)
  local next_event, open = yaml.parser(text), {}
  local top = { prefix = "" }
  for event in next_event do
    local kind = event.type
    if kind == "MAPPING_END" or kind == "SEQUENCE_END" then
      top = table.remove(open)
    elseif kind == "SCALAR" and #open > 0 and not top.count and not top.key then
      top.key = event.value
    elseif kind == "SCALAR" or kind == "MAPPING_START" or kind == "SEQUENCE_START" then
      top.count = top.count and top.count + 1
      local path = top.prefix .. (top.count or top.key or "")
      top.key = nil
      values[path], lines[path] = event.value or "", document.line + event.start_mark.line + 1
      if kind ~= "SCALAR" then
        open[#open + 1] = top
        top = { prefix = #open > 2 and path .. "." or "", count = kind == "SEQUENCE_START" and 0 or nil }
        if #open > MAX_DEPTH then error("it is nested too deeply", 0) end
      end
    elseif kind == "STREAM_END" then
      return
    end
  end
end

--- A property as it is written, and where. A list or a mapping gives an empty string.
---@param path string
---@return string?, carom.projects.Spot?
function Document:get(path)
  if not self.values then
    local values, lines = {}, {}
    local parsed, problem = pcall(flatten, self, values, lines)
    if not parsed then
      local line = tonumber(tostring(problem):match "line: (%d+)") or 0
      Folder.broken(
        { file = self.file, line = self.line + line },
        "not valid YAML: " .. tostring(problem):gsub(" at document.*", "")
      )
    end
    self.values, self.lines = values, lines
  end
  local value = self.values[path]
  return value, value and { file = self.file, line = self.lines[path] }
end

--- The documents of a file, in order.
---@param text string
---@param file string
---@return carom.projects.unity.Document[]
return function(text, file)
  local found, line_of, documents = headers:match(text .. "\n"), Folder.line_finder(text), {}
  if not found[1] then Folder.broken({ file = file, line = 1 }, "it is not in Unity's text format") end
  for i, parts in ipairs(found) do
    local line, id = line_of(parts[1]), math.tointeger(tonumber(parts[2]))
    if not id then Folder.broken({ file = file, line = line }, "the object's id is too large") end
    local content = text:sub(parts[4], found[i + 1] and found[i + 1][1] - 1)
    local document = {
      file = file,
      class = parts[5],
      id = id,
      stripped = parts[3]:find "stripped" ~= nil,
      line = line,
      text = content,
    }
    documents[i] = setmetatable(document, Document)
  end
  return documents
end
