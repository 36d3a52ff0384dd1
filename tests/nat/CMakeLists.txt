add_executable(throng-delay-line delay_line.cpp)
target_link_libraries(throng-delay-line PRIVATE throng_base)
