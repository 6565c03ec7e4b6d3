-- Numbers between 0 and 1, on Lua 5.4 and on LuaJIT. The Python scenes have the same generator, so
-- that every engine builds the same world.
local state = 1

return function()
  state = state * 16807 % 2147483647
  return state / 2147483647
end
