/* What reading a map needs of C libraries: Zstandard, and the size of an image. */
#include "bind/open.h"
#include "bind/support/bind.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define STBI_ASSERT(condition) ((void)0)
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#define STBI_NO_PIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* in decoders that are never called */
#endif
#include <stb/stb_image.h>

static int core_unpack_zstd(lua_State *L) {
    size_t length = 0;
    const char *packed = luaL_checklstring(L, 1, &length);
    lua_Integer most = luaL_checkinteger(L, 2);
    luaL_argcheck(L, most >= 0, 2, "out of range");
    luaL_Buffer buffer;
    size_t size = ZSTD_decompress(luaL_buffinitsize(L, &buffer, (size_t)most), (size_t)most, packed, length);
    if (!ZSTD_isError(size)) {
        luaL_pushresultsize(&buffer, size);
        return 1;
    }
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) bind_error(L, SIM_NO_MEMORY);
    lua_pushnil(L);
    lua_pushboolean(L, ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall);
    return 2;
}

static int core_image_size(lua_State *L) {
    int width = 0, height = 0;
    if (!stbi_info(luaL_checkstring(L, 1), &width, &height, NULL)) return 0;
    lua_pushinteger(L, width);
    lua_pushinteger(L, llabs(height)); /* below 0 in a BMP whose top row comes first */
    return 2;
}

void bind_open_map_formats(lua_State *L) {
    const luaL_Reg functions[] = {
        {"unpack_zstd", core_unpack_zstd}, {"image_size", core_image_size}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
