-- Holds the API fuzzer's calls to the annotations in lua/meta: each function must be called, and each key of
-- a table that a function takes must be given.
local core = require "carom.core"
local lfs = require "lfs"

local TASK_METHODS = { remove = true, done = true }

local Coverage = {}
Coverage.__index = Coverage

local function annotations()
  local texts = {}
  for name in lfs.dir "lua/meta" do
    if name:find "^carom.*%.lua$" and name ~= "carom_core.lua" then
      local file <close> = assert(io.open("lua/meta/" .. name))
      texts[#texts + 1] = file:read("a"):gsub("\nreturn function", "\nfunction carom.playback") .. "\n"
    end
  end
  return table.concat(texts)
end

--- Each class of plain tables, with its keys and the text that names the classes that it holds or extends.
local function classes_in(text)
  local classes = {}
  for name, body in text:gmatch "@class carom%.(%w+)(.-)\n\n" do
    if not body:find "\nlocal " then classes[name] = body:gsub("fun%b()", "") end
  end
  return classes
end

local function reach(classes, text, reached)
  for name in text:gmatch "carom%.(%w+)" do
    if classes[name] and not reached[name] then
      reached[name] = true
      reach(classes, classes[name], reached)
    end
  end
  return reached
end

local function note_keys(keys, value)
  for key, inner in next, value do
    keys[key] = true
    if type(inner) == "table" then note_keys(keys, inner) end
  end
end

--- A call counts if it is taken, or is an expectation that fails: one that is refused reaches too little.
function Coverage:note(receiver, method, arguments, ok, problem)
  if not ok and not problem:find "^[^\n]-: expected [^\n]*; " then return end
  local owner = type(receiver) == "function" and "carom" or core.type(receiver)
  local name = (owner or TASK_METHODS[method] and "task" or "expect") .. "." .. method
  self.keys[name] = self.keys[name] or {}
  note_keys(self.keys[name], arguments)
end

--- The functions and keys that no call has used, in order.
function Coverage:missed()
  local text = annotations()
  local classes, given, missed = classes_in(text), {}, {}
  for comment, owner, method in text:gmatch "(.-)\nfunction (%w+)[.:]([%w_]+)" do
    local keys = self.keys[owner:lower() .. "." .. method]
    if not keys then missed[#missed + 1] = owner .. "." .. method end
    for parameter in comment:gmatch "@param[^\n]*" do
      for class in pairs(reach(classes, parameter:gsub("fun%b()", ""), {})) do
        for key in classes[class]:gmatch "@field ([%w_]+)" do
          given[class .. "." .. key] = given[class .. "." .. key] or keys and keys[key] or false
        end
      end
    end
  end
  for name, used in pairs(given) do
    if not used then missed[#missed + 1] = name end
  end
  table.sort(missed)
  return missed
end

return function()
  return setmetatable({ keys = {} }, Coverage)
end
