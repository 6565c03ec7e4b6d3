--- Where a value stands in a filter file, and the refusals that point there.

--- A filter file or table that cannot be used. Thrown by `Place:refuse`, and caught by `place.catch`.
local Refusal = {}

---@class carom.filters.Place
---@field source carom.filters.Source
---@field parent? carom.filters.Place
---@field key? string
---@field fixed_line? integer In a file of a project, which is read by other means.
local Place = {}
Place.__index = Place

---@class carom.filters.Source
---@field name string A file's path, or the "file:line" of the script that gave a table.
---@field index? carom.filters.Index Files only.
---@field mod? boolean

local place = {}

--- The place of a whole file or table.
---@param source carom.filters.Source
---@return carom.filters.Place
function place.root(source)
  return setmetatable({ source = source }, Place)
end

--- A line of one of a project's files.
---@param file string
---@param line integer
---@return carom.filters.Place
function place.fixed(file, line)
  return setmetatable({ source = { name = file }, fixed_line = line }, Place)
end

--- Stands for JSON's null, which no field takes.
function place.null() end

--- A value as a message shows it.
---@param value any
---@return string
function place.show(value)
  if value == place.null then return "null" end
  if value ~= value then return "nan" end
  if type(value) == "string" then
    return '"' .. (#value > 80 and value:sub(1, 80) .. "..." or value) .. '"'
  end
  if type(value) == "number" or type(value) == "boolean" or value == nil then return tostring(value) end
  return "a " .. type(value)
end

---@param message string
---@return any never
function place.refuse(message)
  error(setmetatable({ message = message }, Refusal))
end

--- Calls a function. A refusal comes back as nil and its message; any other error passes through.
---@generic T
---@param fn fun(...): T
---@return T?, string?
function place.catch(fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return result end
  if getmetatable(result) == Refusal then return nil, result.message end
  error(result, 0)
end

---@param key string
---@return carom.filters.Place
function Place:at(key)
  return setmetatable({ source = self.source, parent = self, key = key }, Place)
end

--- Nil where the file computes this value rather than spelling it out.
---@return carom.filters.Node?
function Place:node()
  if not self.parent then return self.source.index and self.source.index.root end
  local outer = self.parent:node()
  return outer and outer.fields and outer.fields[self.key]
end

---@param node carom.filters.Node
---@param word any
---@return integer?
local function line_within(node, word)
  if not node.words then return nil end
  local line = node.fields[word] and node.fields[word].line or node.words[word]
  for _, inner in ipairs(node.tables) do
    line = line or line_within(inner, word)
  end
  return line
end

--- The line of this value or, given a word in it, of that word. Nil for a table that a script gave.
---@param word? any
---@return integer?
function Place:line(word)
  local index, node = self.source.index, self:node()
  if not index then return self.fixed_line end
  if node then return line_within(node, word) or node.line end
  return index.first[word] or index.first[self.key] or self.parent and self.parent:line() or 1
end

---@param word? any
---@return string place "file:line"
function Place:where(word)
  local line = self:line(word)
  return line and self.source.name .. ":" .. line or self.source.name
end

---@return string? path such as "layers.player.mask"; nil at the root
function Place:path()
  local outer = self.parent and self.parent:path()
  return outer and outer .. "." .. self.key or self.key
end

--- Refuses this value.
---@param message string
---@param word? any The part of the value that is at fault.
---@return any never
function Place:refuse(message, word)
  local path = self:path()
  local where = self:line() and self:where(word) or self.source.mod and "mod" or "filters"
  return place.refuse(where .. ": " .. (path and path .. ": " or "") .. message)
end

--- The keys of the table that stands here: in the file's order where it shows one, else sorted.
---@param value any
---@param expected string What should stand here, for the refusal.
---@return string[]
function Place:keys(value, expected)
  if type(value) ~= "table" then self:refuse("expected " .. expected .. ", got " .. place.show(value)) end
  local node, keys, rank = self:node(), {}, {}
  for key in pairs(value) do
    if type(key) ~= "string" then self:refuse("expected " .. expected .. ", got a list") end
    local field = node and node.fields and node.fields[key]
    keys[#keys + 1], rank[key] = key, field and field.rank or math.huge
  end
  table.sort(keys, function(a, b)
    return rank[a] < rank[b] or rank[a] == rank[b] and a < b
  end)
  return keys
end

--- Whether a value is a table whose keys are 1 to n.
---@param value any
---@return boolean
function place.is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end

return place
