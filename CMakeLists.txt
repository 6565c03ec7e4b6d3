cmake_minimum_required(VERSION 3.18)
project(carom VERSION 0.2.0 DESCRIPTION "Headless 2D physics scenarios in Lua, with a contact log" LANGUAGES C)

option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CAROM_EXECUTABLE "Build the carom executable as well as the Lua module" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CheckIPOSupported)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra $<$<BOOL:${CAROM_WERROR}>:-Werror> -fno-math-errno)
# Results must not depend on the optimiser: no fused multiply-add, and no merging or folding of libm calls.
add_compile_options(-ffp-contract=off -fno-builtin-sin -fno-builtin-cos -fno-builtin-pow -fno-builtin-exp)
if(CAROM_SANITIZE)
  add_compile_definitions(CAROM_SANITIZE)
  add_compile_options($<$<CONFIG:Debug>:-Og> -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(src)

find_program(LUA_PROGRAM NAMES lua5.4 lua54 lua REQUIRED)
find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua54 REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

# carom uses Chipmunk's private structs, which may change in any release. src/self_test checks the library itself.
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk_private.h REQUIRED)
file(STRINGS ${CHIPMUNK_INCLUDE_DIR}/chipmunk/chipmunk.h chipmunk_version REGEX "^#define CP_VERSION_")
string(REGEX MATCHALL "[0-9]+" chipmunk_version "${chipmunk_version}")
list(JOIN chipmunk_version . chipmunk_version)
if(NOT chipmunk_version STREQUAL 7.0.3)
  message(FATAL_ERROR "carom needs Chipmunk 7.0.3, but ${CHIPMUNK_INCLUDE_DIR} has version ${chipmunk_version}. "
                      "Name another with -DCHIPMUNK_INCLUDE_DIR and -DCHIPMUNK_LIBRARY.")
endif()
include_directories(SYSTEM ${CHIPMUNK_INCLUDE_DIR})

# The rule sets and the simulation, which know no Lua.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS
  src/base/*.c src/self_test/*.c src/geometry/*.c src/filter/*.c src/sim/*.c)
# ASan's check of scopes keeps the solver's vectors in memory, which takes a third of a long fuzzing run.
if(CAROM_SANITIZE AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  file(GLOB_RECURSE solver_sources src/sim/solver/*.c)
  set_source_files_properties(${solver_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize-address-use-after-scope)
endif()
add_library(carom_sim OBJECT ${sim_sources})
target_link_libraries(carom_sim PUBLIC ${CHIPMUNK_LIBRARY} ${XXHASH_LIBRARY} ${CMAKE_DL_LIBS} m)

# The Lua API: the binding, and every file under lua/carom and src/web.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} lua/carom/* src/web/*)
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND ${LUA_PROGRAM} src/host/embed.lua ${PROJECT_BINARY_DIR}/embedded_files.c ${embedded}
  DEPENDS src/host/embed.lua ${embedded}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Embedding lua/carom and src/web"
  VERBATIM)
file(GLOB_RECURSE bind_sources CONFIGURE_DEPENDS src/bind/*.c)
add_library(carom_api OBJECT ${bind_sources} src/host/embedded.c embedded_files.c)
target_include_directories(carom_api SYSTEM PUBLIC ${LUA_INCLUDE_DIR})
target_link_libraries(carom_api PUBLIC ${ZSTD_LIBRARY})
target_compile_definitions(carom_api PUBLIC CAROM_VERSION="${PROJECT_VERSION}")

add_library(carom_module MODULE src/host/module.c)
target_link_libraries(carom_module PRIVATE carom_api carom_sim)
set_target_properties(carom_module PROPERTIES OUTPUT_NAME carom PREFIX "")

if(CAROM_EXECUTABLE)
  # Lua is linked statically, which src/host/limits/wrap.h needs. Its API is exported for C modules such as lfs.
  find_library(LUA_LIBRARY NAMES liblua5.4.a liblua54.a liblua.a REQUIRED)
  find_library(SLEEF_LIBRARY sleef REQUIRED)
  # Only its header: `carom play` opens the library itself, so that no other command loads it.
  find_path(MICROHTTPD_INCLUDE_DIR microhttpd.h REQUIRED)
  file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS src/host/*.c)
  list(FILTER host_sources EXCLUDE REGEX "/(embedded|module)\\.c$")
  add_executable(carom ${host_sources})
  target_include_directories(carom SYSTEM PRIVATE ${MICROHTTPD_INCLUDE_DIR})
  target_link_libraries(carom PRIVATE carom_api carom_sim ${LUA_LIBRARY} ${SLEEF_LIBRARY} ${CMAKE_DL_LIBS})
  target_link_options(carom PRIVATE LINKER:--wrap=lua_resume,--wrap=lua_topointer,--wrap=luaS_hash)
  # Symbols are bound at start-up, and not again in each forked process.
  target_link_options(carom PRIVATE LINKER:-z,now)
  set_target_properties(carom PROPERTIES ENABLE_EXPORTS ON)
  install(TARGETS carom DESTINATION bin)

  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()

set(CAROM_MODULE_DIR lib/lua/5.4 CACHE STRING "Where the Lua module is installed")
install(TARGETS carom_module DESTINATION ${CAROM_MODULE_DIR})
install(DIRECTORY lua/meta scripts/examples scripts/filters scripts/mods DESTINATION share/carom)
install(DIRECTORY docs DESTINATION share/doc/carom)
install(FILES README.md DESTINATION share/doc/carom)

# dpkg-shlibdeps adds the linked libraries to those named here, which are loaded when they are needed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The carom maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libmicrohttpd12, lua-argparse, lua-busted, lua-dkjson, lua-expat, lua-filesystem, lua-lpeg, lua-yaml, lua-zlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "lua5.4, xdg-utils")
include(CPack)
