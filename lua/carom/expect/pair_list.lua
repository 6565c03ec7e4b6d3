--- Reads a list of pairs of selectors. An index makes each record cost the same however many there are.

local core = require "carom.core"

local FORM = "{ { a, b }, { a, c } }"

--- For each term, the numbers of the pairs that have it on one side, as a list and as a set. A term is a
--- name, a body's id, or minus a shape's id.
---@alias carom.expect.Index table<string | integer, { list: integer[], set: table<integer, true> }>

---@param index carom.expect.Index
---@param selector any
---@param number integer
local function file(index, selector, number)
  for _, item in ipairs(type(selector) == "table" and selector or { selector }) do
    local term = type(item) == "string" and item or core.type(item) == "body" and item:id() or -item:id()
    local entry = index[term] or { list = {}, set = {} }
    index[term], entry.list[#entry.list + 1], entry.set[number] = entry, number, true
  end
end

--- The entries that one side of a record has in an index.
---@param index carom.expect.Index
---@param ... string | integer | nil Its terms.
---@return table[]
local function entries_of(index, ...)
  local found = { index["*"] }
  for i = 1, select("#", ...) do
    found[#found + 1] = index[(select(i, ...))]
  end
  return found
end

---@param first carom.expect.Index
---@param second carom.expect.Index
---@param record carom.Event
---@return boolean
local function listed(first, second, record)
  local of_a = entries_of(first, record.a, record.a_shape, record.a_layer, record.a_id, -record.a_shape_id)
  local of_b = entries_of(second, record.b, record.b_shape, record.b_layer, record.b_id, -record.b_shape_id)
  for _, x in ipairs(of_a) do
    for _, y in ipairs(of_b) do
      local shorter, longer = x, y
      if #x.list > #y.list then
        shorter, longer = y, x
      end
      for _, number in ipairs(shorter.list) do
        if longer.set[number] then return true end
      end
    end
  end
  return false
end

---@param call carom.expect.Call
---@param list any
---@return fun(record: carom.Event): boolean is_listed
return function(call, list)
  local first, second = {}, {}
  for i = 1, call:need_list(list, FORM) do
    local entry, pair = call:entry(i), list[i]
    if type(pair) ~= "table" or pair[3] ~= nil then
      entry:refuse("each pair is two selectors, as in %s", FORM)
    end
    entry:need_selectors(pair[1], pair[2])
    entry:need_list(pair, "{ a, b }")
    file(first, pair[1], i)
    file(second, pair[2], i)
  end
  return function(record)
    return listed(first, second, record) or listed(second, first, record)
  end
end
