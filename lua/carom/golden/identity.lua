--- Names for busted's tests and blocks that depend on neither line numbers nor the tests selected.
local identity = {}

---@class carom.golden.Identity
---@field name string The full name, as `--filter` sees it.
---@field label string The same, with " (2)" after a part that repeats an earlier one.
---@field key string Differs for any two in one file.
---@field position string Its place in the file's tree, such as ".2.1".
---@field slot integer Counts up from one sibling to the next, which deals tests out evenly to shards.

---@type carom.golden.Identity
identity.file = { name = "", label = "", key = "", position = "", slot = 0 }

---@type table<table, carom.golden.Identity>
local known = setmetatable({}, { __mode = "k" })

---@param first string
---@param second string
---@return string
local function joined(first, second)
  return first == "" and second or first .. " " .. second
end

--- busted registers all of a block's children before it runs one.
---@param block table
---@param outer carom.golden.Identity
local function name_children(block, outer)
  local index, seen = 0, {}
  for _, descriptor in ipairs { "it", "pending", "describe" } do
    for _, child in ipairs(block[descriptor] or {}) do
      local name = tostring(child.name or descriptor)
      local part = ("%s%d:%s"):format(descriptor == "describe" and "/" or "=", #name, name)
      local count = (seen[part] or 0) + 1
      index, seen[part] = index + 1, count
      local repeated = count > 1 and (" (%d)"):format(count) or ""
      known[child] = {
        name = joined(outer.name, name),
        label = joined(outer.label, name .. repeated),
        key = outer.key .. part .. repeated,
        position = outer.position .. "." .. index,
        slot = outer.slot + index,
      }
    end
  end
end

---@param context table busted's.
---@param element table One of its files, blocks or tests.
---@return carom.golden.Identity
function identity.of(context, element)
  if element.descriptor == "file" then return identity.file end
  if not known[element] then
    local block = context.parent(element)
    name_children(block, identity.of(context, block))
  end
  return known[element]
end

--- FNV-1a. It is part of the names of golden files, so it can never change.
---@param bytes string
---@return integer
local function hash(bytes)
  local value = 0xcbf29ce484222325
  for i = 1, #bytes do
    value = (value ~ bytes:byte(i)) * 0x100000001b3
  end
  return value
end

--- A short piece of a file name, safe on any file system: the label's words, then what makes it distinct.
---@param label string
---@param key string
---@return string
function identity.slug(label, key)
  local words = label:gsub("[^A-Za-z0-9]+", "-"):lower():sub(1, 60):match "^-?(.-)-?$"
  local value = hash(key)
  return ("%s--%010x"):format(words, (value ~ value >> 40) & 0xffffffffff)
end

return identity
