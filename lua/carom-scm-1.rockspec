-- The `carom` command, and the module for a stock Lua 5.4. From the top of a checkout:
--
--   luarocks --lua-version 5.4 make lua/carom-scm-1.rockspec
--
-- To build from a git repository with `luarocks build`, put its URL in `source`.
rockspec_format = "3.0"
package = "carom"
version = "scm-1"
source = { url = "git+file:///path/to/carom" }
description = {
  summary = "Headless 2D physics scenarios in Lua, with a contact log",
  license = "None: the owner has not chosen a licence",
}
supported_platforms = { "linux" }

dependencies = { "lua >= 5.4, < 5.5", "argparse", "busted", "dkjson", "luafilesystem", "luaexpat", "lua-zlib", "lpeg", "lyaml" }
external_dependencies = {
  CHIPMUNK = { header = "chipmunk/chipmunk.h", library = "chipmunk" },
  MICROHTTPD = { header = "microhttpd.h" },
  -- Debian keeps sleef.h in the architecture's own folder, where CMake looks and LuaRocks does not.
  SLEEF = { library = "sleef" },
  STB = { header = "stb/stb_sprintf.h" },
  XXHASH = { header = "xxhash.h", library = "xxhash" },
  ZSTD = { header = "zstd.h", library = "zstd" },
}

build = {
  type = "cmake",
  variables = {
    CAROM_MODULE_DIR = "$(LIBDIR)",
    CHIPMUNK_INCLUDE_DIR = "$(CHIPMUNK_INCDIR)",
    CMAKE_LIBRARY_PATH = "$(CHIPMUNK_LIBDIR)",
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    LUA_PROGRAM = "$(LUA)",
  },
}
