-- Runs several traversals of one table at once, clearing keys in between as Lua allows, and checks that each
-- visits exactly the keys that it should. Prints a hash of the order.
--
--   carom run traversals.lua ROUNDS [eager]
local hash = 0

local function some_keys(count)
  local keys, as_sequence = {}, math.random(0, count)
  for i = 1, count do
    local choices = { "k" .. i, -i, i + 0.5, {}, i * 3 + count }
    keys[i] = i <= as_sequence and i or choices[math.random(#choices)]
  end
  return keys
end

-- Takes one step, and returns whether the traversal goes on.
local function advance(walk, t, keys)
  local key, value = next(t, walk.key)
  if key == nil then
    for _, other in ipairs(keys) do
      assert(t[other] == nil or walk.seen[other], "a key was missed")
    end
    return false
  end
  assert(value ~= nil and t[key] == value, "a cleared key came")
  assert(not walk.seen[key], "a key came twice")
  walk.key, walk.seen[key], hash = key, true, hash * 31 + value
  return true
end

-- No key is added during this, and some traversals are left unfinished.
local function traverse(t, keys)
  local walks, clearing = {}, math.random() ^ 2
  for _ = 1, math.random(#keys * 5) do
    if #walks == 0 or math.random(20) == 1 then walks[#walks + 1] = { seen = {} } end
    local i = math.random(math.min(#walks, 2))
    local walk = walks[i]
    if not advance(walk, t, keys) then
      table.remove(walks, i)
    elseif math.random() < clearing then
      t[math.random(4) > 1 and walk.key or keys[math.random(#keys)]] = nil
    end
    if math.random(5) == 1 then advance({ seen = {} }, t, keys) end
    if math.random(9) == 1 then next { other = true } end
  end
end

for _ = 1, tonumber(arg[1]) do
  local t, keys = {}, some_keys(math.random(80))
  for _ = 1, 8 do
    local share = math.random()
    for i, key in ipairs(keys) do
      if math.random() < share * 1.3 then t[key] = i end
    end
    traverse(t, keys)
    if arg[2] then collectgarbage() end
  end
end
print(hash)
