--- Bit values: every way to write one, and how to show one by name.

local place = require "carom.filters.place"
local rules = require "carom.filters.rules"
local text = require "carom.util.text"

local MAX_DEPTH = 8
local MAX_NAMES_SHOWN = 8

--- What gives a bit value its meaning. A setup is one.
---@class carom.filters.Scope
---@field set carom.filters.RuleSet
---@field categories string[] In the order declared.
---@field category_bits table<string, integer>

local bits = {}

---@param set carom.filters.RuleSet
---@param value any
---@return nil, string, any
local function too_wide(set, value)
  return nil,
    ("%s does not fit the %d bits of rule set %s"):format(place.show(value), set.bits, set.name),
    value
end

---@param set carom.filters.RuleSet
---@param value number
---@return integer?, string?
local function of_number(set, value)
  local whole = math.tointeger(value)
  if math.type(value) == "float" and math.abs(value) >= 2 ^ 53 then
    if set.bits < 64 then return too_wide(set, value) end
    return nil, value .. ' may have lost bits as a float; write it as a string, such as "0x8000000000000000"'
  end
  if not whole then return nil, "bits must be a whole number, got " .. place.show(value) end
  if (whole < 0 and ~whole or whole) & ~set.all ~= 0 then return too_wide(set, value) end
  return whole & set.all
end

--- The digits of a string such as "0x0004" or "0b0100", without leading zeros, and the bits that each holds.
---@param word string
---@return string?, integer
function bits.digits(word)
  local digits, width = word:match "^0[xX](%x+)$", 4
  if not digits then
    digits, width = word:match "^0[bB]([01]+)$", 1
  end
  return digits and digits:match "^0*(.*)", width
end

--- The bits of a category, "all" or "none".
---@param scope carom.filters.Scope
---@param name string
---@return integer?
function bits.named(scope, name)
  return scope.category_bits[name] or name == "all" and scope.set.all or name == "none" and 0 or nil
end

---@param scope carom.filters.Scope
---@param word string
---@return integer?, string?, any
local function of_string(scope, word)
  local named = bits.named(scope, word)
  if named then return named end
  local digits, width = bits.digits(word)
  if digits and #digits * width > scope.set.bits then return too_wide(scope.set, word) end
  if digits then return tonumber("0" .. digits, 1 << width) end
  if word:find "^%-?%d" then
    return nil,
      place.show(word) .. ' is no category, and a number in a string is written "0x0004" or "0b0100"',
      word
  end
  return nil, rules.unknown("category", word, scope.categories), word
end

--- Whether a value is `{ add = ..., remove = ... }`.
---@param value any
---@return boolean
function bits.is_edit(value)
  return type(value) == "table" and (value.add ~= nil or value.remove ~= nil)
end

--- Returns the bits; or nil, a message, and the word at fault if there is one.
---@param scope carom.filters.Scope
---@param value any
---@param depth? integer
---@return integer?, string?, any
function bits.parse(scope, value, depth)
  if type(value) == "number" then return of_number(scope.set, value) end
  if type(value) == "string" then return of_string(scope, value) end
  if type(value) ~= "table" then
    return nil, "expected a number, a string, a list or { except = ... }, got " .. place.show(value)
  end
  depth = (depth or 0) + 1
  if depth > MAX_DEPTH then return nil, "the lists are nested too deeply" end
  if bits.is_edit(value) then return nil, "add and remove change a whole field, and only in a mod" end
  local except = next(value) == "except" and next(value, "except") == nil
  if not except and not place.is_list(value) then
    return nil, "a table of bits is either a list without gaps or { except = ... }"
  end
  local union = 0
  for _, item in ipairs(except and { value.except } or value) do
    local part, message, word = bits.parse(scope, item, depth)
    if not part then return nil, message, word end
    union = union | part
  end
  return except and ~union & scope.set.all or union
end

---@param value integer
---@return integer
function bits.count(value)
  local count = 0
  while value ~= 0 do
    value, count = value & (value - 1), count + 1
  end
  return count
end

--- Such as "0x0004", as wide as the rule set.
---@param set carom.filters.RuleSet
---@param value integer
---@return string
function bits.hex(set, value)
  return ("0x%0" .. set.bits // 4 .. "x"):format(value)
end

--- The categories that make up a value, and its bits that they leave unnamed.
---@param scope carom.filters.Scope
---@param value integer
---@return string[], integer
function bits.names(scope, value)
  local names, left = {}, value
  for _, name in ipairs(scope.categories) do
    local own = scope.category_bits[name]
    if own & ~value == 0 and own & left ~= 0 then
      names[#names + 1], left = name, left & ~own
    end
  end
  return names, left
end

--- Such as "world, crate, 0x40".
---@param scope carom.filters.Scope
---@param value integer
---@return string
function bits.list(scope, value)
  local names, left = bits.names(scope, value)
  if left ~= 0 then names[#names + 1] = ("0x%x"):format(left) end
  return text.some(names, MAX_NAMES_SHOWN)
end

--- Such as "0x0003 (world, crate)" or "0xfffb (all but enemy)". Where an engine has only names, so has this.
---@param scope carom.filters.Scope
---@param value integer
---@return string
function bits.describe(scope, value)
  local set = scope.set
  local hex = set.group_names and "" or bits.hex(set, value) .. " "
  if value == 0 or value == set.all then return hex .. (value == 0 and "(none)" or "(all)") end
  local inverted = bits.count(value) > set.bits // 2
  local shown = inverted and ~value & set.all or value
  if not bits.names(scope, shown)[1] then return bits.hex(set, value) end
  return hex .. "(" .. (inverted and "all but " or "") .. bits.list(scope, shown) .. ")"
end

return bits
