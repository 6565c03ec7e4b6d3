# Libraries that, preloaded, make Chipmunk look as another build of it would. See cli/self_test_spec.lua.
foreach(name floats rounding structs version)
  add_library(wrong_${name} MODULE ${name}.c)
  set_target_properties(wrong_${name} PROPERTIES
    C_VISIBILITY_PRESET default PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(test_programs wrong_${name})
endforeach()
