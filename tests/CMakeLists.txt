# `--target test_programs` builds what the tests run. scripts/test.sh does that, and then runs CTest.
add_custom_target(test_programs)
add_subdirectory(bench)
add_subdirectory(wrong_chipmunk)

function(add_suite name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CAROM=${PROJECT_BINARY_DIR}/carom)
endfunction()

# The specs of the Lua API run inside the executable.
add_suite(spec carom test tests/spec)

# Those of the command line run it from outside, under the stock busted, so that it is not its own judge.
find_program(BUSTED_PROGRAM busted)
file(GLOB_RECURSE specs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*_spec.lua)
foreach(spec IN LISTS specs)
  add_suite(${spec} ${LUA_PROGRAM} ${BUSTED_PROGRAM} --output TAP tests/${spec})
endforeach()

# Each unit/*_test.c is one cmocka program. The other C files there are helpers that they share.
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  file(GLOB tests CONFIGURE_DEPENDS unit/*_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS unit/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  add_library(carom_tested STATIC ${helpers} ../src/host/module.c)
  target_link_libraries(carom_tested PUBLIC carom_api carom_sim ${LUA_LIBRARY} ${CMAKE_DL_LIBS} ${CMOCKA_LIBRARY})
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE carom_tested)
    add_dependencies(test_programs ${name})
    add_suite(${name} ${name})
  endforeach()
else()
  add_suite(cmocka_is_missing ${CMAKE_COMMAND} -E false)
endif()
