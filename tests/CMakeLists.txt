# `--target test_programs` builds what the tests run. Each unit/*_test.c is one cmocka program; the other C
# files in unit/ are helpers that they share.
add_custom_target(test_programs)

find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
  file(GLOB tests CONFIGURE_DEPENDS unit/*_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS unit/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  add_library(carom_tested STATIC ${helpers})
  target_link_libraries(carom_tested PUBLIC carom_sim ${CMOCKA_LIBRARY})
  foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE carom_tested)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_dependencies(test_programs ${name})
  endforeach()
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
  add_subdirectory(bench)
endif()
