--- Finds the line of each key and word in the text of a Lua or JSON filter file, since neither parser keeps
--- them. It also sees what both drop without a word: the order of keys, and a key that is given twice.

local MAX_TOKENS = 150000
local MAX_DEPTH = 100

---@class carom.filters.Node
---@field line integer
---@field rank? integer Grows with each key of the file.
---@field fields? table<string, carom.filters.Node> Tables only, as are the next two.
---@field words? table<any, integer> The line of each string among its values.
---@field tables? carom.filters.Node[] The tables among its values.

---@class carom.filters.Index
---@field root? carom.filters.Node
---@field first table<any, integer> The first line of each name and string.
---@field prefixed? { word: string, line: integer } The first bare number such as 0x2 or 0b10.
---@field repeated? { key: string, line: integer, first: integer }

---@class carom.filters.Syntax
---@field brackets table<string, "open" | "close">
---@field assign string What follows a key.
---@field comment fun(text: string, at: integer): integer? The end of the comment that starts here, if any.
---@field unquote fun(literal: string): string?

---@param text string
---@param at integer
---@return integer last the place of the closing quote
local function string_end(text, at)
  local stops = text:byte(at) == 34 and '["\\]' or "['\\]"
  local found = text:find(stops, at + 1)
  while found and text:byte(found) == 92 do
    found = text:find(stops, found + 2)
  end
  return found or #text
end

--- The token that starts here: its kind, its word and its last byte. A kind is "string", "name", "comment" or
--- the character itself.
---@param text string
---@param at integer
---@param syntax carom.filters.Syntax
---@return string, string?, integer
local function token_at(text, at, syntax)
  local first = text:sub(at, at)
  if first == '"' or first == "'" then
    local last = string_end(text, at)
    local word = text:sub(at + 1, last - 1)
    return "string", word:find("\\", 1, true) and syntax.unquote(text:sub(at, last)) or word, last
  end
  local name = text:match("^[%w_]+", at)
  if name then return "name", name, at + #name - 1 end
  local comment_end = (first == "-" or first == "/" or first == "[") and syntax.comment(text, at)
  return comment_end and "comment" or first, nil, comment_end or at
end

--- Calls `visit(kind, word, line)` for each token. A plain string with its comma, which is most of a large
--- file, is one token of the kind "item".
---@param text string
---@param syntax carom.filters.Syntax
---@param visit fun(kind: string, word: string?, line: integer): boolean? Returns true to stop.
---@return integer? line where it stopped early
local function each_token(text, syntax, visit)
  local line, line_end, at = 1, text:find("\n", 1, true), text:find "%S"
  for _ = 1, MAX_TOKENS do
    if not at or at > #text then return nil end
    while line_end and line_end < at do
      line, line_end = line + 1, text:find("\n", line_end + 1, true)
    end
    local item, after = text:match('^"([^"\\]*)",%s*()', at)
    if item then
      visit("item", item, line)
      at = after
    else
      local kind, word, last = token_at(text, at, syntax)
      if kind ~= "comment" and visit(kind, word, line) then return line end
      at = text:find("%S", last + 1)
    end
  end
  return line
end

--- One open bracket. `state` follows an entry: "start", "key" after a word that may be one, then "value".
---@class carom.filters.Frame
---@field node carom.filters.Node
---@field state "start" | "key" | "value"
---@field keyed? boolean Whether its entries can have keys: true of braces.
---@field word? string
---@field line? integer
---@field field? carom.filters.Node That of the entry's key.

---@param node carom.filters.Node
---@return carom.filters.Node
local function as_table(node)
  node.fields, node.words, node.tables = {}, {}, {}
  return node
end

---@param index carom.filters.Index
---@param frame carom.filters.Frame
---@param rank integer
local function add_key(index, frame, rank)
  local key, fields = frame.word or "", frame.node.fields or {}
  if fields[key] and not index.repeated then
    index.repeated = { key = key, line = frame.line or 1, first = fields[key].line }
  end
  frame.field = { line = frame.line or 1, rank = rank }
  fields[key], frame.state = frame.field, "value"
end

---@param frame carom.filters.Frame
---@param kind string
---@param word? string
---@param line integer
local function add_token(frame, kind, word, line)
  if kind == "item" or kind == "," or kind == ";" then
    frame.state, frame.field = "start", nil
  elseif word and frame.state == "start" and frame.keyed then
    frame.state, frame.word, frame.line = "key", word, line
  elseif kind ~= "[" and kind ~= "]" then
    frame.state = "value"
  end
  if word and kind ~= "name" then frame.node.words[word] = line end
end

--- Returns nil and a line for a file that is too long or too deep to be a filter file.
---@param text string With "\n" line ends.
---@param syntax carom.filters.Syntax
---@return carom.filters.Index?, integer?
return function(text, syntax)
  local index, named, last_name, rank = { first = {} }, {}, nil, 0
  local top = as_table { line = 1 }
  local stack = { { node = top, state = "start" } } ---@type carom.filters.Frame[]
  local stopped = each_token(text, syntax, function(kind, word, line)
    local frame, bracket = stack[#stack], syntax.brackets[kind]
    if word and not index.first[word] then index.first[word] = line end
    if kind == "name" and not index.prefixed and (word or ""):find "^0[xXbB]" then
      index.prefixed = { word = word or "", line = line }
    end
    if bracket == "open" then
      local node = as_table(frame.field or { line = line })
      if #stack == 1 and last_name and kind == "{" then named[last_name] = node end
      table.insert(frame.node.tables, node)
      frame.state, frame.field = "value", nil
      stack[#stack + 1] = { node = node, state = "start", keyed = kind == "{" }
      return #stack > MAX_DEPTH
    elseif bracket == "close" then
      if #stack > 1 then stack[#stack] = nil end
    elseif kind == syntax.assign and frame.state == "key" then
      rank = rank + 1
      add_key(index, frame, rank)
    else
      if #stack == 1 and kind == "name" then last_name = word end
      add_token(frame, kind, word, line)
    end
  end)
  if stopped then return nil, stopped end
  -- The file's last outermost name is `return` itself, or the local that it returns. JSON has none.
  index.root = named[last_name] or top.tables[1]
  return index
end
