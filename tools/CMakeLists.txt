file(GLOB sources CONFIGURE_DEPENDS tool/*.cpp)
add_executable(throng-tool ${sources})
target_link_libraries(throng-tool PRIVATE throng_connection Threads::Threads)
