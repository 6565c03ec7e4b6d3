--- LuaFileSystem, loaded without a trace: on its own it sets the global `lfs`, which may be the script's.
if package.loaded.lfs then return package.loaded.lfs end

local global = rawget(_G, "lfs")
rawset(_G, "lfs", false) -- Once the key is there, a guard against new globals is not asked.
local loaded, lfs = pcall(require, "lfs")
rawset(_G, "lfs", global)
package.loaded.lfs = nil -- A script's own `require "lfs"` still sets the global.
if not loaded then error(lfs, 0) end
return lfs
