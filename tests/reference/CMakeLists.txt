# Plain C on stock Chipmunk, with none of carom's code, to compare carom with.
add_library(plain_chipmunk STATIC plain.c)
target_include_directories(plain_chipmunk PUBLIC ..)
target_link_libraries(plain_chipmunk PUBLIC ${CHIPMUNK_LIBRARY} m)
