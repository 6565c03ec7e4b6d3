--- Maps a function over a list.
---@generic T, U
---@param items T[]
---@param convert fun(item: T): U
---@return U[]
return function(items, convert)
  local converted = {}
  for i, item in ipairs(items) do
    converted[i] = convert(item)
  end
  return converted
end
