# Plain C on stock Chipmunk, with none of carom's code, to compare carom with.
add_library(plain_chipmunk STATIC plain.c)
target_include_directories(plain_chipmunk PUBLIC ..)
target_link_libraries(plain_chipmunk PUBLIC ${CHIPMUNK_LIBRARY} m)

add_executable(chipmunk_motion motion.c)
target_link_libraries(chipmunk_motion PRIVATE plain_chipmunk)
set_target_properties(chipmunk_motion PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(test_programs chipmunk_motion)
