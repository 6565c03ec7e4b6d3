--- LuaFileSystem, loaded without a trace: on its own it sets the global `lfs`, which may be the script's.
if package.loaded.lfs then return package.loaded.lfs end

local global = rawget(_G, "lfs")
rawset(_G, "lfs", false) -- With the key present, a strict mode's `__newindex` on _G does not fire.
local loaded, lfs = pcall(require, "lfs")
rawset(_G, "lfs", global)
package.loaded.lfs = nil -- A script's own `require "lfs"` still sets the global.
if not loaded then error(lfs, 0) end
return lfs
